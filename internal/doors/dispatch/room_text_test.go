package dispatch_test

import (
	"strings"
	"testing"
	"time"
)

func wantNoText(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestAnErasedEntrantIsShownWithoutAName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "--secret 0395")
	w.actor("ann").Run("join "+room, "0395\n")
	lines, bot := w.actor("fan").Start("watch "+room), w.actor("fan").Start("watch --json "+room)
	lines.Stdout.WaitFor("ann solved it")
	until(t, bot, "rival_end")
	w.actor("ann").Output("forget --yes")
	w.actor("host").Run("join "+room, "/end\n")

	wantText(t, lines.Wait().Stdout, "1  (erased)")
	wantNoText(t, lines.Wait().Stdout, "has joined", "is out of the room")
	wantText(t, bot.Wait().Stdout, `"standings":[{"rank":1,"name":"","solved":1`)
	wantNoText(t, bot.Wait().Stdout, `"joined"`, `"removed"`)
	wantText(t, w.actor("fan").Output("results "+room), "1  (erased)")
	wantText(t, w.actor("fan").Output("watch "+room), "Players: (erased)\n", "(erased), guess 1:", "(erased) solved it")
}

func TestOnlyAnAccountsOwnNameIsMarked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "")
	w.actor("ann").Run("join "+room, "")
	lines, bot := w.actor("fan").Start("watch "+room), w.actor("fan").Start("watch --json "+room)
	lines.Stderr.WaitFor("Signed in under their own name: ann\n")
	wantText(t, bot.Stdout.Line(), `"players":[{"seat":1,"name":"ann","own_name":true}]`)
	w.actor("mallory").Run("join "+room+" --name carol", "")
	w.actor("bob").Run("join "+room, "")
	lines.Stderr.WaitFor("Signed in under their own name: bob\n")
	wantNoText(t, lines.Stderr.String(), "carol")
	bot.Stdout.WaitFor(`{"event":"joined","seat":2,"name":"carol"}`)
	bot.Stdout.WaitFor(`{"event":"joined","seat":3,"name":"bob","own_name":true}`)

	wantText(t, w.actor("fan").Run("results "+room, "").Stderr, "own name: ann, bob\n")
	wantText(t, w.actor("fan").Output("results --json "+room), `"seat":1,"own_name":true,`, `"seat":2,"adjusted"`)
	wantText(t, w.actor("bob").Run("join "+room, "").Stderr, "own name: ann, bob\n")
	wantNoText(t, w.actor("ann").Run("duel --rival easy", "/quit\n").Stderr, "own name")
}

func TestAHostIsNotToldOfLeavingTheirOwnChallenge(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, option := range []string{"", " --json"} {
		result := w.actor("host").Run("join "+w.challenge(t, "host", "")+option, "/end\n")
		wantEqual(t, "status", result.Status, 0)
		wantNoText(t, result.Stdout+result.Stderr, "out of the room", `"removed"`)
	}
}

func TestStatsOwnsUpToGamesThatItLeavesOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.actor("ann")
	ann.Run("mild --random --digits 12 --guesses 1", longMiss)
	w.actor("admin").Output("admin void ann")
	wantText(t, ann.Output("stats"), "ann has finished 1 game that the operator voided.")
	ann.Run("join "+w.challenge(t, "host", "--secret 0395"), "0395\n")
	wantText(t, ann.Output("stats"), "ann has finished 1 game in rooms and 1 game that")
}

func TestAScriptPlaysTheLastRoundThoughItIsLate(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	host := w.actor("host").Start(tinyRace)
	room := until(t, host, "room").Room
	host.Send("/start\n")
	until(t, host, "start")
	w.clock.Advance(time.Second)
	late := w.actor("late").Start("join " + room)
	late.Send(longMiss)
	late.EndInput()
	wantEqual(t, "the rival", until(t, host, "rival_end").Name, "late")
	host.Send(longMiss)
	wantText(t, late.Wait().Stdout, "with 4m 59s left", "Wrong - Game over!")
}
