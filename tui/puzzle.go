package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

var nextPuzzleHint = keyHint{"n", "next puzzle"}

// puzzle is the screen of one logic puzzle: its clues, and one open row.
type puzzle struct {
	*visit
	back  screen
	level int // as asked for; 0 means the player's own level

	puzzle  *puzzles.Puzzle
	entry   entry
	leaving bool // Esc has been pressed once, with a run at stake
}

func openPuzzle(v *visit, back screen, rules game.Rules, level int) (screen, error) {
	opened, err := puzzles.Open(v.session, rules, level)
	if err != nil {
		return nil, err
	}
	view := opened.View()
	v.warn("%s", phrase.PuzzleLevelNote(view))
	left := view.Before
	left.Run = 0 // unless it is answered
	v.notePuzzles(left)
	rules.Limit = len(view.Clues) + 1
	return &puzzle{visit: v, back: back, level: level, puzzle: opened, entry: newEntry(rules)}, nil
}

func (s *puzzle) Update(msg tea.Msg) (screen, tea.Cmd) {
	key, ok := msg.(tea.KeyPressMsg)
	switch {
	case !ok:
		return s, nil
	case s.puzzle.View().Outcome == game.Playing:
		return s.press(key), nil
	}
	return s.pressAfterEnd(key)
}

func (s *puzzle) press(key tea.KeyPressMsg) screen {
	view, leaving := s.puzzle.View(), s.leaving
	s.leaving = false
	switch s.entry.press(s.visit, key, view.Clues) {
	case wantsGuess:
		s.settled(s.puzzle.Answer(string(s.entry.row.Code())))
	case wantsToQuit:
		s.settled(s.puzzle.GiveUp())
	case wantsHint, wantsList:
		s.warn("A puzzle has no hints. Press ? for ways to reason.")
	case wantsHelp:
		return newPuzzleHelp(s.visit, s, view.Rules.Variant)
	case wantsBack:
		if leaving || view.Before.Run == 0 {
			return s.back
		}
		s.leaving = true
		s.warn("Leaving ends your run of %d. Esc again leaves.", view.Before.Run)
	}
	switch s.entry.confirming {
	case wantsGuess:
		s.warn("That is one of the clues, and none of them is the code.")
	case wantsToQuit:
		s.warn("Give up this puzzle? %s Enter shows the code, any other key goes on.", phrase.PuzzleGiveUpCost)
	}
	return s
}

func (s *puzzle) settled(err error) {
	s.entry.afterMove(s.visit, err)
	if view := s.puzzle.View(); err == nil {
		s.entry.top, s.entry.scrolled = view.Broken-2, view.Broken > 0 // keeps the broken row in view
		s.notePuzzles(view.After)
	}
}

// notePuzzles sets what stays on the terminal.
func (v *visit) notePuzzles(stats puzzles.Stats) {
	if stats.Solved > 0 {
		v.exit.result = result{outcome: "Puzzles: " + phrase.PuzzleTally(stats) + "."}
	}
}

// pressAfterEnd ignores pegs and Enter, which may have been typed ahead.
func (s *puzzle) pressAfterEnd(key tea.KeyPressMsg) (screen, tea.Cmd) {
	rules := s.puzzle.View().Rules
	switch name := keys.Name(key); {
	case name == "n" || name == "p":
		return s.choose(s, func() (screen, error) { return openPuzzle(s.visit, s.back, rules, s.level) }), nil
	case name == "esc":
		return s.back, nil
	case name == "q":
		return s, tea.Quit
	case name == "?":
		return newPuzzleHelp(s.visit, s, rules.Variant), nil
	case keys.LayoutHint(key.Text) != "":
		s.ignore(key, "Press n for the next puzzle.")
	case !s.entry.scroll(name):
		s.warn("Press n for the next puzzle.")
	}
	return s, nil
}

func (s *puzzle) View() []string {
	view := s.puzzle.View()
	level := fmt.Sprintf("level %d", view.Level)
	parts := boardParts{
		entry: &s.entry, rows: view.Clues, open: view.Outcome == game.Playing, code: view.Secret,
		outcome: view.Outcome, marked: view.Broken, headline: phrase.Capitalized(level), side: s.side,
	}
	p := page{titles: rulesTitles(view.Rules, "puzzle"), corner: s.look.Strong.On(level), note: s.guestNote()}
	if parts.open {
		parts.underRows = func(width int) []string { return newGrid(s.look, view.Rules).Fit(width).Legend(width) }
		p.status = []string{layout.First(s.innerWidth(0),
			"Exactly one code fits all these rows. Find it: you have one answer.", "One code fits. You have one answer.")}
		p.keys = s.playingKeys()
	} else {
		p.result, p.keys = s.result(view), []keyHint{nextPuzzleHint, leaveHint, backHint}
	}
	if view.Answer.Guess != "" {
		parts.rows = append(slices.Clip(view.Clues), view.Answer)
	}
	return s.draw(boardPage(s.visit, parts, p))
}

func (s *puzzle) playingKeys() []keyHint {
	hints := s.entry.keys()
	if s.entry.noting {
		return hints
	}
	for i, hint := range hints {
		switch hint.key {
		case "enter":
			hints[i].does = "answer"
		case "q":
			hints[i].does = "give up"
		case "k", "r": // there is no next row to carry pegs into
			hints[i] = keyHint{}
		}
	}
	return hints
}

func (s *puzzle) result(view puzzles.View) []string {
	badge, text := s.look.BadBadge.On(" You gave up "), "The code was "+view.Rules.FormatCode(view.Secret)+"."
	switch view.Outcome {
	case game.Won:
		badge, text = s.look.GoodBadge.On(" Solved! "), ""
	case game.Lost:
		badge, text = s.look.BadBadge.On(" Wrong "),
			phrase.Sentence(phrase.WhyNot(view.Rules, view.Clues, view.Answer.Guess))+" "+text
	}
	words := strings.Fields(text + " " + phrase.PuzzleRun(view))
	return layout.Pack(append([]string{badge}, words...), " ", s.innerWidth(0))
}

func (s *puzzle) side(width, height int) []string {
	view, l := s.puzzle.View(), s.look
	if stats := view.Before; view.Outcome == game.Playing {
		return []string{l.Dim.On(phrase.If(stats.Solved > 0, fmt.Sprintf("%d in a row · best %d", stats.Run, stats.BestRun)))}
	}
	ink, word := l.Bad, "MISS"
	if view.Outcome == game.Won {
		ink, word = l.Good, "SOLVED"
	}
	return append(banner(l, ink, width, height/5, word), "",
		l.Strong.On(fmt.Sprintf("%d in a row", view.After.Run))+l.Dim.On(fmt.Sprintf(" · best %d", view.After.BestRun)),
		l.Dim.On(fmt.Sprintf("%d solved in all", view.After.Solved)), "",
		l.Badge.On(" "+nextPuzzleHint.key+"  "+nextPuzzleHint.does+" "))
}
