package tui

import (
	"fmt"
	"time"

	"codebreaker/game"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/views"
)

const historyLength = 100

// newHistory lists finished games, each leading to its review.
func newHistory(v *visit, back screen) *menu {
	m := &menu{visit: v, back: back, title: "History", empty: "You have not finished a game yet."}
	var timer rereadTimer
	m.load = func() (choices []choice, err error) {
		if !timer.due(v) {
			return m.list.choices, nil
		}
		games, err := stats.History(v.session, historyLength)
		for _, g := range games {
			choices = append(choices, choice{
				label: fmt.Sprintf("%s  %-11s  %s",
					g.PlayedAt.Format("Jan 02"), g.Rules.Variant.Title(), shortOutcome(g.Outcome, len(g.Rows))),
				detail: dotted(phrase.Place(g.Place), rulesText(g.Rules), gameKind(g)),
				about: phrase.If(g.Place.Rank > 0, "You came "+phrase.Place(g.Place)+". ") +
					fmt.Sprintf("Review game %s, of %s UTC.", g.ID, g.PlayedAt.Format(time.DateTime)),
				open: leadsTo(func() *review { return newReview(v, m, g.ID) }),
			})
		}
		return choices, err
	}
	m.onNews = m.load
	return m
}

func shortOutcome(outcome game.Outcome, guesses int) string {
	if outcome == game.Won {
		return fmt.Sprintf("won in %d", guesses)
	}
	return string(outcome) + phrase.If(guesses > 0, fmt.Sprint(" at ", guesses))
}

func gameKind(g views.Game) string {
	switch {
	case g.Voided:
		return "voided"
	case g.Kind != kinds.Solo:
		return string(g.Kind)
	case g.Ranked:
		return "ranked"
	}
	return "unranked"
}
