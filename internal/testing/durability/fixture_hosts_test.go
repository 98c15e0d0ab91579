package durability

import (
	"slices"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeHostActions, checkHostActions}) }

// makeHostActions leaves a removed winner, a renamed and released seat, and a round that was cut short.
func makeHostActions(t *testing.T, run func(name, command, input string) string) {
	room := parseLines[event](t, run("hilda", "challenge mild --secret 0011 --json", ""))[0].Room
	run("leader", "join "+room, "0011\n")
	run("absent", "join "+room, "0000\n")
	run("hilda", "room "+room+" remove leader", "")
	run("hilda", "room "+room+" rename absent --name Away", "")
	run("hilda", "room "+room+" release Away", "")
	run("hilda", "race mild --digits 11", "/start\n/end\n")
}

func checkHostActions(t *testing.T, server *apptest.Server, records []record) {
	chosen := func(r record) bool { return r.Type == "round" && r.Secret == "0011" }
	if !slices.ContainsFunc(records, chosen) {
		return // format 2 had none of these
	}
	hilda := server.Connect(loginOf(t, "hilda"))
	wantContains(t, hilda.Output("results --json "+find(t, records, chosen).Room),
		`"rank":2,"name":"leader","solved":1`, `"removed":true`, `"renamed":true`)
	cut := find(t, records, func(r record) bool { return r.Type == "round" && len(r.Secret) == 11 })
	wantContains(t, hilda.Output("results "+cut.Room), "counts for nobody")
}
