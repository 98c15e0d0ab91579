package secrecy

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// Adjusted guesses tell how many codes a player's rows had left.
var adjusted = regexp.MustCompile(`"adjusted":\d|luck taken out[^:\n]*: \d|(race|challenge)( bot)?(, [a-z ]+)? +Master Mild.* \d+\.\d\d\n`)

// A board small enough to have its luck taken out.
const smallRules = "mild --digits 4 --tries 5"

// toldAdjusted reports whether p's session, and each form of history, has shown a value.
func toldAdjusted(p *person) (inSession bool, inHistory int) {
	for _, form := range []string{"", " --skill", " --json"} {
		if result := p.client.Run("history"+form, ""); adjusted.MatchString(result.Stdout + result.Stderr) {
			inHistory++
		}
	}
	return adjusted.MatchString(ansi.Strip(p.received())) || p.terminal != nil && adjusted.MatchString(p.terminal.Text()), inHistory
}

func (s *scene) checkNoAdjusted(people []*person, room string) {
	s.Helper()
	s.settle()
	for _, p := range people {
		s.pry(p, room, nil)
		if inSession, inHistory := toldAdjusted(p); inSession || inHistory > 0 || adjusted.MatchString(p.reports) {
			s.Errorf("%s was shown adjusted guesses early:\n%s\n%s", p.name, ansi.Strip(p.received()), p.reports)
		}
	}
}

func wrongFor(secret string) string {
	if secret == "1111" {
		return "2222"
	}
	return "1111"
}

func TestARaceKeepsAdjustedUntilTheRoundIsOver(t *testing.T) {
	s := newScene(t)
	host := s.enter("host", "line", "race "+smallRules+" --time 1h")
	s.await(host, "the code", roomCode.MatchString)
	room := roomCode.FindStringSubmatch(host.received())[1]
	winners, quitters := s.enterAll("winner", "join "+room), s.enterAll("quitter", "join "+room)
	host.session.Send("\r")
	secret := s.secretOf(room)
	s.settle()
	for i := range frontEnds {
		winners[i].guess(secret)
		quitters[i].guess(wrongFor(secret))
		quitters[i].quit()
		s.awaitGame(winners[i])
		s.awaitGame(quitters[i])
	}
	s.checkNoAdjusted(s.people, room)

	host.guess(secret)
	s.await(host, "its adjusted guesses", adjusted.MatchString)
	for _, p := range s.people {
		if _, inHistory := toldAdjusted(p); inHistory != 3 {
			t.Errorf("after the round, %d forms of %s's history have the value", inHistory, p.name)
		}
	}
}

func TestAChallengeKeepsAdjustedFromThoseWhoQuit(t *testing.T) {
	s := newScene(t)
	var opened struct{ Room string }
	if err := json.Unmarshal([]byte(s.server.Player("setter").Output("challenge "+smallRules+" --json --secret 0395")), &opened); err != nil {
		t.Fatal(err)
	}
	quitters := s.enterAll("quitter", "join "+opened.Room)
	for _, p := range quitters {
		p.guess("1111")
		p.quit()
		s.awaitGame(p)
	}
	s.checkNoAdjusted(quitters, opened.Room)

	for _, p := range s.enterAll("winner", "join "+opened.Room) {
		p.guess("0395")
		s.await(p, "its adjusted guesses", func(text string) bool { return adjusted.MatchString(ansi.Strip(text)) })
	}
}
