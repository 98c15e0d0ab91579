package arena

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/state/rooms"
)

func TestRoomsListsOpenRoomsAndThenOnesOwn(t *testing.T) {
	withLimits(t, Limits{RoomPlayers: 2}, func(w *world) {
		labels := map[string]string{}
		open := func(label, host string, options rooms.RaceOptions) *Seat {
			w.clock.Advance(time.Second)
			options.Rules = mastermind
			seat := must(w.enter(host).OpenRace(options))
			labels[seat.room.code] = label
			return seat
		}
		listed := func(name string, limit int) string {
			var rows []string
			for _, row := range must(w.enter(name).Rooms(limit)) {
				rows = append(rows, fmt.Sprintf("%s %s %d %t", labels[row.Code], row.Phase, row.Players, row.Mine))
			}
			return strings.Join(rows, ", ")
		}
		open("old", "ann", rooms.RaceOptions{ComputerLevel: "easy"})
		open("private", "bob", rooms.RaceOptions{})
		open("public", "bob", rooms.RaceOptions{Open: true})
		locked := open("locked", "cat", rooms.RaceOptions{Open: true})
		must(locked.session.ManageRoom(locked.room.code, rooms.Order{Action: "lock"}))
		must(w.enter("eve").Join(open("full", "dan", rooms.RaceOptions{Open: true}).room.code, ""))
		barred := open("barred", "fay", rooms.RaceOptions{Open: true})
		must(w.enter("ann").Join(barred.room.code, ""))
		w.ok(barred.manage("remove", "ann"))
		short := open("short", "ann", rooms.RaceOptions{Open: true, RoundTime: time.Minute})
		w.seesWaiting("bob fay ann")
		w.ok(short.Start())
		barred.Close()
		w.seesWaiting("bob")

		equal(w, "a stranger's", listed("zed", 50), "short playing 1 false, barred lobby 1 false, public lobby 1 false")
		equal(w, "ann's", listed("ann", 50), "public lobby 1 false, short playing 1 true, old lobby 2 true")
		w.restart()
		w.clock.Advance(time.Minute)
		equal(w, "past the deadline", listed("ann", 1), "public lobby 1 false, short finished 1 true, old lobby 2 true")
		w.clock.Advance(day)
		equal(w, "a day later", listed("ann", 50), "short finished 1 true, old expired 2 true")
	})
}

func TestHostWhoDoesNotPlayIsOfferedWhileThere(t *testing.T) {
	onEachStore(t, func(w *world) {
		host := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mastermind, Open: true, NoPlay: true}))
		w.seesWaiting("ann")
		w.clock.Advance(time.Hour)
		w.await(host.session, "a new lease",
			func() bool { return host.room.state.Load().Room.HostUntil.After(w.clock.Now()) })
		w.seesWaiting("ann")
		host.Close()
		w.seesWaiting("")
	})
}
