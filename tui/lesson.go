package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/features/lessons"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/lesson"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/scroll"
)

// lessonScreen goes through one lesson: its idea, and then each exercise.
type lessonScreen struct {
	*visit
	back    screen
	attempt *lessons.Attempt

	begun bool   // the player has gone on from the idea
	hint  string // shown in place of the last reply

	// One of these holds the answer, by the exercise's form.
	entry   entry
	number  string
	choices list

	scroll   scroll.Position
	scrolled bool // the player has moved the view off the page's end
}

func openLesson(v *visit, back screen, l lesson.Lesson) (screen, error) {
	return resumeLesson(v, back, l, "")
}

func resumeLesson(v *visit, back screen, l lesson.Lesson, bookmark string) (screen, error) {
	attempt, err := lessons.Resume(v.session, l, bookmark)
	if err != nil {
		return nil, err
	}
	s := &lessonScreen{visit: v, back: back, attempt: attempt, begun: attempt.View().Begun()}
	s.clearAnswer()
	return s, nil
}

// ideaFits reports whether the idea can stay above the exercise.
func (s *lessonScreen) ideaFits() bool {
	return s.width >= usualWidth && s.height >= usualHeight && s.attempt.View().Exercise.Form != lesson.Guess
}

// reading reports whether the idea has the page to itself.
func (s *lessonScreen) reading() bool { return !s.begun && !s.ideaFits() }

func (s *lessonScreen) clearAnswer() {
	e := s.attempt.View().Exercise
	s.entry, s.number, s.choices, s.hint = newEntry(e.Rules), "", list{}, ""
	for i, code := range e.Choices {
		s.choices.choices = append(s.choices.choices, choice{
			key: lesson.Letter(i), label: e.Rules.FormatCode(code),
			open: func() (screen, error) { s.answer(string(code)); return nil, nil },
		})
	}
}

func (s *lessonScreen) Press(key tea.KeyPressMsg) (screen, error) {
	a, name := s.attempt.View(), keys.Name(key)
	paging := name == "pgup" || name == "pgdown"
	s.scrolled = paging
	switch {
	case s.entry.noting || s.entry.confirming != noRequest:
		s.pressOnBoard(key)
	case name == "q":
		return nil, errQuit
	case name == "esc":
		return s.back, nil
	case name == "?":
		return s.help(), nil
	case s.reading() && name == "enter":
		s.begun, s.scroll = true, scroll.Position{}
	case s.reading():
		if !s.scroll.Press(name) {
			s.ignore(key, "Enter begins.")
		}
	case paging && a.Exercise.Form == lesson.Guess:
		s.entry.scroll(name)
	case paging:
		s.scroll.Press(name)
	case a.Reply.Over() && name != "enter" && name != "n":
		s.ignore(key, "Enter goes on.")
	case a.Done():
		return s.openNext()
	case a.Reply.Over():
		s.showArenaError(s.attempt.Next())
		s.clearAnswer()
	case name == "h":
		s.hint = a.Hint()
	default:
		return s.typeAnswer(key)
	}
	return s, nil
}

func (s *lessonScreen) typeAnswer(key tea.KeyPressMsg) (screen, error) {
	switch s.attempt.View().Exercise.Form {
	case lesson.Guess:
		s.pressOnBoard(key)
	case lesson.Choice:
		return s.choices.press(s.visit, s, key)
	case lesson.Number:
		s.typeNumber(key)
	case lesson.Code:
		s.typeCode(key)
	}
	return s, nil
}

func (s *lessonScreen) pressOnBoard(key tea.KeyPressMsg) {
	switch s.entry.press(s.visit, key, s.attempt.View().Exercise.Rows) {
	case wantsGuess:
		s.answer(string(s.entry.row.Code()))
		s.entry.afterMove(s.visit, nil)
	case wantsList:
		s.warn("Press h for a code that fits.")
	}
}

func (s *lessonScreen) typeCode(key tea.KeyPressMsg) {
	if keys.Name(key) == "enter" {
		code, err := s.entry.row.Submit()
		if s.showInputError(err); err == nil {
			s.answer(string(code))
			s.entry.row.Offer(code)
		}
	} else if used, err := edit(s.entry.row, key); used {
		s.showInputError(err)
	} else {
		s.ignore(key, "Type "+placeHint(s.entry.rules).key+", then Enter.")
	}
}

func (s *lessonScreen) typeNumber(key tea.KeyPressMsg) {
	const mostDigits = 2
	switch name := keys.Name(key); {
	case name == "enter":
		s.answer(s.number)
	case name == "backspace" || name == "delete":
		s.number = s.number[:max(len(s.number)-1, 0)]
	case len(name) == 1 && name >= "0" && name <= "9":
		s.number = s.number[max(len(s.number)-mostDigits+1, 0):] + name
	default:
		s.ignore(key, "Type a number, then Enter.")
	}
}

func (s *lessonScreen) answer(text string) {
	s.hint, s.begun = "", true
	s.showArenaError(s.attempt.Answer(text))
}

func (s *lessonScreen) openNext() (screen, error) {
	progress, err := lessons.OwnProgress(s.session)
	if err != nil {
		return nil, err
	}
	if next, found := progress.After(s.attempt.View().Lesson); found {
		return openLesson(s.visit, s.back, next)
	}
	s.say(phrase.AllLessonsDone)
	return s.back, nil
}

func (s *lessonScreen) help() screen {
	l := s.attempt.View().Lesson
	return &pager{visit: s.visit, back: s, title: l.Title, text: func(width int) []string {
		return slices.Concat(paragraphs(width, l.Idea), []string{""}, gameHelp(s.visit, l.Variant, width))
	}}
}
