package durability

import (
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeComputerDuels, checkComputerDuels}) }

func makeComputerDuels(_ *testing.T, run func(name, command, input string) string) {
	run("duelist", "duel --pegs 2 --colors 3 --rival perfect", "/quit\n")
	run("duelist", "race --rival easy --open", "/start\n/quit\n")
}

func checkComputerDuels(t *testing.T, server *apptest.Server, records []record) {
	duelist := server.Connect(loginOf(t, "duelist"))
	duel := find(t, records, func(r record) bool { return r.Type == "room" && r.Kind == "duel" })
	results := duelist.Output("results --json " + duel.Code)
	for _, room := range parseLines[event](t, duelist.Output("rooms --json")) {
		results += duelist.Output("results --json " + room.Room)
	}
	wantContains(t, results, `"name":"Computer (easy)"`)
	wantContains(t, results, `"rank":1,"name":"Computer (perfect)","solved":1`)
}
