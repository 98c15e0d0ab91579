package durability

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeModeration, checkModeration}) }

func makeModeration(t *testing.T, run func(name, command, input string) string) {
	room := parseLines[event](t, run("judge", "challenge mild --secret 0009 --json", ""))[0].Room
	run("cheat", "join "+room+" --name Kim", "0009\n")
	run("operator", "admin void cheat", "")
	_, takeSeat, _ := strings.Cut(run("operator", "room "+room+" release Kim", ""), "once: ")
	run("heir", strings.TrimSpace(takeSeat), "")
	run("judge", "room "+room+" lock", "")
	run("rude", "mild --secret 0001", "0001\n")
	run("operator", "admin rename rude polite", "")
	run("operator", "admin ban polite --for 7d --reason Späm", "")
}

func checkModeration(t *testing.T, server *apptest.Server, records []record) {
	room := find(t, records, func(r record) bool { return r.Type == "round" && r.Secret == "0009" }).Room
	judge := server.Connect(loginOf(t, "judge"))
	wantContains(t, server.Connect(loginOf(t, "rude")).Run("whoami", "").Stderr, "until 2030-02-07", "Späm")
	wantContains(t, judge.Run("name rude", "").Stderr, "is taken")
	wantContains(t, server.Connect(loginOf(t, "latecomer")).Run("join "+room, "").Stderr, "has locked")
	wantContains(t, server.Connect(loginOf(t, "operator")).Output("admin unvoid cheat"), "Restored 1 game")
	wantContains(t, judge.Output("results --json "+room), `"rank":1,"name":"Kim","solved":1`)
}
