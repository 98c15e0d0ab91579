package arena

import (
	"testing"
	"time"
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

		host = must(w.enter("ann").OpenRace(RaceOptions{Rules: mild, Rounds: 3}))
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
