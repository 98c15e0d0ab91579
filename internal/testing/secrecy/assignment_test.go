package secrecy

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// A classmate's name is the sign of a leak, since every row of results has one.
func TestAnAssignmentsResultsReachOnlyItsHostAndTheAdmins(t *testing.T) {
	s := newScene(t)
	host := s.server.Player("teacher")
	room := roomCode.FindStringSubmatch(host.Output("assignment --rounds 1 " + rules))[1]
	const name, guess = "Wilhelmina", "864299753197"
	s.server.Player("classmate").Run("join "+room+" --name "+name, guess+"\n")

	entrants := s.enterAll("entrant", "join "+room)
	for _, p := range entrants {
		s.miss(p)
		p.quit()
		s.awaitGame(p)
	}
	entrants[0].session.Send("t")
	s.await(entrants[0], "their rank", func(text string) bool { return strings.Contains(text, "You are number 1 of 4.") })

	everything := func(client *apptest.Client, watches bool) (text string) {
		for _, form := range []string{"", " --json", " --csv", " --detail", " --detail --json", " --detail --csv"} {
			result := client.Run("results "+room+form, "")
			text += result.Stdout + result.Stderr
		}
		if !watches {
			return text
		}
		for _, form := range []string{"", " --json"} {
			result := client.Run("watch "+room+form, "/quit\n")
			text += result.Stdout + result.Stderr
		}
		screen := client.Terminal("watch "+room, apptest.PTY{})
		screen.EndInput()
		return text + screen.Wait().Stdout + client.Output("mydata")
	}
	for range 2 {
		for _, client := range []*apptest.Client{host, s.admin} {
			apptest.WantContains(t, everything(client, false), name, guess)
		}
		s.settle()
		for _, p := range entrants {
			text := everything(p.client, true) + p.received()
			if apptest.WantContains(t, text, p.name, `"rank":1`); strings.Contains(text, name) || holds(text, guess) {
				t.Errorf("%s was sent a classmate's results:\n%s", p.name, text)
			}
		}
		for _, stranger := range []*apptest.Client{s.server.Player("stranger"), s.server.Guest("teacher")} {
			if text := everything(stranger, true); strings.Contains(text, name) || strings.Count(text, "are private") < 9 {
				t.Errorf("a stranger was not refused each time:\n%s", text)
			}
		}
		host.Output("room " + room + " end")
	}
}
