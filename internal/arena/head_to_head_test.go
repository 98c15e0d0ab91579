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
