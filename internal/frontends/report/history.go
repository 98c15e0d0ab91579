package report

import (
	"iter"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/views"
)

// fetchHistory reads the first page.
func fetchHistory(c *Call) ([]views.Game, error) {
	return stats.History(c.Session, min(c.Request.Limit, rowsInTurn))
}

// wholeHistory goes through the first page, and reads the others as it comes to them.
func wholeHistory(c *Call, first []views.Game) iter.Seq[views.Game] {
	return paced(c, func(yield func(views.Game) bool) {
		for page, left := first, c.Request.Limit; ; {
			for _, g := range page {
				if !yield(g) {
					return
				}
			}
			if left -= len(page); left == 0 || len(page) < rowsInTurn {
				return
			}
			var err error
			page, err = stats.HistoryAfter(c.Session, page[len(page)-1], min(left, rowsInTurn))
			c.fail(err)
		}
	})
}

func historyText(c *Call, games []views.Game) {
	if len(games) == 0 {
		c.Aside("You have finished no game yet.")
		return
	}
	heading := line.Cells("Game", "Ended (UTC)", "Outcome", "Guesses", "Kind", "Rules",
		phrase.If(c.Request.Skill, "Adjusted"))
	unmeasured := false
	line.PrintRows(c.Out, "lllrllr", heading, wholeHistory(c, games), func(view views.Game) []string {
		unmeasured = unmeasured || view.Adjusted != nil && !skill.Measurable(view.Rules)
		kind := string(view.Kind)
		if view.Voided {
			kind = "voided"
		} else if view.Kind == kinds.Solo {
			kind = phrase.Either(view.Ranked, "ranked", "unranked")
		}
		rules := view.Rules.Variant.Title()
		if view.Rules != game.Default(view.Rules.Variant) {
			rules = line.Describe(view.Rules)
		}
		return line.Cells(view.ID, timeText(view.PlayedAt), view.Outcome, len(view.Rows),
			kind+phrase.If(view.Bot, " bot")+phrase.If(view.Place.Rank > 0, ", "+phrase.Place(view.Place)),
			rules, phrase.If(c.Request.Skill, adjustedText(view)))
	})
	if !c.Request.Skill {
		var newest []string
		for _, view := range games[:min(len(games), 5)] {
			newest = append(newest, adjustedText(view))
		}
		c.Aside("With the luck taken out, newest first: %s. --skill adds that column.", strings.Join(newest, ", "))
	}
	if unmeasured {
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
	for g := range wholeHistory(c, games) {
		c.emit(historyObject(g))
	}
}

func historyObject(g views.Game) object {
	return object{
		"game", g.ID, "variant", g.Rules.Variant, "outcome", g.Outcome, "guesses", len(g.Rows), "ranked", g.Ranked,
		"kind", g.Kind, "rules", jsonl.Rules(g.Rules), "bot", g.Bot, "ended", jsonl.Time(g.PlayedAt),
		jsonl.Origin(g), jsonl.Optional("voided", g.Voided), jsonl.Adjusted(g.Adjusted),
		jsonl.Optional("rank", g.Place.Rank), jsonl.Optional("players", g.Place.Of),
	}
}
