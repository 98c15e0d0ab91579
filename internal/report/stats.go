package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
	"codebreaker/internal/phrase"
)

func init() { reports[command.Stats] = define(fetchStats, statsText, statsJSON) }

// statsSection is one subject of stats. text writes nothing if there is nothing
// to tell, and json gives fields of the one object.
type statsSection struct {
	text func(w io.Writer, stats arena.Stats)
	json func(stats arena.Stats) jsonl.Object
}

var statsSections = []statsSection{
	{rankedText, rankedJSON},
	{dailiesText, dailiesJSON},
	{roomGamesText, roomGamesJSON},
	{headToHeadText, headToHeadJSON},
	{puzzlesText, puzzlesJSON},
	{totalsText, totalsJSON},
}

func fetchStats(c *Call) (arena.Stats, error) { return c.Session.Stats(c.Request.Player) }

func statsText(c *Call, stats arena.Stats) {
	c.Say("%s", statsTitle(stats))
	for _, section := range statsSections {
		var text strings.Builder
		section.text(&text, stats)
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
	if stats.StruckGames > 0 {
		others = append(others, phrase.Plural(stats.StruckGames, "game")+" that the operator struck")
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
	variants := jsonl.List(stats.Variants, func(s arena.VariantStats) jsonl.Object {
		return jsonl.Object{"variant", s.Variant, jsonl.Tally(s.Tally, s.Streak)}
	})
	boards := jsonl.List(stats.Ranked, rankObject)
	fields := jsonl.Object{"name", stats.Name, "guest", stats.Guest, jsonl.Tally(stats.Tally, stats.Streak), "variants", variants, "boards", boards}
	for _, section := range statsSections {
		fields = append(fields, section.json(stats))
	}
	c.emit(fields)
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

func dailiesJSON(stats arena.Stats) jsonl.Object {
	return jsonl.Object{"dailies", jsonl.List(stats.Variants, func(of arena.VariantStats) jsonl.Object {
		return jsonl.Object{"variant", of.Variant, jsonl.Tally(of.Dailies, of.Streak)}
	})}
}

func roomGamesText(w io.Writer, stats arena.Stats) {
	if stats.Rooms.Games > 0 {
		fmt.Fprintf(w, "Rooms: %s, %d solved\n", phrase.Plural(stats.Rooms.Games, "game"), stats.Rooms.Wins)
	}
}

func roomGamesJSON(stats arena.Stats) jsonl.Object {
	return jsonl.Object{"rooms", jsonl.Object{"games", stats.Rooms.Games, "solved", stats.Rooms.Wins}}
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
	if stats.StruckGames > 0 {
		fmt.Fprintf(w, "\nNot counted: %s that the operator struck.\n", phrase.Plural(stats.StruckGames, "game"))
	}
}

func totalsJSON(stats arena.Stats) jsonl.Object { return jsonl.Object{"struck", stats.StruckGames} }

func rankObject(ranked arena.RankedStats) jsonl.Object {
	r := ranked.Plain
	return jsonl.Object{jsonl.Game(r.Key.Rules), "bots", r.Key.Bots, "players", r.Players, jsonl.BoardRow(r.Row)}
}
