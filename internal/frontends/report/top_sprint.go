package report

import (
	"slices"

	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

var topSprints = define(inTurn(fetchTopSprints), topSprintsText, topSprintsJSON)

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
	line.PrintRows(c.Out, "rlr", line.Cells("Rank", "Name", "Solved"), paced(c, slices.Values(top.Rows)),
		func(row puzzles.SprintRank) []string {
			return line.Cells(row.Rank, row.Name+phrase.If(row.Player == top.Own.Player, " (you)"), row.Solved)
		})
}

func topSprintsJSON(c *Call, top puzzles.SprintTop) {
	for row := range paced(c, slices.Values(top.Rows)) {
		c.emit("rank", row.Rank, "name", row.Name, "solved", row.Solved)
	}
}
