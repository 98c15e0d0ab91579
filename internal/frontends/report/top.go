package report

import (
	"iter"
	"slices"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

func init() { reports[command.Top] = define(inTurn(fetchTop), topText, topJSON) }

func fetchTop(c *Call) (arena.Top, error) {
	r := c.Request
	key := arena.BoardKey{Rules: r.Rules, Bots: r.Bots, Skill: r.Skill}
	if r.Daily {
		key = c.Session.DailyBoard(r.Rules.Variant, r.Bots)
	}
	return c.Session.Top(key, r.Limit), nil
}

func leaderboardRows(c *Call, top arena.Top) iter.Seq[arena.BoardRow] {
	return paced(c, slices.Values(dialogue.LeaderboardRows(top)))
}

func topText(c *Call, top arena.Top) {
	if top.Board.Players == 0 {
		c.Aside("%s: nobody is on this board yet.", line.LeaderboardTitle(top.Board.Key))
		return
	}
	line.PrintLeaderboard(c.Out, top, leaderboardRows(c, top))
	switch key := top.Board.Key; {
	case key.Skill:
		c.Aside("%s\nIt covers the last %d ranked games, and may be off by the margin either way.\n"+
			"Average is the plain number of guesses over the last %d.",
			phrase.SkillMeaning(key.Rules), arena.SkillGames, arena.ScoredGames)
	case key.Day == "":
		c.Aside("The average covers the last %d ranked games. --skill takes the luck out.", arena.ScoredGames)
	}
}

func topJSON(c *Call, top arena.Top) {
	for row := range leaderboardRows(c, top) {
		c.emit(jsonl.LeaderboardRow(row))
	}
}
