package durability

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeAssignment, checkAssignment}) }

func makeAssignment(t *testing.T, run func(name, command, input string) string) {
	room := parseLines[event](t, run("tutor", "assignment --pegs 8 --colors 15 --rounds 3 --json --title Übung 1", ""))[0].Room
	run("pupil", "join "+room, "/quit\n12345678\n")
}

func checkAssignment(t *testing.T, server *apptest.Server, records []record) {
	room := find(t, records, func(r record) bool {
		return r.Type == "game" && r.Kind == "assignment" && strings.HasPrefix(r.Rules, "mastermind/8/15/")
	}).Room
	wantContains(t, server.Connect(loginOf(t, "pupil")).Run("join "+room, "").Stdout, "Round 2 of 3:\nGuess 2 of 10")
	wantContains(t, server.Connect(loginOf(t, "tutor")).Output("results --detail "+room), `"Übung 1"`)
}
