package arena

import (
	"context"
	"fmt"
	"net/netip"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
)

func TestBanFollowsThePlayerAndNotTheAddress(t *testing.T) {
	onEachStore(t, func(w *world) {
		cheat, neighbor := w.enter("cheat"), w.enter("neighbor")
		code := must(cheat.NewCode())
		w.fails(problem.Refused, errorOf(neighbor.Admin()))
		equal(w, "label", must(w.admin().Ban("CHEAT", 0, "")).Target, "cheat")
		w.fails(problem.Banned, context.Cause(cheat.Context()))
		w.fails(problem.Banned, cheat.Forget())
		w.ok(neighbor.Context().Err())

		w.restart()
		w.fails(problem.Banned, errorOf(w.try(keyed("cheat"))))
		w.fails(problem.Banned, errorOf(w.try(Visitor{Code: code})))
		w.fails(problem.Banned, w.enter("fresh").Link(code))
		must(w.admin().Rename("cheat", "sorry"))
		equal(w, "bans", must(w.admin().Bans())[0].Target, "sorry")
		w.ok(w.admin().Unban("sorry"))
		w.fails(problem.NotFound, w.admin().Unban("sorry"))
		equal(w, "name", w.enter("cheat").Identity().Name, "sorry")
	})
}

func TestBanOfSomeoneWhoHasOnlyLookedHitsOneKey(t *testing.T) {
	onEachStore(t, func(w *world) {
		pest, neighbor := Visitor{User: "student", Key: "SHA256:pest"}, Visitor{User: "student", Key: "SHA256:neighbor"}
		must(w.try(pest))
		must(w.try(pest))
		namesake := must(w.try(neighbor))
		w.fails(problem.Refused, errorOf(w.admin().Ban("student", 0, "")))
		w.ok(namesake.Context().Err())

		namesake.Leave()
		must(w.admin().Ban("student", 0, ""))
		w.fails(problem.Banned, errorOf(w.try(pest)))
		must(w.try(neighbor))
	})
}

func TestNetworkBansNeverLockTheAdminOut(t *testing.T) {
	onEachStore(t, func(w *world) {
		inside := netip.MustParseAddr("::ffff:192.0.2.7")
		remote := must(must(w.try(Visitor{Key: "SHA256:op", Admin: true, Address: inside})).Admin())
		w.fails(problem.Refused, errorOf(remote.Ban("192.0.2.0/24", 0, "")))
		w.fails(problem.Usage, errorOf(remote.Ban("192.0.2.0/99", 0, "")))
		equal(w, "label", must(w.admin().Ban("192.0.2.9/24", 0, "")).Target, "192.0.2.0/24")
		equal(w, "refused", w.bans.RefusesAddress(inside), true)
		equal(w, "refused next door", w.bans.RefusesAddress(netip.MustParseAddr("192.0.3.7")), false)

		must(w.admin().Ban("::ffff:198.51.100.0/120", 0, ""))
		equal(w, "refused by a range in IPv6 form", w.bans.RefusesAddress(netip.MustParseAddr("198.51.100.7")), true)

		must(w.admin().Ban("127.0.0.1", 0, ""))
		w.fails(problem.Banned, errorOf(w.try(keyed("alice"))))
		w.ok(w.admin().Unban("127.0.0.1"))
		w.enter("alice")
	})
}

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
		equal(w, "store", must(must(w.try(v)).Admin()).Status().StoreOK, true)
		w.Close()
		w.ok(w.store.Close())
		w.fails(problem.Unavailable, errorOf(w.try(keyed("alice"))))
		equal(w, "store", must(must(w.try(v)).Admin()).Status().StoreOK, false)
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
			must(host.ManageRoom(code, rooms.Order{Action: "release", Name: "Kim"}))
			must(w.enter(name).Join(code, "Kim"))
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
		must(admin.Erase("third", 0, true))
		equal(w, "games restored once the voided player is gone", must(admin.Void("fourth", false)), 1)
		equal(w, "restored again", roomStandings(), whole)
	})
}
