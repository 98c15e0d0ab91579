package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

func init() { reports[command.Stats] = define(inTurn(fetchStats), statsText, statsJSON) }

// statsSections are the subjects of the text. Each writes nothing if it has nothing to tell.
var statsSections = []func(io.Writer, arena.Stats){
	rankedText, dailiesText, roomGamesText, headToHeadText, puzzlesText, totalsText,
}

func fetchStats(c *Call) (arena.Stats, error) { return c.Session.Stats(c.Request.Player) }

func statsText(c *Call, stats arena.Stats) {
	c.Say("%s", statsTitle(stats))
	for _, section := range statsSections {
		var text strings.Builder
		section(&text, stats)
		if text.Len() > 0 {
			fmt.Fprint(c.Out, "\n", text.String())
		}
	}
}

func statsTitle(stats arena.Stats) string {
	var others []string
	if stats.Rooms.Games > 0 {
		others = append(others, phrase.Plural(stats.Rooms.Games, "game")+" in rooms")
	}
	if stats.Puzzles.Solved > 0 {
		others = append(others, phrase.Plural(stats.Puzzles.Solved, "puzzle"))
	}
	if stats.VoidedGames > 0 {
		others = append(others, phrase.Plural(stats.VoidedGames, "game")+" that the operator voided")
	}
	switch {
	case stats.Tally.Games > 0:
		return stats.Name
	case others == nil:
		return stats.Name + " has finished no game yet."
	}
	return stats.Name + " has finished " + strings.Join(others, " and ") + "."
}

func statsJSON(c *Call, stats arena.Stats) {
	var variants, dailies []jsonl.Object
	for _, of := range stats.Variants {
		variants = append(variants, jsonl.Object{"variant", of.Variant, jsonl.Tally(of.Tally, of.Streak)})
		dailies = append(dailies, jsonl.Object{"variant", of.Variant, jsonl.Tally(of.Dailies, of.Streak)})
	}
	var record jsonl.Object
	if r := stats.HeadToHead; r != nil {
		record = jsonl.Object{"wins", r.Wins, "losses", r.Losses, "draws", r.Draws}
	}
	c.emit("name", stats.Name, "guest", stats.Guest, jsonl.Tally(stats.Tally, stats.Streak), "variants", variants,
		"boards", jsonl.List(stats.Ranked, rankObject), "ranked", jsonl.List(stats.Ranked, rankedObject), "dailies", dailies,
		"rooms", jsonl.Object{"games", stats.Rooms.Games, "solved", stats.Rooms.Wins}, jsonl.Optional("head_to_head", record),
		"puzzles", jsonl.PuzzleStats(stats.Puzzles), "struck", stats.VoidedGames)
}

func dailiesText(w io.Writer, stats arena.Stats) {
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("Dailies", "Games", "Wins", "Average", "Streak", "Best streak")
	for _, of := range stats.Variants {
		if t := of.Dailies; t.Games > 0 {
			rows.Add(of.Variant.Title(), t.Games, t.Wins, fmt.Sprintf("%.2f", t.Average), of.Streak.Current, of.Streak.Best)
		}
	}
	if len(rows.Rows) > 1 {
		rows.Print(w)
	}
}

func roomGamesText(w io.Writer, stats arena.Stats) {
	if stats.Rooms.Games > 0 {
		fmt.Fprintf(w, "Rooms: %s, %d solved\n", phrase.Plural(stats.Rooms.Games, "game"), stats.Rooms.Wins)
	}
}

func headToHeadText(w io.Writer, stats arena.Stats) {
	if r := stats.HeadToHead; r != nil && *r != (arena.Record{}) {
		fmt.Fprintf(w, "Head to head, in duels and races: you won %d, %s won %d, %d drawn\n",
			r.Wins, stats.Name, r.Losses, r.Draws)
	}
}

func puzzlesText(w io.Writer, stats arena.Stats) {
	if stats.Puzzles.Solved > 0 {
		fmt.Fprintf(w, "Puzzles: %s, level %d\n", phrase.PuzzleTally(stats.Puzzles), stats.Puzzles.Level)
	}
}

func totalsText(w io.Writer, stats arena.Stats) {
	if stats.Tally.Games == 0 {
		return
	}
	fmt.Fprintln(w, "All solo games and dailies, ranked or not")
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("", "Games", "Wins", "Average", "Daily streak", "Best streak")
	add := func(title string, tally arena.Tally, streak arena.Streak) {
		if tally.Games > 0 {
			rows.Add(title, tally.Games, tally.Wins, fmt.Sprintf("%.2f", tally.Average), streak.Current, streak.Best)
		}
	}
	for _, of := range stats.Variants {
		add(of.Variant.Title(), of.Tally, of.Streak)
	}
	if len(rows.Rows) > 2 {
		add("In all", stats.Tally, stats.Streak)
	}
	rows.Print(w)
	for _, of := range stats.Variants {
		drawn := slices.ContainsFunc(stats.Ranked, func(r arena.RankedStats) bool {
			return r.Plain.Key.Rules.Variant == of.Variant && r.Tally.Wins == of.Tally.Wins
		})
		if of.Tally.Wins > 0 && !drawn {
			fmt.Fprintf(w, "\n%s\n", of.Variant.Title())
			line.PrintHistogram(w, of.Tally)
		}
	}
	if stats.VoidedGames > 0 {
		fmt.Fprintf(w, "\nNot counted: %s that the operator voided.\n", phrase.Plural(stats.VoidedGames, "game"))
	}
}

func rankObject(ranked arena.RankedStats) jsonl.Object {
	r := ranked.Plain
	return jsonl.Object{jsonl.Game(r.Key.Rules), "bots", r.Key.Bots, "players", r.Players, jsonl.LeaderboardRow(r.Row)}
}
