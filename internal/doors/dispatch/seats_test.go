package dispatch_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
)

// hardRules are those of a game that no test wins by chance.
const hardRules = " mild --digits 12 "

var roomCode = regexp.MustCompile(`(?:Room |"room":")(\w+)`)

// eachRoom runs a test with the code of a running room of each kind that has a host.
func eachRoom(t *testing.T, test func(t *testing.T, w *world, room string)) {
	for _, kind := range []string{"assignment", "challenge", "race"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			host := w.actor("host").Start(kind + hardRules + "--json")
			room := parse(t, host.Stdout.Line())[0].Room
			if kind == "race" {
				host.Send("/start\n")
				until(t, host, "start")
			}
			test(t, w, room)
		})
	}
}

func TestASecondPersonWithTheSameKeyIsRefused(t *testing.T) {
	eachRoom(t, func(t *testing.T, w *world, room string) {
		shared, join := w.actor("shared"), "join "+room+" --json"
		ben := func() (ownSeat string) {
			t.Helper()
			result := shared.Run(join+" --name Ben", "111111111111\n")
			wantEqual(t, "status", result.Status, 1)
			wantText(t, result.Stdout, `"code":"refused"`)
			wantText(t, result.Stderr, `the seat of "Ann"`)
			_, ownSeat, _ = strings.Cut(result.Stderr, "ssh -o PubkeyAuthentication=no -p 2222 -t play.example ")
			return strings.TrimSpace(ownSeat)
		}
		shared.Run(join+" --name Amn", "") // an unused seat can still be renamed
		ann := shared.Start(join + " --name Ann")
		until(t, ann, "start")
		ben()
		ann.Send(longMiss)
		until(t, ann, "feedback")
		ann.EndInput()
		ann.Wait()

		w.actor("guest").Run(ben()+" --name Ben", longMiss)
		wantText(t, entrantNames(t, w.actor("host"), room), "Ann,Ben")
		wantText(t, shared.Run(join+" --name ann", "").Stdout, `"guesses_left":9,"ranked"`)
	})
}

func TestARoomGameStaysWithTheBotOrThePersonWhoBeganIt(t *testing.T) {
	bothWays := func(t *testing.T, w *world, begin func(player *apptest.Client, mode string) (room string)) {
		for name, modes := range map[string][2]string{"person": {"", " --json"}, "bot": {" --json", ""}} {
			player := w.actor(name)
			join := "join " + begin(player, modes[0])
			other := player.Run(join+modes[1], longMiss)
			wantEqual(t, name+"'s status in the other mode", other.Status, 1)
			wantText(t, other.Stderr, "resumes only with")
			wantEqual(t, name+"'s status in the same mode", player.Run(join+modes[0], "").Status, 0)
		}
	}
	eachRoom(t, func(t *testing.T, w *world, room string) {
		bothWays(t, w, func(player *apptest.Client, mode string) string {
			player.Run("join "+room+mode, longMiss)
			return room
		})
	})
	bothWays(t, newWorld(t), func(player *apptest.Client, mode string) string {
		return roomCode.FindStringSubmatch(player.Run("duel mild --digits 6 --rival easy"+mode, "000000\n").Stdout)[1]
	})
}

func TestNoRoundOfAnAssignmentCountsMoreThanAbsence(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher, ann := w.actor("teacher"), w.actor("ann")
	room := parse(t, teacher.Output("assignment --rounds 60 --guesses 4 --due 1h --json"))[0].Room
	pupil := ann.Start("join --json " + room)
	for round := 1; round <= 60; round++ {
		until(t, pupil, "start")
		won := false
		for _, guess := range []game.Code{"1123", "4456", "2345", "6611"}[:4-round%3] {
			pupil.Send(string(guess) + "\n")
			if won = until(t, pupil, "feedback").Black == 4; won {
				break
			}
		}
		if !won && round%3 > 0 {
			pupil.Send("/quit\n")
		}
	}
	pupil.Wait()
	ben := w.actor("ben")
	ben.Run("join "+room, "1123\n")
	w.clock.Advance(time.Hour)

	rows := teacher.Output("results --detail --json "+room) + ann.Output("history --json") + ben.Output("history --json")
	for line := range strings.Lines(rows + teacher.Output("results --json "+room)) {
		var row struct {
			Outcome  game.Outcome
			Adjusted float64
		}
		must(t, json.Unmarshal([]byte(line), &row))
		if unsolved := row.Outcome != "" && row.Outcome != game.Won; row.Adjusted > 5 || unsolved && row.Adjusted != 5 {
			t.Errorf("with a limit of 4: %s", line)
		}
	}
}

func TestClosingAChannelIsNoError(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.actor("ann")
	for range 10 {
		for _, command := range []string{"mild --secret 1234", "mastermind", "mastermind --secret 1122 --json", "menu",
			"help"} {
			session := ann.Start(command)
			session.Stdout.Line()
			session.Close()
			session.Wait()
		}
		terminal := ann.Terminal("mild --secret 1234", apptest.PTY{})
		terminal.WaitFor("Master Mild")
		terminal.Close()
		terminal.Wait()
	}
	w.Stop()
	if log := w.Log.String(); strings.Contains(log, "ERROR") {
		t.Errorf("the log has an error:\n%s", log)
	}
}
