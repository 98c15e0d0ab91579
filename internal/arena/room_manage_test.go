package arena

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
)

func (w *world) release(code, name string) rooms.OrderResult {
	return must(w.enter("teacher").ManageRoom(code, rooms.Order{Action: "release", Name: name}))
}

func TestPlayingOnLapsesARelease(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 3)
		ann := must(w.guest("ann").Join(code, "Ann Lee"))
		for _, move := range []func() error{func() error { return ann.Guess(wrongGuess) }, ann.Quit} {
			released := w.release(code, "Ann Lee")
			equal(w, "connected", released.Connected, true)
			w.ok(move())
			w.fails(problem.Refused, errorOf(w.guest("eve").JoinReleased(code, released.SeatCode)))
			w.ok(ann.View().Err)
		}
		ann.Close()
		equal(w, "connected after leaving", w.release(code, "Ann Lee").Connected, false)
	})
}

func TestWhoeverLosesAReleasedSeatIsToldWhy(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 3)
		session := w.guest("ann")
		ann := must(session.Join(code, "Ann Lee"))
		w.ok(ann.Guess(wrongGuess))
		heir := must(w.guest("ann2").JoinReleased(code, w.release(code, "Ann Lee").SeatCode))
		w.await(session, "the seat lost", func() bool { return ann.View().Err != nil })
		equal(w, "the view's error", ann.View().Err, errSeatTaken)
		equal(w, "a guess's error", ann.Guess(wrongGuess), errSeatTaken)
		equal(w, "rows that moved", len(heir.View().Game.Rows), 1)
	})
}

func TestAnAssignmentsHostIsNoPlayerBeforeAGuess(t *testing.T) {
	onEachStore(t, func(w *world) {
		code, teacher := w.assign(largeBoard, 3), w.enter("teacher")
		host := must(teacher.Join(code, ""))
		must(w.guest("joker").Join(code, "#1"))
		counts := func() string {
			return fmt.Sprint(must(teacher.Rooms(5))[0].Players, must(w.admin().Rooms())[0].Players,
				len(must(teacher.Results(code)).Players))
		}
		equal(w, "players", counts(), "1 1 1")
		equal(w, "who #1 is", w.release(code, "#1").Name, "#1")
		w.ok(host.Guess(wrongGuess))
		equal(w, "players with the host", counts(), "2 2 2")
	})
}

func TestANameWithoutItsAccentsIsSuggested(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 3)
		must(w.guest("jose").Join(code, "José O’Neil"))
		for _, name := range []string{"jose", "Jose O'Neil", "oneil"} {
			_, err := w.enter("teacher").ManageRoom(code, rooms.Order{Action: "remove", Name: name})
			w.fails(problem.NotFound, err)
			equal(w, err.Error(), strings.Contains(err.Error(), `did you mean "José O’Neil"`), true)
		}
	})
}
