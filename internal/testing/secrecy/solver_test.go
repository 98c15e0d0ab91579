package secrecy

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// solverSpeaks matches what any front end says with the solver's help.
var solverSpeaks = regexp.MustCompile(`Hint:|Coach:|Still possible|\d codes? left|Par is|"(remaining|codes|probe|par|hinted|ruled_out_by)"`)

// askTheSolver uses every key or command that calls on it, after two guesses of
// which the first rules out the second. It returns once all have been answered.
func (s *scene) askTheSolver(p *person, guess, another string) {
	p.guess(guess)
	p.guess(another)
	asks := []string{"/hint\n", "/codes\n"}
	if p.terminal != nil {
		asks = []string{"h", "l"}
	}
	for i, answer := range []string{`have no hints|Hint:|"hint"`, `do not list|Still possible|are listed|"codes"`} {
		p.session.Send(asks[i])
		s.await(p, answer, regexp.MustCompile(answer).MatchString)
	}
}

func TestTheSolverReachesOnlyPracticeGames(t *testing.T) {
	const board = "mild --digits 12"
	s := newScene(t)
	var opened struct{ Room string }
	if err := json.Unmarshal([]byte(s.server.Player("setter").Output("challenge --json "+board)), &opened); err != nil {
		t.Fatal(err)
	}
	for role, command := range map[string]string{
		"ranked": board + " --random", "daily": "daily mastermind", "entrant": "join " + opened.Room, "practice": board + " --random --practice",
	} {
		for _, p := range s.enterAll(role, command) {
			guesses := []string{"000000000000", "999999999999"}
			if role == "daily" {
				guesses = s.dailyMisses()
			}
			s.askTheSolver(p, guesses[0], guesses[1])
			if said := solverSpeaks.FindString(ansi.Strip(p.received())); (said != "") != (role == "practice") {
				t.Errorf("%s was told %q by the solver", p.name, said)
			}
		}
	}
}

// dailyMisses returns guesses that do not win today's Mastermind, whose secret a
// player who gives up is shown.
func (s *scene) dailyMisses() (misses []string) {
	scout := s.server.Player("scout")
	scout.Run("daily mastermind", "1111\n/quit\n")
	review := scout.Output("review")
	for _, guess := range []string{"1111", "2222", "3333"} {
		if !strings.Contains(review, "was "+strings.Join(strings.Split(guess, ""), " ")) {
			misses = append(misses, guess)
		}
	}
	return misses
}

func TestPlayingOnOpensNoHiddenSecret(t *testing.T) {
	const secret = "031415926535"
	s := newScene(t)
	var opened struct{ Room string }
	if err := json.Unmarshal([]byte(s.server.Player("setter").Output("challenge "+rules+" --json --secret "+secret)), &opened); err != nil {
		t.Fatal(err)
	}
	alice := s.server.Player("alice")
	for command, input := range map[string]string{"join " + opened.Room: "864200753197\n/quit\n", rules + " --random": "864200753197\n"} {
		id := regexp.MustCompile(`"game":"(\w+)"`).FindStringSubmatch(alice.Run(command+" --json", input).Stdout)[1]
		for _, form := range []string{"", " --json"} {
			result := alice.Run("resume "+id+" --from 1"+form, "/hint\n/quit\n")
			if result.Status != 1 || !strings.Contains(result.Stderr, "cannot be reviewed yet") || holds(result.Stdout+result.Stderr, secret) {
				t.Errorf("playing on after %s: %+v", command, result)
			}
		}
	}
}
