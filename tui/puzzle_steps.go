package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/notes"
)

// stepText is the step of a puzzle that is on show under its board. One that is
// too long for the window comes in parts.
type stepText struct {
	label string
	step  puzzles.Step
	part  int
}

// show marks the notes as far as the last of the steps, and puts that one on show.
func (t *stepText) show(e *entry, label string, steps []puzzles.Step) {
	*t = stepText{label: label, step: steps[len(steps)-1]}
	for place, left := range puzzles.Left(e.rules, steps) {
		for symbol, name := range e.rules.Alphabet() {
			switch {
			case left == string(name):
				e.notes[place+1][symbol] = notes.Certain
			case !strings.ContainsRune(left, name):
				e.notes[place+1][symbol] = notes.CrossedOut
			}
		}
	}
	if e.scrolled = len(t.step.Rows) > 0; e.scrolled {
		e.top = t.step.Rows[0] - 2 // the first line of a cut board may say what is above
	}
}

func (t *stepText) parts(v *visit) (parts [][]string) {
	if t.label == "" {
		return nil
	}
	most, width := 4, v.innerWidth(0)
	if v.isTall() && v.width >= usualWidth {
		most = 7
	}
	badge := v.look.Badge.On(" " + t.label + " ")
	// A chain of reasons is easier to follow with a line for each, if there is space.
	sentences := strings.SplitAfter(t.step.Reason, ". ")
	lines := wrapAfter(badge, sentences[0], width)
	for _, sentence := range sentences[1:] {
		lines = append(lines, layout.Pack(strings.Fields(sentence), " ", width)...)
	}
	if len(lines) > most {
		lines = wrapAfter(badge, t.step.Reason, width)
	}
	for len(lines) > most {
		cut := v.look.Dim.On("…" + v.look.KeyTip(" h goes on"))
		parts, lines = append(parts, append(lines[:most-1:most-1], cut)), lines[most-1:]
	}
	return append(parts, lines)
}

func (t *stepText) lines(v *visit) []string {
	if parts := t.parts(v); len(parts) > 0 {
		return parts[min(t.part, len(parts)-1)]
	}
	return nil
}

// readOn turns to the step's next part, if it has one.
func (t *stepText) readOn(v *visit) bool {
	t.part++
	return t.part < len(t.parts(v))
}

// solution is the screen that walks through the steps of puzzles that have ended.
type solution struct {
	*visit
	back    screen
	puzzles []puzzles.View

	puzzle, step int // indexes of what is on show
	entry        entry
	text         stepText
}

func newSolution(v *visit, back screen, ended ...puzzles.View) *solution {
	s := &solution{visit: v, back: back, puzzles: ended}
	s.turnTo(0, 0)
	return s
}

func (s *solution) turnTo(puzzle, step int) {
	view := s.puzzles[puzzle]
	rules := view.Rules
	rules.Limit = len(view.Clues)
	s.puzzle, s.step, s.entry = puzzle, step, newEntry(rules)
	s.text.show(&s.entry, fmt.Sprintf("Step %d of %d", step+1, len(view.Steps)), view.Steps[:step+1])
}

func (s *solution) Press(key tea.KeyPressMsg) (screen, error) {
	switch name := keys.Name(key); name {
	case "?":
		return newPuzzleHelp(s.visit, s, s.entry.rules.Variant), nil
	case "h", "right", "enter", "space":
		s.forward()
	case "left", "backspace":
		if s.step > 0 {
			s.turnTo(s.puzzle, s.step-1)
		} else {
			s.turnTo(max(s.puzzle-1, 0), 0)
		}
	default:
		if !s.entry.scroll(name) {
			return s.otherKey(key, s.back, "h shows the next step.")
		}
	}
	return s, nil
}

func (s *solution) lastStep() bool { return s.step == len(s.puzzles[s.puzzle].Steps)-1 }

func (s *solution) forward() {
	switch {
	case s.text.readOn(s.visit):
	case !s.lastStep():
		s.turnTo(s.puzzle, s.step+1)
	case s.puzzle+1 < len(s.puzzles):
		s.turnTo(s.puzzle+1, 0)
	default:
		s.say("That was the last step.")
	}
}

func (s *solution) View() []string {
	view := s.puzzles[s.puzzle]
	parts := boardParts{entry: &s.entry, rows: view.Clues, marked: s.text.step.Rows, outcome: game.Playing}
	parts.underRows = func(width int) []string {
		texts := []string{s.look.Dim.On("Left:")}
		for place, symbols := range puzzles.Left(view.Rules, view.Steps[:s.step+1]) {
			texts = append(texts, s.look.Dim.On(fmt.Sprintf("%d:", place+1))+symbols)
		}
		return layout.Pack(texts, " ", width)
	}
	next := "next step"
	if s.lastStep() {
		parts.code, next = view.Secret, phrase.If(s.puzzle+1 < len(s.puzzles), "next puzzle")
	}
	p := page{
		titles: rulesTitles(view.Rules, "solution"), result: s.text.lines(s.visit),
		corner: phrase.If(len(s.puzzles) > 1, fmt.Sprintf("%d of %d", s.puzzle+1, len(s.puzzles))),
		keys:   []keyHint{hintIf(next != "", "h", next), {"←", "step back"}, backHint},
	}
	return s.draw(boardPage(s.visit, parts, p))
}
