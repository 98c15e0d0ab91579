package arena

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// A copy that has followed every change must equal one that is read afresh, also
// when changes come together, or leave no stamp.
func TestFollowedRoomEqualsAFreshReading(t *testing.T) {
	onEachStore(t, func(w *world) {
		host := must(w.enter("host").OpenRace(rooms.RaceOptions{Rules: mastermind, Rounds: 20, NoPlay: true}))
		code, random := host.room.code, rand.New(rand.NewPCG(1, 2))
		read := func(last *rooms.State) (next *rooms.State) {
			w.ok(w.db.Read(func(tx *store.Tx) error {
				next = rooms.Read(tx, code, w.store.Node(), last)
				return nil
			}))
			return next
		}
		var seats []*Seat
		slow := read(nil)
		for step := range 120 {
			if step < 3 || random.IntN(6) == 0 {
				seats = append(seats, must(w.enter(fmt.Sprint("p", step)).Join(code, "")))
			}
			seat := seats[random.IntN(len(seats))]
			seat.Acknowledge(seat.View())
			switch random.IntN(14) { // some of these are refused, which is as good a test
			case 0:
				seat.Close()
			case 1:
				w.ok(seat.session.Forget())
			case 2, 3:
				_ = host.Start()
			case 4:
				w.ok(w.db.Write(func(t *transaction.Tx) error {
					w.writer.ApplyDue(t, code)
					if e, found := t.Entrant(code, seat.player); found && e.Name != "" {
						e.Name = fmt.Sprint("renamed ", step)
						t.PutEntrant(e)
						w.writer.RecountSeats(t, code)
					}
					return nil
				}))
			case 5, 6, 7:
				_ = seat.Guess(miss(seat.secret()))
			default:
				_ = seat.Guess(string(seat.secret()))
			}
			fresh, copies := read(nil), []*rooms.State{host.room.state.Load()}
			if step%5 == 0 {
				slow = read(slow)
				copies = append(copies, slow)
			}
			for _, followed := range copies {
				got, want := followed.View(0, fresh.Round.Number, false).Players, fresh.View(0, fresh.Round.Number,
					false).Players
				if !reflect.DeepEqual(got, want) {
					w.Fatalf("step %d: got %+v, want %+v", step, got, want)
				}
			}
		}
	})
}

func TestOthersSeeWhoIsSeated(t *testing.T) {
	onEachStore(t, func(w *world) {
		host := must(w.enter("host").OpenRace(rooms.RaceOptions{Rules: mastermind, NoPlay: true}))
		code := host.room.code
		seated := func() bool { return host.View().Room.Players[0].Seated }
		first := must(w.enter("ann").Join(code, ""))
		second := must(w.enter("ann").Join(code, ""))
		first.Close()
		equal(w, "seated, after a seat that was taken over has closed", seated(), true)
		second.Close()
		w.await(host.session, "an empty seat", func() bool { return !seated() })

		must(w.enter("ann").Join(code, ""))
		w.restart()
		equal(w, "seated on a node that has stopped", must(w.enter("host").Results(code)).Players[0].Seated, false)
	})
}
