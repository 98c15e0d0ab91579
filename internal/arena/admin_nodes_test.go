package arena

import (
	"context"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/testing/poll"
	"codebreaker/internal/tools/problem"
)

func TestAdminCommandsReachAnotherNode(t *testing.T) {
	onEachStore(t, func(w *world) {
		if w.database.Location == "sqlite" {
			w.Skip("SQLite has one node")
		}
		far := &world{T: w.T, clock: w.clock, database: w.database}
		far.start()
		defer far.shutDown()
		soon := func(what string, done func() bool) {
			w.Helper()
			poll.Until(w, what, func() bool {
				if done() {
					return true
				}
				w.clock.Advance(10 * time.Millisecond)
				return false
			})
		}
		admin, host, alice := w.admin(), far.enter("host"), far.enter("alice")
		code := must(host.OpenChallenge(mild, "0395")).Code
		must(host.Watch(code)) // so that the far node holds the room throughout
		far.solve(must(alice.Join(code, "Ali")), 1)
		soon("the room in who", func() bool {
			return slices.ContainsFunc(must(admin.Who()),
				func(c Connection) bool { return c.Room == code && c.RoomName == "Ali" })
		})

		results := func() string { return string(must(json.Marshal(host.allResults(code)))) }
		before := results()
		equal(w, "games voided", must(admin.Void("alice", true)), 1)
		soon("the void", func() bool { return results() != before })
		must(admin.Void("alice", false))
		soon("the same results", func() bool { return results() == before })

		released := must(admin.Session.ManageRoom(code, rooms.Order{Action: "release", Name: "ali"}))
		heir := far.enter("heir")
		must(heir.JoinReleased(code, released.SeatCode))
		rows := host.allResults(code)
		equal(w, "rows after the release", len(rows), 1)
		equal(w, "the seat's account", rows[0].Account, "heir")

		before = results()
		equal(w, "seats erased", must(admin.Erase("heir")), 1)
		soon("the erasure", func() bool { return results() != before })
		equal(w, "stored", far.enter("heir").Identity().Stored, false)

		bob := far.enter("bob")
		far.playRanked(bob, 2)
		w.ok(admin.Ban("bob", time.Hour, "rude"))
		soon("the ban", func() bool { return bob.Context().Err() != nil })
		w.fails(problem.Banned, context.Cause(bob.Context()))
		w.fails(problem.Banned, errorOf(far.try(keyed("bob"))))
		w.clock.Advance(time.Hour)
		w.ok(errorOf(far.try(keyed("bob"))))
	})
}
