package report

import (
	"codebreaker/game"
	"codebreaker/internal/command"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/kinds"
	"codebreaker/internal/line"
	"codebreaker/internal/phrase"
	"codebreaker/internal/views"
)

func init() { reports[command.History] = define(fetchHistory, historyText, historyJSON) }

func fetchHistory(c *Call) ([]views.Game, error) { return c.Session.History(c.Request.Limit) }

func historyText(c *Call, games []views.Game) {
	if len(games) == 0 {
		c.Aside("You have finished no game yet.")
		return
	}
	rows := line.Table{Aligns: "lllrll"}
	rows.Add("Game", "Ended (UTC)", "Outcome", "Guesses", "Kind", "Rules")
	for _, view := range games {
		kind := string(view.Kind)
		switch {
		case view.Voided:
			kind = "voided"
		case view.Kind == kinds.Solo && view.Ranked:
			kind = "ranked"
		case view.Kind == kinds.Solo:
			kind = "unranked"
		}
		rules := view.Rules.Variant.Title()
		if view.Rules != game.Default(view.Rules.Variant) {
			rules = line.Describe(view.Rules)
		}
		rows.Add(view.ID, timeText(view.PlayedAt), view.Outcome, len(view.Rows), kind+phrase.If(view.Bot, " bot"), rules)
	}
	rows.Print(c.Out)
}

func historyJSON(c *Call, games []views.Game) {
	for _, g := range games {
		c.emit("game", g.ID, "variant", g.Rules.Variant, "outcome", g.Outcome, "guesses", len(g.Rows), "ranked", g.Ranked,
			"kind", g.Kind, "rules", jsonl.Rules(g.Rules), "bot", g.Bot, "ended", jsonl.Time(g.PlayedAt),
			jsonl.Origin(g), jsonl.Optional("voided", g.Voided))
	}
}
