// Package lessons takes a player through the lessons, and keeps which are done.
// Package lesson has their words and makes their exercises.
package lessons

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Entry is a lesson, and whether the player has finished it.
type Entry struct {
	lesson.Lesson
	Done bool
}

// Progress is how far a player has come.
type Progress struct {
	Lessons []Entry // of every game, in order
	Done    int

	latest game.Variant // of the lesson that was finished last
}

// OwnProgress reads how far the session's player has come.
func OwnProgress(s *arena.Session) (p Progress, err error) {
	var done []store.DoneLesson
	err = arena.CoreOf(s).Read(func(tx *store.Tx, player int64) error {
		done = tx.DoneLessons(player)
		return nil
	})
	if p.Done = len(done); p.Done > 0 {
		p.latest = done[0].Variant
	}
	for _, variant := range game.Variants() {
		for _, l := range lesson.All(variant) {
			p.Lessons = append(p.Lessons, Entry{l, slices.ContainsFunc(done, func(d store.DoneLesson) bool {
				return d.Variant == variant && d.Topic == string(l.Topic)
			})})
		}
	}
	return p, err
}

// Of lists one game's lessons, or with "" those of every game.
func (p Progress) Of(variant game.Variant) []Entry {
	ofAnother := func(e Entry) bool { return variant != "" && e.Variant != variant }
	return slices.DeleteFunc(slices.Clone(p.Lessons), ofAnother)
}

// Next returns a game's first lesson that is not done. With "" it looks in
// every game, first in the one that the player was learning last.
func (p Progress) Next(variant game.Variant) (next lesson.Lesson, found bool) {
	return firstToDo(p.Of(cmp.Or(variant, p.latest)), p.Of(variant))
}

// After returns the lesson to take after one: the next of its game that is not done, or else Next.
func (p Progress) After(l lesson.Lesson) (next lesson.Lesson, found bool) {
	return firstToDo(p.Of(l.Variant)[l.Number:], p.Of(p.latest), p.Lessons)
}

func firstToDo(lists ...[]Entry) (next lesson.Lesson, found bool) {
	for _, e := range slices.Concat(lists...) {
		if !e.Done {
			return e.Lesson, true
		}
	}
	return next, false
}

// Attempt is a session's way through one lesson. Only its end is stored.
type Attempt struct {
	attempt *lesson.Attempt
	core    arena.Core
}

// Resume takes up a lesson at an attempt's bookmark, or with "" at its first exercise.
func Resume(s *arena.Session, l lesson.Lesson, bookmark string) (*Attempt, error) {
	a := &Attempt{core: arena.CoreOf(s)}
	return a, a.core.Compute(true, func(context.Context) {
		a.attempt = lesson.Resume(l, rand.NewPCG(rand.Uint64(), rand.Uint64()), bookmark)
	})
}

// View is the attempt as it stands.
func (a *Attempt) View() *lesson.Attempt { return a.attempt }

// Next goes on to another exercise, once this one is over.
func (a *Attempt) Next() error {
	return a.core.Compute(true, func(context.Context) { a.attempt.Next() })
}

// Answer judges what was typed. If the lesson's end cannot be stored, the answer
// does not count, and can be given again.
func (a *Attempt) Answer(text string) error {
	after := *a.attempt
	err := after.Answer(text)
	if err == nil && after.Done() {
		err = a.core.Write(func(t *transaction.Tx) error {
			if err := a.core.Enroll(t); err != nil {
				return err
			}
			t.FinishLesson(t.Actor.ID, after.Lesson.Variant, string(after.Lesson.Topic))
			return nil
		})
	}
	if err == nil {
		*a.attempt = after
	}
	return err
}
