package tui

import (
	"fmt"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

// unfinishedChoices offers the unfinished game, or a list if there are more.
func (s *home) unfinishedChoices() []choice {
	switch g, count := s.lobby.Unfinished, s.lobby.UnfinishedCount; {
	case g == nil:
		return nil
	case count > 1:
		return []choice{{
			"u", "Unfinished games", plural(count, "game") + phrase.If(count == arena.MostUnfinished, " or more"),
			"Choose which of your games to go on with.", leadsTo(func() *menu { return newUnfinished(s.visit, s) }),
		}}
	default:
		return []choice{{"u", "Unfinished game", progressText(*g), goOnText(*g),
			func() (screen, error) { return resumeGame(s.visit, s, "") }}}
	}
}

func newUnfinished(v *visit, back screen) *menu {
	m := &menu{visit: v, back: back, title: "Unfinished games", empty: "You have no unfinished game."}
	m.load = func() (choices []choice, err error) {
		games, err := v.session.UnfinishedGames()
		if len(games) == arena.MostUnfinished {
			m.title = fmt.Sprintf("The latest %d unfinished games", len(games))
		}
		for _, g := range games {
			choices = append(choices, choice{
				label:  fmt.Sprintf("%-11s  %s", g.Rules.Variant.Title(), progressText(g)),
				detail: dotted(gameKind(g), rulesText(g.Rules)),
				about:  goOnText(g) + " Last played " + g.PlayedAt.Format(time.DateOnly) + ".",
				open:   func() (screen, error) { return resumeGame(v, back, g.ID) },
			})
		}
		return choices, err
	}
	return m
}

func progressText(g views.Game) string {
	return fmt.Sprintf("guess %d of %d", len(g.Rows)+1, g.Rules.Limit)
}

func goOnText(g views.Game) string { return "Go on with " + gameText(g.Rules) + "." }

// resumeGame opens an unfinished game; "" is the latest.
func resumeGame(v *visit, back screen, id string) (screen, error) {
	play, err := v.session.ResumeGame(id)
	if err != nil {
		return nil, err
	}
	return newBoard(v, back, play), nil
}

// playOn opens a practice game at a row, from 1, of a finished one.
func playOn(v *visit, back screen, id string, row int) (screen, error) {
	play, err := v.session.PlayOn(id, row)
	if err != nil {
		return nil, err
	}
	b := newBoard(v, back, play) // first, as it has a message of its own
	v.say("Practice on the same code, from row %d. It is not ranked.", row)
	return b, nil
}
