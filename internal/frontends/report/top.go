package report

import (
	"slices"

	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
)

// leaderboards has what top shows, by the way to play that an option names.
var leaderboards = map[string]handler{
	"":       define(inTurn(fetchTop), topText, topJSON),
	"sprint": define(fetchTopSprints, topSprintsText, topSprintsJSON),
}

func showTop(c *Call) error { return c.run(leaderboards, string(c.Request.TopOf)) }

func fetchTop(c *Call) (views.Top, error) {
	r := c.Request
	key := leaderboard.Key{Rules: r.Rules, Bots: r.Bots}
	if r.Daily {
		key = c.Session.DailyLeaderboard(r.Rules.Variant, r.Bots)
	}
	return c.Session.Top(key, r.Limit), nil
}

func topText(c *Call, top views.Top) {
	if top.Leaderboard.Players == 0 {
		c.Aside("%s: nobody is on this leaderboard yet.", line.LeaderboardTitle(top.Leaderboard.Key))
		return
	}
	line.PrintLeaderboard(c.Out, top, paced(c, slices.Values(top.Rows())))
	if key := top.Leaderboard.Key; key.Day != "" {
		c.Aside("%s", phrase.DailyMeaning(key))
	} else {
		c.Aside("%s\nIt covers the last %d ranked games, and may be off by the margin either way.\n"+
			"Average is the plain number of guesses over the last %d.\n"+
			"Provisional: a guest, under %d games, or no game for %d days.", phrase.SkillMeaning(key.Rules),
			leaderboard.SkillGames, leaderboard.AverageGames, leaderboard.Established, leaderboard.IdleDays)
	}
}

func topJSON(c *Call, top views.Top) {
	emitEach(c, top.Rows(), func(row leaderboard.Row) object { return jsonl.LeaderboardRow(top.Leaderboard.Key, row) })
}

func fetchTopSprints(c *Call) (puzzles.SprintTop, error) {
	r := c.Request
	return puzzles.TopSprints(c.Session, r.Rules.Variant, r.Bots, r.Limit)
}

func topSprintsText(c *Call, top puzzles.SprintTop) {
	title := c.Request.Rules.Variant.Title() + " sprints" + phrase.If(c.Request.Bots, " by bots")
	if top.Players == 0 {
		c.Aside("%s: nobody is on this leaderboard yet.", title)
		return
	}
	c.Say("%s: %s", title, phrase.Plural(top.Players, "player"))
	printTable(c, "rlrl", line.Cells("Rank", "Name", "Solved"), top.Rows, func(row puzzles.SprintRank) []string {
		return line.Cells(row.Rank, row.Name+phrase.If(row.Player == top.Own.Player, " (you)"), row.Solved,
			phrase.If(row.Guest, "provisional"))
	})
}

func topSprintsJSON(c *Call, top puzzles.SprintTop) {
	for row := range paced(c, slices.Values(top.Rows)) {
		c.emit("rank", row.Rank, "name", row.Name, "solved", row.Solved, "provisional", row.Guest)
	}
}
