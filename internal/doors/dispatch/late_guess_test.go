package dispatch_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

// twoRounds opens a race. Its timeOut ends the first round, and starts the second at once.
func twoRounds(t *testing.T) (w *world, room string, start, timeOut func()) {
	t.Parallel()
	w = newWorld(t)
	host := w.actor("host").Start("race" + hardRules + "--rounds 2 --time 1m --no-play --json")
	start = func() {
		host.Send("/start\n")
		until(t, host, "round")
	}
	return w, until(t, host, "room").Room, start, func() {
		w.clock.Advance(time.Minute)
		until(t, host, "round_end")
		start()
	}
}

func TestALateGuessCostsNothingInTheNextRound(t *testing.T) {
	w, room, start, timeOut := twoRounds(t)
	bot, person := w.actor("bot").Start("join --json "+room), w.actor("person").Start("join "+room)
	until(t, bot, "room")
	person.Stdout.Next("Waiting")
	start()
	until(t, bot, "start")
	person.Stdout.Next("(10):")
	bot.Send("000000")
	person.Send("/qu")
	timeOut()

	until(t, bot, "start")
	bot.Send("000000\n" + `{"guess":"111111111111","round":1}` + "\n" + `{"guess":"222222222222","round":2}` + "\n")
	wantEqual(t, "the first guess that counts", until(t, bot, "feedback").Guess, "222222222222")
	wantEqual(t, "refusals", strings.Count(bot.Stdout.String(), `"guesses_left":10,"code":"refused"`), 2)

	person.Stdout.Next("(10):")
	person.Send("it\n" + longMiss)
	person.Stdout.Next("(9):")
	person.Stderr.WaitFor("sent before round 2 began")
}

func TestKeysForARoundThatTimedOutStayOutOfTheNext(t *testing.T) {
	w, room, start, timeOut := twoRounds(t)
	screen := w.actor("ann").Terminal("join "+room, apptest.PTY{})
	screen.WaitFor("Waiting")
	start()
	screen.WaitFor("Round 1 has begun")
	timeOut()
	screen.Send("000000000000\r")
	screen.WaitFor("Round 2 has begun")
	screen.Send("\x03")
	screen.Wait()
	wantText(t, w.actor("ann").Run("join "+room, "").Stdout, "(10):")
}

func TestAGuessSentAheadDoesNotSpillIntoAnAssignmentsNextRound(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := parse(t, w.actor("host").Output("assignment"+hardRules+"--guesses 1 --json"))[0].Room
	bot := w.actor("bot").Start("join --json " + room)
	until(t, bot, "start")
	bot.Send(longMiss + longMiss)
	wantEqual(t, "the second guess", until(t, bot, "invalid").Code, "refused")
	wantEqual(t, "guesses played", strings.Count(bot.Stdout.String(), `"event":"feedback"`), 1)

	file := w.actor("file").Run("join --json "+room, longMiss+longMiss)
	wantEqual(t, "guesses played from a file", strings.Count(file.Stdout, `"event":"feedback"`), 2)
}
