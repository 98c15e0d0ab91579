package report

import (
	"fmt"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
	"codebreaker/internal/phrase"
)

func init() { reports[command.Stats] = define(fetchStats, statsText, statsJSON) }

func fetchStats(c *Call) (arena.Stats, error) { return c.Session.Stats(c.Request.Player) }

func statsText(c *Call, stats arena.Stats) {
	if stats.Tally.Games == 0 {
		var others []string
		if stats.RoomGames > 0 {
			others = append(others, phrase.Plural(stats.RoomGames, "game")+" in rooms")
		}
		if stats.StruckGames > 0 {
			others = append(others, phrase.Plural(stats.StruckGames, "game")+" that the operator struck")
		}
		if others == nil {
			c.Say("%s has finished no game yet.", stats.Name)
		} else {
			c.Say("%s has finished %s. Only solo games and dailies that stand are counted here.", stats.Name, strings.Join(others, " and "))
		}
		return
	}
	c.Say("%s", stats.Name)
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("", "Games", "Wins", "Average", "Daily streak", "Best streak")
	add := func(title string, tally arena.Tally, streak arena.Streak) {
		if tally.Games > 0 {
			rows.Add(title, tally.Games, tally.Wins, fmt.Sprintf("%.2f", tally.Average), streak.Current, streak.Best)
		}
	}
	for _, part := range stats.Variants {
		add(part.Variant.Title(), part.Tally, part.Streak)
	}
	if len(rows.Rows) > 2 {
		add("In all", stats.Tally, stats.Streak)
	}
	rows.Print(c.Out)

	for _, part := range stats.Variants {
		if part.Tally.Wins > 0 {
			c.Say("\n%s", part.Variant.Title())
			line.PrintHistogram(c.Out, part.Tally)
		}
	}
	if len(stats.Ranks) > 0 {
		c.Say("")
	}
	for _, rank := range stats.Ranks {
		c.Say("Number %d of %d in %s%s", rank.Row.Rank, rank.Players, line.BoardTitle(rank.Key), phrase.If(rank.Row.Provisional, " (provisional)"))
	}
}

func statsJSON(c *Call, stats arena.Stats) {
	variants := jsonl.List(stats.Variants, func(s arena.VariantStats) jsonl.Object {
		return jsonl.Object{"variant", s.Variant, jsonl.Tally(s.Tally, s.Streak)}
	})
	boards := jsonl.List(stats.Ranks, func(r arena.Rank) jsonl.Object {
		return jsonl.Object{jsonl.Game(r.Key.Rules), "bots", r.Key.Bots, "players", r.Players, jsonl.BoardRow(r.Row)}
	})
	c.emit("name", stats.Name, "guest", stats.Guest, jsonl.Tally(stats.Tally, stats.Streak), "variants", variants, "boards", boards)
}
