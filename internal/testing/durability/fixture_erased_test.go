package durability

import (
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeErasedEntrant, checkErasedEntrant}) }

func makeErasedEntrant(t *testing.T, run func(name, command, input string) string) {
	room := parseLines[event](t, run("frank", "challenge mild --secret 0008 --json", ""))[0].Room
	run("grace", "join "+room, "0008\n")
	run("grace", "forget --yes", "")
}

func checkErasedEntrant(t *testing.T, server *apptest.Server, records []record) {
	room := find(t, records, func(r record) bool { return r.Type == "round" && r.Secret == "0008" }).Room
	grace := server.Connect(loginOf(t, "grace"))
	wantContains(t, grace.Run("join "+room, "0008\n").Stderr, "has had its one try")
	wantContains(t, grace.Output("results --json "+room), `"rank":1,"name":"","solved":1,"guesses":1`)
}
