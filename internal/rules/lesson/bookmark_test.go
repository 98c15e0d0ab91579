package lesson

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"codebreaker/game"
)

func TestABookmarkComesBackToTheSameExercise(t *testing.T) {
	state := func(a *Attempt) string {
		e := a.Exercise
		return fmt.Sprint(a.Turn, a.Reply, a.wrong, e.Question, e.Rows, e.Choices, e.answer)
	}
	for _, variant := range game.Variants() {
		for _, l := range All(variant) {
			a := Begin(l, rand.NewPCG(1, 2))
			for _, answer := range []func() string{
				func() string { return a.Exercise.answer }, func() string { return "1" },
				func() string { return string(a.Exercise.Rules.Random(rand.New(a.source))) },
			} {
				if a.Reply.Over() {
					a.Next()
				}
				_ = a.Answer(answer()) // refused ones must not count either
				if again := Resume(l, rand.NewPCG(3, 4), a.Bookmark()); state(again) != state(a) {
					t.Errorf("%s %d: got %s, want %s", variant, l.Number, state(again), state(a))
				}
			}
			if a := Resume(l, rand.NewPCG(1, 2), "99 1"); a.Begun() {
				t.Errorf("%s %d began at turn %d", variant, l.Number, a.Turn)
			}
		}
	}
}
