package dispatch_test

import (
	"strings"
	"testing"
)

func TestLessonsInLinesAndJSON(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	list := alice.Output("learn --list --json")
	wantText(t, list, `{"variant":"mastermind","lesson":1,"title":"Your first game","done":false}`,
		`{"variant":"mastermind","lesson":8,`, `{"variant":"mild","lesson":5,`)
	wantText(t, alice.Run("learn mild --json", "x\n/hint\n55\n").Stdout, `{"event":"lesson","variant":"mild","lesson":1,`,
		`"form":"guess"`, `"event":"invalid"`, `"event":"advice"`, `{"event":"answer","answer":"55",`, `"done":false}`)

	// 9 is never right, and 1 is right sooner or later.
	taken := alice.Run("learn 2", "9\n"+strings.Repeat("1\n", 300))
	wantText(t, taken.Stdout, "Mastermind lesson 2", "It is not 9. The guess and the code agree in place",
		"Exercise 3 of 3", "Lesson done!")
	wantText(t, taken.Stderr, "learn mastermind 3")
	wantText(t, alice.Output("learn mastermind --list --json"), `"lesson":2,"title":"Black and white pins","done":true`)
	wantText(t, alice.Run("learn mild 99", "").Stderr, "Master Mild has lessons 1 to 8")
	wantText(t, alice.Run("learn mlid", "").Stderr, "unknown game")
}
