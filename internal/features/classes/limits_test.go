package classes_test

import (
	"fmt"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	. "codebreaker/internal/testing/arenatest" //nolint:revive // a rig for tests
	"codebreaker/internal/tools/problem"
)

func TestATeacherHasAtMost200Classes(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		busy := w.Enter("busy")
		w.OK(busy.Rename("busy"))
		w.OK(arena.CoreOf(busy).Write(func(t *transaction.Tx) error {
			for i := range 199 {
				code := fmt.Sprintf("%06d", i)
				t.AddClass(store.Class{Code: code, Title: "Old"})
				t.AddTeacher(code, t.Actor.ID)
			}
			return nil
		}))
		Must(classes.New(busy, "The last", nil))
		w.Fails(problem.Refused, ErrorOf(classes.New(busy, "One more", nil)))
		w.Fails(problem.Refused, ErrorOf(classes.AddTeacher(c.teacher, c.code, "busy")))
	})
}

func TestAClassHasAtMost1000Rooms(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		first := c.homework()
		w.OK(arena.CoreOf(c.teacher).Write(func(t *transaction.Tx) error {
			old, _ := t.Room(first)
			for i := range 998 {
				old.Code, old.EndedAt = fmt.Sprintf("%06d", i), t.Now()
				t.AddRoom(old)
			}
			return nil
		}))
		c.homework()
		options := rooms.AssignmentOptions{Rules: game.Default(game.Mastermind), Rounds: 1}
		Must(c.teacher.OpenAssignment(options))
		options.Class = c.code
		w.Fails(problem.Refused, ErrorOf(c.teacher.OpenAssignment(options)))
	})
}
