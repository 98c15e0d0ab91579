package arena

import (
	"context"
	"fmt"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
)

func TestSayKickAndVoid(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice, bob := w.enter("alice"), w.enter("bob")
		w.fails(problem.Usage, w.admin().Say("\x1b[2J"))
		w.ok(w.admin().Say("back  in five"))
		equal(w, "notices", fmt.Sprint(bob.Notices(), bob.Notices()), "[back in five] []")
		equal(w, "who", len(must(w.admin().Who())), 2)
		must(w.admin().Kick("Bob"))
		w.fails(problem.Kicked, context.Cause(bob.Context()))
		w.fails(problem.NotFound, errorOf(w.admin().Kick("nobody")))

		w.playRanked(alice, 1, 1)
		w.finish(must(alice.Daily(game.Mild)), 0)
		equal(w, "games voided", must(w.admin().Void("alice", true)), 3)
		equal(w, "boards", len(w.leaderboards.Keys()), 0)
		stats := must(alice.Stats(""))
		equal(w, "games and streak", stats.Tally.Games+stats.Streak.Best, 0)
		equal(w, "the daily stays played", must(alice.Daily(game.Mild)).View().Outcome, game.Won)
	})
}

func TestStatusAnswersWhileTheStoreIsDown(t *testing.T) {
	onEachStore(t, func(w *world) {
		v := Visitor{Key: "SHA256:op", Admin: true, Activity: "admin"}
		equal(w, "store", must(OpenAdmin(must(w.try(v)))).StoreOK(), true)
		w.Close()
		w.ok(w.store.Close())
		w.fails(problem.Unavailable, errorOf(w.try(keyed("alice"))))
		equal(w, "store", must(OpenAdmin(must(w.try(v)))).StoreOK(), false)
		w.sessions = nil
		w.start()
	})
}

func TestUnvoidFollowsASeatThatHasChangedHands(t *testing.T) {
	onEachStore(t, func(w *world) {
		host, admin := w.enter("host"), w.admin()
		code := must(host.OpenChallenge(mild, "0395")).Code
		w.solve(must(w.enter("cheat").Join(code, "Kim")), 0)
		w.solve(must(w.enter("honest").Join(code, "")), 1)
		roomStandings := func() (all string) {
			for _, p := range must(host.Results(code)).Players {
				all += fmt.Sprintf("%d %s %d, ", p.Rank, p.Name, p.Guesses)
			}
			return all
		}
		handTo := func(name string) {
			released := must(admin.Session.ManageRoom(code, rooms.Order{Action: "release", Name: "Kim"}))
			must(w.enter(name).JoinReleased(code, released.SeatCode))
		}
		const whole, voided = "1 Kim 1, 2 honest 2, ", "1 honest 2, "
		equal(w, "at first", roomStandings(), whole)
		must(admin.Void("cheat", true))
		handTo("second")
		handTo("third")
		equal(w, "games restored for the new owner", must(admin.Void("third", false)), 0)
		equal(w, "in other hands", roomStandings(), voided)
		equal(w, "games restored", must(admin.Void("cheat", false)), 1)
		equal(w, "restored", roomStandings(), whole)

		must(admin.Void("third", true))
		equal(w, "games restored by an old void", must(admin.Void("cheat", false)), 0)
		handTo("fourth")
		must(admin.Erase("third"))
		equal(w, "games restored once the voided player is gone", must(admin.Void("fourth", false)), 1)
		equal(w, "restored again", roomStandings(), whole)
	})
}
