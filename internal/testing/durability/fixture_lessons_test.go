package durability

import (
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeLessons, checkLessons}) }

// makeLessons answers 1 until it has been right three times. Each miss brings another exercise.
func makeLessons(t *testing.T, run func(name, command, input string) string) {
	wantContains(t, run("petra", "learn mastermind 2 --json", strings.Repeat("1\n", 300)), `"done":true`)
}

func checkLessons(t *testing.T, server *apptest.Server, records []record) {
	if slices.ContainsFunc(records, func(r record) bool { return r.Type == "lesson" }) {
		wantContains(t, server.Connect(loginOf(t, "petra")).Output("learn --list --json"),
			`"lesson":2,"title":"Black and white pins","done":true`)
	}
}
