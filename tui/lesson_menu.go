package tui

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/lesson"
)

func (s *home) newcomer() bool { return !s.lobby.Played && s.lessons.Done == 0 }

// firstGameChoices offers the first lesson, a guided game, to someone who has never played.
func (s *home) firstGameChoices() []choice {
	first, found := s.lessons.Next("")
	if !found || !s.newcomer() {
		return nil
	}
	return []choice{{"n", "New here?", "a guided first game", "Learn the rules as you play. It takes a few minutes.",
		func() (screen, error) { return openLesson(s.visit, s, first) }}}
}

func (s *home) nextLessonChoices() []choice {
	next, found := s.lessons.Next("")
	if !found || s.newcomer() {
		return nil
	}
	return []choice{{"n", "Next lesson", next.Title, phrase.Lesson(next) + ".",
		func() (screen, error) { return openLesson(s.visit, s, next) }}}
}

func (s *home) lessonsChoice() choice {
	return choice{"l", "Learn", "short lessons", "From your first game to strong play, one idea at a time.",
		leadsTo(func() *menu { return newLessons(s.visit, s, "") })}
}

// openLearn opens what the command asks for. Behind a lesson is the list of them.
func openLearn(v *visit, back screen, r *command.Request) (screen, error) {
	all := newLessons(v, back, r.Rules.Variant)
	if r.Lesson > 0 {
		return resumeLesson(v, all, lesson.All(r.Rules.Variant)[r.Lesson-1], r.Bookmark)
	}
	progress, err := lessons.OwnProgress(v.session)
	if next, found := progress.Next(r.Rules.Variant); found && !r.List && err == nil {
		return openLesson(v, all, next)
	}
	return all, err
}

// newLessons is the menu of all lessons. It selects the next one in a game, or with "" in any, whenever that changes.
func newLessons(v *visit, back screen, variant game.Variant) *menu {
	m, done := &menu{visit: v, back: back, title: "Lessons", at: "learn --list"}, -1
	m.load = func() (choices []choice, err error) {
		progress, err := lessons.OwnProgress(v.session)
		if err != nil {
			return nil, err
		}
		entries := progress.Lessons
		for _, e := range entries {
			mark := " "
			if e.Done {
				mark = "✓"
			}
			choices = append(choices, choice{
				label: fmt.Sprintf("%s %2d %s", mark, e.Number, e.Title),
				// The first lesson names the game for those under it, whose titles leave no room on a phone.
				detail: phrase.If(e.Number == 1, e.Variant.Title()),
				about:  phrase.Lesson(e.Lesson) + "." + phrase.If(e.Done, " You have done it."),
				open:   func() (screen, error) { return openLesson(v, m, e.Lesson) },
			})
		}
		if next, found := progress.Next(variant); found && progress.Done != done {
			m.list.choices, m.list.selected = choices, slices.IndexFunc(entries, func(e lessons.Entry) bool {
				return e.Variant == next.Variant && e.Number == next.Number
			})
		}
		done = progress.Done
		return choices, nil
	}
	return m
}
