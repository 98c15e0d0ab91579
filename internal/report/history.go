package report

import (
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/command"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/kinds"
	"codebreaker/internal/line"
	"codebreaker/internal/phrase"
	"codebreaker/internal/skill"
	"codebreaker/internal/views"
)

func init() { reports[command.History] = define(fetchHistory, historyText, historyJSON) }

func fetchHistory(c *Call) ([]views.Game, error) { return c.Session.History(c.Request.Limit) }

func historyText(c *Call, games []views.Game) {
	if len(games) == 0 {
		c.Aside("You have finished no game yet.")
		return
	}
	rows := line.Table{Aligns: "lllrllr"}
	rows.Add("Game", "Ended (UTC)", "Outcome", "Guesses", "Kind", "Rules", phrase.If(c.Request.Skill, "Adjusted"))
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
		rows.Add(view.ID, timeText(view.PlayedAt), view.Outcome, len(view.Rows), kind+phrase.If(view.Bot, " bot"), rules,
			phrase.If(c.Request.Skill, adjustedText(view)))
	}
	rows.Print(c.Out)
	if !c.Request.Skill {
		var newest []string
		for _, view := range games[:min(len(games), 5)] {
			newest = append(newest, adjustedText(view))
		}
		c.Aside("With the luck taken out, newest first: %s. --skill adds that column.", strings.Join(newest, ", "))
	}
	if slices.ContainsFunc(games, func(g views.Game) bool { return g.Adjusted != nil && !skill.Measurable(g.Rules) }) {
		c.Aside("Rules with too many codes to take the luck out keep their plain score.")
	}
}

func adjustedText(view views.Game) string {
	if view.Adjusted == nil {
		return "-"
	}
	return phrase.Guesses(*view.Adjusted)
}

func historyJSON(c *Call, games []views.Game) {
	for _, g := range games {
		c.emit(historyObject(g))
	}
}

func historyObject(g views.Game) jsonl.Object {
	return jsonl.Object{
		"game", g.ID, "variant", g.Rules.Variant, "outcome", g.Outcome, "guesses", len(g.Rows), "ranked", g.Ranked,
		"kind", g.Kind, "rules", jsonl.Rules(g.Rules), "bot", g.Bot, "ended", jsonl.Time(g.PlayedAt),
		jsonl.Origin(g), jsonl.Optional("voided", g.Voided), jsonl.Adjusted(g.Adjusted),
	}
}
