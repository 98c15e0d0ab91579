package durability

import (
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeDeadlines, checkDeadlines}) }

// makeDeadlines has a saved zone, and an entrant on a second attempt with a deadline of her own.
func makeDeadlines(t *testing.T, run func(name, command, input string) string) {
	made := run("dora", "assignment --rounds 2 --json --title Late --zone Asia/Tokyo --save", "")
	room := parseLines[event](t, made)[0].Room
	run("rita", "join "+room, "/quit\n")
	run("dora", "room "+room+" retake rita", "")
	run("dora", "room "+room+" due 20d --name rita", "")
	run("rita", "join "+room, "/quit\n")
}

func checkDeadlines(t *testing.T, server *apptest.Server, records []record) {
	if !slices.ContainsFunc(records, func(r record) bool { return r.Type == "player" && r.Name == "dora" }) {
		return // format 2 had none
	}
	dora := server.Connect(loginOf(t, "dora"))
	room, _, _ := strings.Cut(dora.Output("rooms --json"), `"title":"Late"`)
	room = room[strings.LastIndex(room, `"room":"`)+len(`"room":"`):][:6]
	wantContains(t, dora.Output("settings --json"), `"zone":"Asia/Tokyo"`)
	wantContains(t, dora.Output("results "+room), "JST (Asia/Tokyo)", "attempt 2, due ")
	if detail := dora.Output("results --detail --json " + room); strings.Count(detail, `"outcome":"quit"`) != 2 {
		t.Errorf("want a game of each attempt, got:\n%s", detail)
	}
}
