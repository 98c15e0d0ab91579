package dispatch_test

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestATeacherOpensAndFindsTwoHundredRooms(t *testing.T) {
	// Loopback has no allowance for new rooms, so the teacher comes through a proxy.
	w := newWorld(t, "--trusted-proxies", "127.0.0.1")
	for most, key := range map[int]*apptest.Key{200: apptest.NewKey(), 10: nil} {
		host, as := w.Connect(apptest.Login{User: "teacher", Key: key, From: "192.0.2.7"}), ""
		for i := range most {
			result := host.Run(fmt.Sprint("assignment --title Week ", i, as), "")
			if result.Status != 0 {
				t.Fatalf("room %d of %d: %s", i+1, most, result.Stderr)
			}
			if _, code, found := strings.Cut(result.Stderr, "sign-in code is "); found {
				as = " --as " + strings.Fields(code)[0]
			}
		}
		wantText(t, host.Run("race"+as, "").Stderr, fmt.Sprintf("you have %d rooms open", most))
		if listed := strings.Count(host.Output("rooms"+as), "Week"); listed != most {
			t.Errorf("rooms lists %d of %d", listed, most)
		}
		if key != nil {
			screen := host.Terminal("rooms", apptest.PTY{})
			screen.WaitFor("Week")
			screen.WaitFor("due Mar 21")
		}
	}
}

func TestRoomsShowTitlesAndDueDatesAndNoDuelsWithTheComputer(t *testing.T) {
	w := newWorld(t)
	ann := w.actor("ann")
	ann.Output("assignment --title Week 3 --due 2030-03-20")
	for range 3 {
		ann.Run("duel --rival easy", "")
	}
	for command, client := range map[string]*apptest.Client{"rooms": ann, "rooms --limit 1": ann,
		"admin rooms": w.actor("admin")} {
		text, json := client.Output(command), client.Output(command+" --json")
		wantText(t, text, "assignment: Week 3", "Wed 2030-03-20 23:59 UTC")
		wantText(t, json, `"title":"Week 3"`, `"due":"2030-03-21T00:00:00Z"`)
		if strings.Contains(text+json, "duel") {
			t.Errorf("%s lists a duel with the computer:\n%s%s", command, text, json)
		}
	}
	screen := ann.Terminal("rooms", apptest.PTY{Width: 40, Height: 15})
	screen.WaitFor("Week 3")
	screen.WaitFor("due Mar 20")
}
