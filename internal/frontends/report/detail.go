package report

import (
	"fmt"
	"regexp"
	"strconv"

	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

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
	whole, attendance := alone && detail.ForHost, attendanceIn(c, detail.Room)
	heading := line.Cells("Name", "Round", "Outcome", "Guesses", "Adjusted", "Seconds", "Bot",
		phrase.If(detail.ForHost, "Account"), phrase.If(detail.ForHost, "Game"),
		phrase.If(alone, "Attempt"), phrase.If(whole, "Code"), phrase.If(whole, "Rows"))
	line.PrintRows(c.Out, "lrlrrrlllrll", heading, paced(c, detail.Results), func(r rooms.Result) []string {
		name := withID(rooms.Player{Name: r.Name}.Label(), attendance.TwinIDAt(r.Number))
		return line.Cells(name, r.Round, r.Outcome, r.Guesses, adjustedCell(r, 2),
			fmt.Sprintf("%.1f", r.Time.Seconds()), phrase.If(r.Bot, "bot"), r.Account, r.Game,
			phrase.If(alone, strconv.Itoa(r.Attempt)), r.Secret, line.GuessList(r.Rows))
	})
	line.SayAny(c.Err, phrase.Cancelled(detail.Room))
	c.Aside("Adjusted is the guesses with the luck taken out. It shows once the code may.")
	c.Aside("Guesses and seconds are as played. The standings count an unsolved round as %d guesses, and %s.",
		detail.Room.Rules.LossScore(), phrase.Either(detail.Room.SharedClock, "all of its time", "no time"))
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

// numeric matches the rare game id that a spreadsheet would take for a number.
var numeric = regexp.MustCompile(`^\d+(e\d+)?$`)

func detailCSV(c *Call, detail rooms.Detail) {
	host, alone := detail.ForHost, detail.Room.PlayedAlone
	heading := line.Cells("name", "round", "outcome", "guesses", "adjusted", "seconds", "bot",
		line.Column(host, "account"), line.Column(host, "game"),
		line.Column(alone, "attempt"), line.Column(alone && host, "secret"), line.Column(alone && host, "rows"))
	var name, account string
	attendance := attendanceIn(c, detail.Room)
	writeCSV(c, heading, detail.Results, func(r rooms.Result) []string {
		if r.Round == 1 {
			name, account = asText(withID(r.Name, attendance.TwinIDAt(r.Number))), asText(r.Account)
		}
		return line.Cells(name, r.Round, r.Outcome, r.Guesses, adjustedCell(r, 3), secondsCell(r.Time), r.Bot,
			account, phrase.If(numeric.MatchString(r.Game), "'")+r.Game, r.Attempt,
			asText(string(r.Secret)), asText(line.GuessList(r.Rows))) // or a spreadsheet would drop leading zeros
	})
}

func detailJSON(c *Call, detail rooms.Detail) {
	defer func() { c.fail(detail.Close()) }()
	attendance := attendanceIn(c, detail.Room)
	for r := range paced(c, detail.Results) {
		var more object
		if detail.Room.PlayedAlone {
			more = object{"attempt", r.Attempt, jsonl.Optional("secret", r.Secret)}
		}
		if r.Rows != nil {
			more = append(more, "rows", jsonl.Rows(detail.Room.Rules, r.Rows))
		}
		c.emit("name", r.Name, "round", r.Round, "outcome", r.Outcome, "guesses", r.Guesses,
			jsonl.Adjusted(r.Adjusted), "seconds", jsonl.Seconds(r.Time),
			"bot", r.Bot, "seat", r.Number, jsonl.Optional("computer", r.Computer),
			jsonl.Optional("removed", r.Removed), jsonl.Optional("cancelled", r.Cancelled),
			jsonl.Optional("account", r.Account), jsonl.Optional("game", r.Game), more,
			jsonl.Optional("id", attendance.TwinIDAt(r.Number)))
	}
}
