package tui

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/lesson"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
)

func (s *lessonScreen) View() []string {
	a := s.attempt.View()
	l := a.Lesson
	p := page{titles: []string{phrase.Lesson(l), fmt.Sprintf("Lesson %d: %s", l.Number, l.Title), l.Title}}
	p.keys = s.keys()
	if a.Turns() > 1 {
		p.corner = s.look.Strong.On(fmt.Sprintf("%d of %d", a.Turn, a.Turns()))
	}
	switch {
	case s.reading():
		p.body = func(width, height int) []string { return s.scroll.Window(s.look, s.idea(width), height) }
	case a.Exercise.Form == lesson.Guess:
		p = s.gamePage(p)
	default:
		p.body, p.note = s.exerciseBody, s.guestNote()
	}
	return s.draw(p)
}

// idea has a paragraph for each sentence, if there is space.
func (s *lessonScreen) idea(width int) []string {
	idea := s.attempt.View().Lesson.Idea
	if !s.isTall() || width < usualWidth-margins {
		return layout.Wrap(idea, width)
	}
	return paragraphs(width, strings.SplitAfter(idea, ". ")...)
}

func (s *lessonScreen) keys() []keyHint {
	a, hint := s.attempt.View(), keyHint{"h", "hint"}
	switch form := a.Exercise.Form; {
	case s.reading():
		return []keyHint{{"enter", "begin"}, backHint}
	case s.entry.noting:
		return s.entry.keys()
	case a.Done():
		return []keyHint{{"n", "next lesson"}, backHint}
	case a.Reply.Result == lesson.Missed:
		return []keyHint{{"enter", "try another"}, helpHint, backHint}
	case a.Reply.Over():
		return []keyHint{{"enter", "next"}, helpHint, backHint}
	case form == lesson.Choice:
		return []keyHint{{"↑↓", "choose"}, {"enter", "answer"}, hint, helpHint, backHint}
	case form == lesson.Number:
		return []keyHint{{"0-9", "type"}, {"enter", "answer"}, hint, helpHint, backHint}
	case form == lesson.Code:
		return []keyHint{placeHint(a.Exercise.Rules), {"enter", "answer"}, hint, helpHint, backHint}
	}
	return []keyHint{placeHint(a.Exercise.Rules), {"enter", "guess"}, hint, helpHint, {"backspace", "erase"}, backHint}
}

// response is the hint, or else the reply to the last answer, or nothing.
func (s *lessonScreen) response(width int) []string {
	a, l := s.attempt.View(), s.look
	badge := l.WarnBadge.On(" Not quite ")
	switch result := a.Reply.Result; {
	case s.hint != "":
		return wrapAfter(l.Badge.On(" Hint "), s.hint, width)
	case a.Done():
		badge = l.GoodBadge.On(" Right! Lesson done ")
	case result == lesson.Right:
		badge = l.GoodBadge.On(" Right! ")
	case result == "":
		return nil
	case a.Exercise.Form == lesson.Guess:
		return layout.Pack(strings.Fields(a.Reply.Reason), " ", width)
	case result == lesson.Wrong:
		badge = l.WarnBadge.On(" Try again ")
	}
	return wrapAfter(badge, a.Reply.Reason, width)
}

// gamePage is the guided game, on the board that the real ones have.
func (s *lessonScreen) gamePage(p page) page {
	a := s.attempt.View()
	e := a.Exercise
	parts := boardParts{entry: &s.entry, rows: e.Rows, open: !a.Reply.Over(), outcome: game.Playing}
	if last := len(e.Rows) - 1; a.Reply.Over() {
		parts.outcome = game.Lost
		if placed, _ := e.Rules.Matches(e.Rows[last].Feedback); placed == e.Rules.Length {
			parts.outcome, parts.code = game.Won, e.Rows[last].Guess
		}
	}
	if p.result = s.response(s.innerWidth(0)); len(p.result) == 0 {
		p.result = s.wrapped(e.Question)
	}
	return boardPage(s.visit, parts, p)
}

// exerciseBody keeps the end of the page in view, which is where the answer and the response are.
func (s *lessonScreen) exerciseBody(width, height int) []string {
	e := s.attempt.View().Exercise
	g := newGrid(s.look, e.Rules).Fit(width)
	label := func(text string) string { return s.look.Dim.On(layout.Left(text, grid.NumberWidth+1)) }
	var shown, answer []string
	if e.Code != "" {
		shown = []string{label("code") + g.Code(e.Code), label("guess") + g.Code(e.Guess)}
	}
	for i, row := range e.Rows {
		shown = append(shown, " "+g.Played(i, row))
	}
	for _, code := range e.Left {
		shown = append(shown, label("maybe")+g.Code(code))
	}
	switch e.Form {
	case lesson.Choice:
		answer = s.choices.lines(s.visit, 0, len(e.Choices), width)
	case lesson.Number:
		cursor := phrase.If(!s.attempt.View().Reply.Over(), "_")
		answer = []string{s.look.Accent.On("▸ ") + s.look.Strong.On(s.number+cursor)}
	default:
		row := s.entry.row
		answer = []string{s.look.Accent.On(layout.Left("▸", grid.NumberWidth+1)) + g.Editing(row, row.Code())}
	}
	blocks := [][]string{shown, wrapIn(s.look.Strong, e.Question, width), answer, s.response(width)}
	if s.ideaFits() {
		blocks = slices.Insert(blocks, 0, layout.Wrap(s.attempt.View().Lesson.Idea, width))
	}
	var lines []string
	spare := height - len(slices.Concat(blocks...)) // for gaps, which the first blocks get
	for _, block := range blocks {
		if len(lines) > 0 && len(block) > 0 && spare > 0 {
			lines, spare = append(lines, ""), spare-1
		}
		lines = append(lines, block...)
	}
	if s.scrolled {
		return s.scroll.Window(s.look, lines, height)
	}
	return s.scroll.Follow(s.look, lines, len(lines)-1, height)
}
