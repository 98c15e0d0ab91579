package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/internal/state/rooms"
)

func TestEverySeatOfABusyRoomIsWokenForTheLastMove(t *testing.T) {
	onEachStore(t, func(w *world) {
		const moves = 5
		host := must(w.enter("host").OpenRace(rooms.RaceOptions{Rules: mild}))
		seen := make(chan struct{})
		var watchers []*Seat
		for i := range 25 * seatsPerTurn {
			watchers = append(watchers, must(w.guest(fmt.Sprint("watcher", i)).Watch(host.room.code)))
		}
		w.ok(host.Start())
		for _, seat := range watchers {
			go func() { // it looks only when woken
				for rows := 0; rows < moves; rows = len(seat.View().Room.Players[0].Rows) {
					select {
					case <-seat.session.Changed():
					case <-w.Context().Done():
						return
					}
				}
				seen <- struct{}{}
			}()
		}
		for range moves {
			host.Acknowledge(host.View())
			w.ok(host.Guess(miss(host.secret())))
		}
		for i := range watchers {
			select {
			case <-seen:
			case <-time.After(time.Minute):
				w.Fatalf("only %d of %d seats saw the last move", i, len(watchers))
			}
		}
	})
}
