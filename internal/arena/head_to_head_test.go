package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

func TestHeadToHead(t *testing.T) {
	onEachStore(t, func(w *world) {
		const quits = -1
		// ann wins on guesses, loses on time, loses by giving up, and draws.
		for _, misses := range [][2]int{{3, 2}, {1, 1}, {9, quits}, {quits, quits}} {
			seats := [2]*Seat{}
			seats[0], seats[1] = w.duelOf("bob", w, "ann")
			for i, seat := range seats {
				if w.clock.Advance(time.Second); misses[i] == quits {
					w.ok(seat.giveUpRound())
				} else {
					w.solve(seat, misses[i])
				}
			}
		}
		unfinished, _ := w.duelOf("ann", w, "bob")
		w.solve(unfinished, 0)
		equal(w, "ann against bob", *must(w.enter("ann").Stats("bob")).HeadToHead, Record{Wins: 1, Losses: 2, Draws: 1})
		equal(w, "bob against ann", *must(w.enter("bob").Stats("ann")).HeadToHead, Record{Wins: 2, Losses: 1, Draws: 1})
		equal(w, "a stranger", *must(w.enter("eve").Stats("ann")).HeadToHead, Record{})
		equal(w, "oneself", must(w.enter("ann").Stats("ann")).HeadToHead, nil)
	})
}

func TestAHostCannotMendTheirRecord(t *testing.T) {
	onEachStore(t, func(w *world) {
		race := func() (host, ben *Seat) {
			host, ben = w.raceOfTwo() // ann, the host, has made one guess
			ben.Acknowledge(ben.View())
			return host, ben
		}
		record := func(what string, want Record) {
			equal(w, what, *must(w.enter("ann").Stats("ben")).HeadToHead, want)
			equal(w, what+", for ben", *must(w.enter("ben").Stats("ann")).HeadToHead, Record{Wins: want.Losses, Losses: want.Wins})
		}
		host, ben := race()
		w.solve(ben, 0)
		w.solve(host, 0)
		w.ok(host.manage("remove", "ben"))
		record("after removing the winner", Record{Losses: 1})

		host, _ = race()
		w.solve(host, 0)
		w.ok(host.manage("end", ""))
		record("after ending a round that ben could win", Record{Losses: 1})

		host, ben = race()
		w.solve(host, 0)
		for range mild.Limit {
			w.ok(ben.Guess(miss(ben.secret())))
			ben.Acknowledge(ben.View())
		}
		record("after ben has run out of guesses", Record{Wins: 1, Losses: 1})

		host = must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mild, Rounds: 3}))
		ben = must(w.enter("ben").Join(host.room.code, ""))
		for range 2 {
			w.ok(host.Start())
			w.solve(ben, 0)
			host.Acknowledge(host.View())
			w.ok(host.giveUpRound())
		}
		w.ok(host.Start())
		w.solve(host, 0)
		w.ok(host.manage("end", ""))
		record("after ending a race that ben led", Record{Wins: 1, Losses: 2})
	})
}

func TestAnAbandonedRoomEndsWithItsResult(t *testing.T) {
	for name, end := range map[string]func(*world){
		"in the background": (*world).sweep,
		"when stats look":   func(w *world) { must(w.enter("ben").Stats("ann")) },
	} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(w *world) {
				host := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mild, Rounds: 2}))
				code := host.room.code
				ben := must(w.enter("ben").Join(code, ""))
				w.ok(host.Start())
				w.solve(ben, 0)
				due := host.View().Room.ExpiresAt
				host.Close()
				ben.Close()
				w.clock.Advance(3 * day)
				end(w)
				w.ok(w.db.Read(func(tx *store.Tx) error {
					room, _ := tx.Room(code)
					equal(w, "the end", room.EndedAt.Sub(due), 0)
					wins, losses, draws := tx.HeadToHead(ben.player, host.player, 10)
					equal(w, "ben against ann", fmt.Sprint(wins, losses, draws), "1 0 0")
					return nil
				}))
			})
		})
	}
}

func TestVoidingAGameChangesTheStoredResult(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann, bob := w.duelOf("ann", w, "bob")
		w.solve(ann, 0)
		w.solve(bob, 1)
		for _, c := range []struct {
			voided bool
			want   Record
		}{{true, Record{Losses: 1}}, {false, Record{Wins: 1}}} {
			must(w.admin().Void("ann", c.voided))
			equal(w, fmt.Sprint("voided: ", c.voided), *must(w.enter("ann").Stats("bob")).HeadToHead, c.want)
		}
	})
}
