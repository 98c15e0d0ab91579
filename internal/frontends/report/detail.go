package report

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

var detailReport = define(fetchDetail, detailText, detailJSON)

func fetchDetail(c *Call) (rooms.Detail, error) { return c.Session.Detail(c.Request.Room) }

func detailText(c *Call, detail rooms.Detail) {
	defer func() { c.fail(detail.Close()) }()
	if c.Request.CSV {
		detailCSV(c, detail)
		return
	}
	c.Say("%s", line.RoomTitle(detail.Room))
	if len(detail.Room.Players) == 0 || detail.Room.Round == 0 {
		c.Aside("Nobody has played yet.")
		return
	}
	alone := detail.Room.PlayedAlone
	whole, ids := alone && detail.ForHost, twinsIn(c, detail.Room)
	heading := line.Cells("Name", "Round", "Outcome", "Guesses", "Adjusted", "Seconds", "Bot",
		phrase.If(detail.ForHost, "Account"), phrase.If(detail.ForHost, "Game"),
		phrase.If(alone, "Attempt"), phrase.If(whole, "Secret"), phrase.If(whole, "Rows"))
	line.PrintRows(c.Out, "lrlrrrlllrll", heading, paced(c, detail.Results), func(r rooms.Result) []string {
		name := ids.name(r.Number, rooms.Player{Name: r.Name}.Label())
		return line.Cells(name, r.Round, r.Outcome, r.Guesses, adjustedCell(r, 2),
			fmt.Sprintf("%.1f", r.Time.Seconds()), phrase.If(r.Bot, "bot"), r.Account, r.Game,
			phrase.If(alone, strconv.Itoa(r.Attempt)), r.Secret, guessesCell(r))
	})
	if detail.Room.Cancelled {
		c.Aside("%s", phrase.Cancelled(detail.Room))
	}
	c.Aside("Adjusted is the guesses with the luck taken out. It shows once the secret may.")
	c.Aside("Guesses and seconds are as played. The standings count an unsolved round as %d guesses, and %s.",
		detail.Room.Rules.LossScore(), map[bool]string{true: "all of its time", false: "no time"}[detail.Room.SharedClock])
	if detail.ForHost {
		c.Aside("To go through a game: %s", c.Session.OwnInvitation("review GAME"))
	}
}

func adjustedCell(r rooms.Result, decimals int) string {
	if r.Adjusted == nil {
		return ""
	}
	return strconv.FormatFloat(r.Adjusted.Guesses(), 'f', decimals, 64)
}

func guessesCell(r rooms.Result) string {
	var guesses []string
	for _, row := range r.Rows {
		guesses = append(guesses, string(row.Guess))
	}
	return strings.Join(guesses, " ")
}

// numeric matches the rare game id that a spreadsheet would take for a number.
var numeric = regexp.MustCompile(`^\d+(e\d+)?$`)

func detailCSV(c *Call, detail rooms.Detail) {
	heading := []string{"name", "round", "outcome", "guesses", "adjusted", "seconds", "bot"}
	if detail.ForHost {
		heading = append(heading, "account", "game")
	}
	alone := detail.Room.PlayedAlone
	if alone {
		heading = append(heading, "attempt")
	}
	if alone && detail.ForHost {
		heading = append(heading, "secret", "rows")
	}
	var name, account string
	ids := twinsIn(c, detail.Room)
	writeCSV(c, heading, detail.Results, func(r rooms.Result) []string {
		if r.Round == 1 {
			name, account = asText(ids.name(r.Number, r.Name)), asText(r.Account)
		}
		record := []string{
			name, strconv.Itoa(r.Round), string(r.Outcome), strconv.Itoa(r.Guesses), adjustedCell(r, 3),
			fmt.Sprintf("%.3f", jsonl.Seconds(r.Time)), strconv.FormatBool(r.Bot),
		}
		if detail.ForHost {
			record = append(record, account, phrase.If(numeric.MatchString(r.Game), "'")+r.Game)
		}
		if alone {
			record = append(record, strconv.Itoa(r.Attempt))
		}
		if alone && detail.ForHost { // or a spreadsheet would drop a code's leading zeros
			record = append(record, asText(string(r.Secret)), asText(guessesCell(r)))
		}
		return record
	})
}

func detailJSON(c *Call, detail rooms.Detail) {
	defer func() { c.fail(detail.Close()) }()
	ids := twinsIn(c, detail.Room)
	for r := range paced(c, detail.Results) {
		var more jsonl.Object
		if detail.Room.PlayedAlone {
			more = jsonl.Object{"attempt", r.Attempt, jsonl.Optional("secret", r.Secret)}
		}
		if r.Rows != nil {
			more = append(more, "rows",
				jsonl.List(r.Rows, func(row game.Row) jsonl.Object { return jsonl.Row(detail.Room.Rules, row) }))
		}
		c.emit("name", r.Name, "round", r.Round, "outcome", r.Outcome, "guesses", r.Guesses,
			jsonl.Adjusted(r.Adjusted), "seconds", jsonl.Seconds(r.Time),
			"bot", r.Bot, "seat", r.Number, jsonl.Optional("computer", r.Computer),
			jsonl.Optional("removed", r.Removed), jsonl.Optional("cancelled", r.Cancelled),
			jsonl.Optional("account", r.Account), jsonl.Optional("game", r.Game), more,
			jsonl.Optional("id", ids[r.Number]))
	}
}
