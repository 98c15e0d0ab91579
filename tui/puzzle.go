package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

var nextPuzzleHint, solutionHint = keyHint{"n", "next puzzle"}, keyHint{"h", "how to solve it"}

const clueIsNoAnswer = "That is one of the clues, and none of them is the code."

// puzzle is the screen of one logic puzzle: its clues, and one open row.
type puzzle struct {
	*visit
	back  screen
	level int // as asked for; 0 means the player's own level

	puzzle *puzzles.Puzzle
	entry  entry
	hint   stepText
}

func openPuzzle(v *visit, back screen, start puzzles.Start) (screen, error) {
	opened, err := puzzles.Open(v.session, start)
	if err != nil {
		return nil, err
	}
	view := opened.View()
	s := &puzzle{visit: v, back: back, level: start.Level, puzzle: opened, entry: answerEntry(view)}
	v.warn("%s", phrase.PuzzleLevelNote(view))
	if view.Resumed {
		v.say("This is the puzzle that you left open.")
	}
	v.notePuzzles(view.Before)
	s.showHint()
	return s, nil
}

// answerEntry has a row for each clue, and one for the answer.
func answerEntry(view puzzles.View) entry {
	rules := view.Rules
	rules.Limit = len(view.Clues) + 1
	return newEntry(rules)
}

func (s *puzzle) showHint() {
	if view := s.puzzle.View(); view.Hints > 0 {
		s.hint.show(&s.entry, fmt.Sprintf("Hint %d", view.Hints), view.Steps)
	}
}

func (s *puzzle) Press(key tea.KeyPressMsg) (screen, error) {
	view := s.puzzle.View()
	if view.Outcome != game.Playing {
		return s.pressAfterEnd(key)
	}
	switch s.entry.press(s.visit, key, view.Clues) {
	case wantsGuess:
		s.afterAnswer(s.puzzle.Answer(string(s.entry.row.Code())))
	case wantsToQuit:
		s.afterAnswer(s.puzzle.GiveUp())
	case wantsHint:
		if !s.hint.readOn(s.visit) {
			s.showArenaError(s.puzzle.Hint())
			s.showHint()
		}
	case wantsList:
		s.warn("Only one code fits. Press h for a step towards it.")
	case wantsHelp:
		return newPuzzleHelp(s.visit, s, view.Rules.Variant), nil
	case wantsBack:
		s.say("Your puzzle is kept.")
		return s.back, nil
	}
	switch s.entry.confirming {
	case wantsGuess:
		s.warn(clueIsNoAnswer)
	case wantsToQuit:
		s.warn("%s", joinNonEmpty(" ", "Give up this puzzle?", phrase.PuzzleGiveUpCost(view),
			s.look.KeyTip("Enter shows the code, any other key goes on.")))
	}
	return s, nil
}

func (s *puzzle) afterAnswer(err error) {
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
func (s *puzzle) pressAfterEnd(key tea.KeyPressMsg) (screen, error) {
	rules := s.puzzle.View().Rules
	switch name := keys.Name(key); {
	case name == "n":
		return openPuzzle(s.visit, s.back, puzzles.Start{Rules: rules, Level: s.level})
	case name == "h":
		return newSolution(s.visit, s, s.puzzle.View()), nil
	case name == "esc":
		return s.back, nil
	case name == "q":
		return nil, errQuit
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
		outcome: view.Outcome, marked: []int{view.Broken}, headline: phrase.Capitalized(level), side: s.side,
	}
	p := page{titles: rulesTitles(view.Rules, "puzzle"), corner: s.look.Strong.On(level), note: s.guestNote()}
	switch {
	case !parts.open:
		p.result, p.keys = s.result(view), []keyHint{nextPuzzleHint, solutionHint, leaveHint, backHint}
	case view.Hints > 0:
		parts.marked, p.result = s.hint.step.Rows, s.hint.lines(s.visit)
		p.keys = answerKeys(&s.entry, "give up", keyHint{"h", "next hint"})
	default:
		parts.underRows = s.clueLegend(view.Rules)
		p.status = []string{layout.First(s.innerWidth(0),
			"Exactly one code fits all these rows. Find it: you have one answer.",
			"One code fits. You have one answer.")}
		p.keys = answerKeys(&s.entry, "give up", keyHint{"h", "hint"})
	}
	if view.Answer.Guess != "" {
		parts.rows = append(slices.Clip(view.Clues), view.Answer)
	}
	return s.draw(boardPage(s.visit, parts, p))
}

func (v *visit) clueLegend(rules game.Rules) func(width int) []string {
	return func(width int) []string { return newGrid(v.look, rules).Fit(width).Legend(width) }
}

// answerKeys is entry.keys for a board that takes one answer.
func answerKeys(e *entry, quit string, extra ...keyHint) []keyHint {
	hints := e.keys(extra...)
	if e.noting {
		return hints
	}
	for i, hint := range hints {
		switch hint.key {
		case "enter":
			hints[i].does = "answer"
		case "q":
			hints[i].does = quit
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
	return wrapAfter(badge, text+" "+phrase.PuzzleRun(view), s.innerWidth(0))
}

func (s *puzzle) side(width, height int) []string {
	view, l := s.puzzle.View(), s.look
	if stats := view.Before; view.Outcome == game.Playing {
		return []string{l.Dim.On(phrase.If(stats.BestRun > 0 && view.Counts(),
			fmt.Sprintf("%d in a row · best %d", stats.Run, stats.BestRun)))}
	}
	ink, word := l.Bad, "MISS"
	if view.Outcome == game.Won {
		ink, word = l.Good, "SOLVED"
	}
	return append(banner(l, ink, width, height/5, word), "",
		l.Strong.On(fmt.Sprintf("%d in a row", view.After.Run))+l.Dim.On(fmt.Sprintf(" · best %d", view.After.BestRun)),
		l.Dim.On(fmt.Sprintf("%d solved in all", view.After.Solved)), "",
		l.Badge.On(l.KeyTip(" "+nextPuzzleHint.key+"  "+nextPuzzleHint.does+" ")))
}
