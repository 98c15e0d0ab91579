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

func TestHeadToHeadCountsOnlyDuelsThatArePlayedOut(t *testing.T) {
	onEachStore(t, func(w *world) {
		host, ben := w.raceOfTwo()
		w.solve(host, 0)
		w.solve(ben, 3)
		ann, _ := w.duelOf("ann", w, "ben")
		w.solve(ann, 0)
		must(w.admin().Session.ManageRoom(ann.room.code, rooms.Order{Action: "end"}))
		equal(w, "ann against ben", *must(w.enter("ann").Stats("ben")).HeadToHead, Record{})
	})
}

func TestAnAbandonedRoomEndsWithItsResult(t *testing.T) {
	for name, end := range map[string]func(*world){
		"in the background": (*world).sweep,
		"when stats look":   func(w *world) { must(w.enter("ben").Stats("ann")) },
	} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(w *world) {
				ann, ben := w.duelOf("ann", w, "ben")
				code := ann.room.code
				w.solve(ben, 0)
				ann.Close()
				ben.Close()
				due := must(w.enter("ben").Results(code)).Deadline
				w.clock.Advance(3 * day)
				end(w)
				w.ok(w.db.Read(func(tx *store.Tx) error {
					room, _ := tx.Room(code)
					equal(w, "the end", room.EndedAt.Sub(due), 0)
					wins, losses, draws := tx.HeadToHead(ben.player, ann.player, 10)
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
