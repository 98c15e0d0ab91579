package tui

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/advice"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
	"codebreaker/tui/internal/chart"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/scroll"
)

// review is the screen that grades a finished game, guess by guess.
type review struct {
	*visit
	back  screen
	title string
	work  func(context.Context) (hints.Review, error)

	found  *hints.Review // nil until the solver has answered
	scroll scroll.Position

	row       int  // the one chosen, from 0
	following bool // the chosen row is kept in view, until the player scrolls
}

func newReview(v *visit, back screen, id string) *review {
	return &review{visit: v, back: back, title: "Review", work: func(ctx context.Context) (hints.Review, error) {
		return hints.ReviewGame(ctx, v.session, id)
	}}
}

// show chooses the row that cost most, so that one key tries it again.
func (s *review) show(found hints.Review) *review {
	s.found, s.row = &found, max(found.Advice.Costliest-1, 0)
	return s
}

func (s *review) Update(msg tea.Msg) (screen, error) {
	switch msg := msg.(type) {
	case shownMsg:
		if s.found == nil {
			askAndWait(s.visit, s.work)
		}
	case reviewMsg:
		if msg.err != nil {
			s.showArenaError(msg.err)
			return s.back, nil
		}
		s.show(msg.value)
	}
	return s, nil
}

func (s *review) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	by, _ := keys.Step(name, 0)
	onMistake, hasLesson := s.lesson()
	switch {
	case s.hasRows() && (by == 1 || by == -1):
		s.row, s.following = keys.Cycle(s.row, by, len(s.found.Steps)), true
	case s.scroll.Press(name):
		s.following = false
	case name == "l" && s.hasRows():
		step := s.found.Steps[s.row]
		left := solver.List{Remaining: step.After, Codes: step.Codes}
		return s.showList(s, s.found.Game.Rules, listMsg{value: left}, nil)
	case name == "p" && s.hasRows() && s.canPlayOn():
		return playOn(s.visit, s, s.found.Game.ID, s.row+1)
	case name == "h" && hasLesson:
		return openLesson(s.visit, s, onMistake)
	case name == "?" && s.hasRows():
		return s.help(), nil
	default:
		return s.otherKey(key, s.back, "Esc goes back.")
	}
	return s, nil
}

func (s *review) hasRows() bool { return s.found != nil && len(s.found.Steps) > 0 }

// lesson is the one on the chosen row's mistake, if it was one.
func (s *review) lesson() (lesson.Lesson, bool) {
	if s.found == nil || len(s.found.Advice.Rows) == 0 {
		return lesson.Lesson{}, false
	}
	return lesson.On(s.found.Game.Rules.Variant, s.found.Advice.Rows[s.row].Mistake)
}

// canPlayOn is false for a game of the solver's, which is not stored.
func (s *review) canPlayOn() bool { return s.found.Game.ID != "" }

func (s *review) keys() []keyHint {
	if !s.hasRows() {
		return []keyHint{backHint}
	}
	_, hasLesson := s.lesson()
	return []keyHint{
		{"↑↓", "row"}, hintIf(s.canPlayOn(), "p", fmt.Sprint("practice from row ", s.row+1)),
		hintIf(hasLesson, "h", "teach me"),
		{"l", "codes left"}, {"pgdown", "scroll"}, helpHint, backHint,
	}
}

func (s *review) View() []string {
	p := page{titles: []string{s.title}, keys: s.keys()}
	lines, first, last := []string{s.look.Dim.On("Thinking…")}, 0, 0
	if s.found != nil {
		p.titles = rulesTitles(s.found.Game.Rules, s.title)
		p.wantWidth = newGrid(s.look, s.found.Game.Rules).Fit(s.width).Width() + barsWidth
		lines, first, last = s.lines(s.innerWidth(p.wantWidth))
	}
	p.wantHeight = len(lines) + frameHeight
	p.body = func(_, height int) []string {
		if s.following {
			s.scroll.Follow(s.look, lines, last, height)
			return s.scroll.Follow(s.look, lines, first, height)
		}
		return s.scroll.Window(s.look, lines, height)
	}
	return s.draw(p)
}

const barsWidth = len("  accuracy ######### +100%")

// lines also returns which of them belong to the chosen row.
func (s *review) lines(width int) (lines []string, first, last int) {
	played := s.found.Game
	rowWidth := width - barsWidth
	g := newGrid(s.look, played.Rules).Fit(rowWidth)
	beside := g.Width() <= rowWidth && g.Size != look.Narrow
	if !beside {
		g, rowWidth = newGrid(s.look, played.Rules).Fit(width), width
	}
	lines = append(s.summary(width), s.overallAdvice(width)...)
	for i, step := range s.found.Steps {
		block := append([]string{g.Played(i, step.Row)}, s.remarks(step, rowWidth)...)
		if i == s.row {
			block[1] = s.look.Accent.On("▸") + block[1][1:] // in place of a blank
		}
		if beside {
			block = layout.Beside(block, rowWidth, "  ", s.bars(step))
		} else {
			block = append(block, layout.Indent(grid.NumberWidth, s.bars(step))...)
		}
		block = append(block, s.verdict(i, width)...)
		lines = append(append(lines, ""), block...)
		if i == s.row {
			first, last = len(lines)-len(block), len(lines)-1
		}
	}
	return slices.Concat(lines, []string{""}, s.dimmed(s.aboutFigures())), first, last
}

func (s *review) aboutFigures() string {
	return "Accuracy compares the codes a guess was expected to leave with the best guess's. " +
		"Luck is how much better or worse than expected it turned out." +
		phrase.If(s.found.Par > 0, " Par is the guesses that the solver takes on this code.") +
		phrase.If(!s.exact(), " Figures marked ~ are estimates.")
}

func (s *review) help() screen {
	return &pager{visit: s.visit, back: s, title: "How to read a review", text: func(width int) []string {
		return paragraphs(width,
			"Under each guess is how many codes fitted all the rows before it, and how many were left after it. "+
				"The solver is the computer's best play, and its guess is shown beside them.",
			s.aboutFigures(),
			"A guess breaks a row if that row had already shown that it could not be the code.")
	}}
}

func (s *review) exact() bool {
	return !slices.ContainsFunc(s.found.Steps, func(step solver.Step) bool { return !step.Exact })
}

func (s *review) summary(width int) []string {
	played, steps := s.found.Game, s.found.Steps
	var accuracy, luck float64
	for _, step := range steps {
		accuracy, luck = accuracy+step.Accuracy/float64(len(steps)), luck+step.Luck/float64(len(steps))
	}
	code := s.look.Dim.On("code ") + newGrid(s.look, played.Rules).FitPegs(width-grid.NumberWidth).Code(played.Secret)
	mark := estimated(s.exact())
	grades := dotted(shortOutcome(played.Outcome, len(steps)),
		phrase.If(s.found.Par > 0, fmt.Sprint("par ", s.found.Par)),
		fmt.Sprintf("accuracy %s%.0f%%", mark, 100*accuracy), "luck "+mark+percent(luck))
	if layout.Width(code)+2+layout.Width(grades) <= width {
		return []string{code + "  " + s.look.Strong.On(grades)}
	}
	return append([]string{code}, layout.Pack(strings.Split(grades, " · "), " · ", width)...)
}

// overallAdvice is the advice on the whole game. The solver's own games have none.
func (s *review) overallAdvice(width int) []string {
	if len(s.found.Advice.Rows) == 0 {
		return nil
	}
	return append([]string{""}, layout.Wrap(phrase.Costliest(*s.found), width)...)
}

func (s *review) verdict(index, width int) []string {
	if len(s.found.Advice.Rows) == 0 {
		return nil
	}
	row, l := s.found.Advice.Rows[index], s.look
	ink := map[advice.Verdict]look.Ink{
		advice.Best: l.Good, advice.Good: l.Good, advice.Weak: l.Warn, advice.Wasted: l.Bad,
	}[row.Verdict]
	verdict := ink.On(phrase.Sentence(string(row.Verdict)))
	return layout.Indent(grid.NumberWidth, wrapAfter(verdict, row.Reason, width-grid.NumberWidth))
}

// remarks says what a guess left, and what the solver would have played.
func (s *review) remarks(step solver.Step, width int) []string {
	count := func(c solver.Count) string { return estimated(c.Exact) + shortNumber(float64(c.Codes)) }
	left := s.look.Dim.On("codes ") + count(step.Before) + s.look.Dim.On(" → ") + count(step.After)
	best := s.look.Dim.On("solver ") + string(step.Best)
	if step.Best == step.Guess {
		best = s.look.Good.On("✓ solver's choice")
	}
	const leftWidth = len("codes 10000 > 1000  ")
	both := layout.Left(left, max(leftWidth, layout.Width(left)+2)) + best
	if grid.NumberWidth+layout.Width(both) <= width {
		return layout.Indent(grid.NumberWidth, []string{both})
	}
	return layout.Indent(grid.NumberWidth, []string{left, best})
}

func (s *review) bars(step solver.Step) []string {
	ink := s.look.Good
	if step.Accuracy < 0.5 {
		ink = s.look.Bad
	} else if step.Accuracy < 0.8 {
		ink = s.look.Warn
	}
	mark := layout.Left(estimated(step.Exact), 1)
	return []string{
		s.look.Dim.On("accuracy"+mark) + chart.Meter(s.look, ink, step.Accuracy, 9) +
			fmt.Sprintf("%5.0f%%", 100*step.Accuracy),
		s.look.Dim.On("luck"+mark+"    ") + chart.Balance(s.look, step.Luck, 4) + layout.Right(percent(step.Luck), 6),
	}
}

func estimated(exact bool) string { return phrase.If(!exact, "~") }

func percent(fraction float64) string {
	return grid.Signed(int(math.Round(100*max(min(fraction, 1), -1)))) + "%"
}
