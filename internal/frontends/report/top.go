package report

import (
	"iter"
	"slices"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
)

func init() {
	topGames := define(inTurn(fetchTop), topText, topJSON)
	reports[command.Top] = func(c *Call) error {
		if c.Request.Sprint {
			return topSprints(c)
		}
		return topGames(c)
	}
}

func fetchTop(c *Call) (views.Top, error) {
	r := c.Request
	key := leaderboard.Key{Rules: r.Rules, Bots: r.Bots}
	if r.Daily {
		key = c.Session.DailyLeaderboard(r.Rules.Variant, r.Bots)
	}
	return c.Session.Top(key, r.Limit), nil
}

func leaderboardRows(c *Call, top views.Top) iter.Seq[leaderboard.Row] {
	return paced(c, slices.Values(top.Rows()))
}

func topText(c *Call, top views.Top) {
	if top.Leaderboard.Players == 0 {
		c.Aside("%s: nobody is on this leaderboard yet.", line.LeaderboardTitle(top.Leaderboard.Key))
		return
	}
	line.PrintLeaderboard(c.Out, top, leaderboardRows(c, top))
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
	for row := range leaderboardRows(c, top) {
		c.emit(jsonl.LeaderboardRow(top.Leaderboard.Key, row))
	}
}
