package admin

import (
	"context"
	"net/netip"
	"testing"

	"codebreaker/internal/arena"
	"codebreaker/internal/testing/arenatest"
	"codebreaker/internal/tools/problem"
)

func TestMain(m *testing.M) {
	arenatest.Jobs = Jobs
	arenatest.Main(m)
}

func operator(w *arenatest.World) Commands {
	v := arenatest.Keyed("operator")
	v.Admin, v.OneShot = true, true
	return arenatest.Must(Open(arenatest.Must(w.Try(v))))
}

func TestBanFollowsThePlayerAndNotTheAddress(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		cheat, neighbor := w.Enter("cheat"), w.Enter("neighbor")
		code := arenatest.Must(cheat.NewCode())
		w.Fails(problem.Refused, arenatest.ErrorOf(Open(neighbor)))
		arenatest.Equal(w, "label", arenatest.Must(operator(w).Ban("CHEAT", 0, "")).Target, "cheat")
		w.Fails(problem.Banned, context.Cause(cheat.Context()))
		w.Fails(problem.Banned, cheat.Forget())
		w.OK(neighbor.Context().Err())

		w.Restart()
		w.Fails(problem.Banned, arenatest.ErrorOf(w.Try(arenatest.Keyed("cheat"))))
		w.Fails(problem.Banned, arenatest.ErrorOf(w.Try(arena.Visitor{Code: code})))
		w.Fails(problem.Banned, w.Enter("fresh").Link(code))
		arenatest.Must(operator(w).Rename("cheat", "sorry"))
		arenatest.Equal(w, "bans", arenatest.Must(operator(w).Bans())[0].Target, "sorry")
		w.OK(operator(w).Unban("sorry"))
		w.Fails(problem.NotFound, operator(w).Unban("sorry"))
		arenatest.Equal(w, "name", w.Enter("cheat").Identity().Name, "sorry")
	})
}

func TestBanOfSomeoneWhoHasOnlyLookedHitsOneKey(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		pest, neighbor := arena.Visitor{User: "student", Key: "SHA256:pest"}, arena.Visitor{User: "student", Key: "SHA256:neighbor"}
		arenatest.Must(w.Try(pest))
		arenatest.Must(w.Try(pest))
		namesake := arenatest.Must(w.Try(neighbor))
		w.Fails(problem.Refused, arenatest.ErrorOf(operator(w).Ban("student", 0, "")))
		w.OK(namesake.Context().Err())

		namesake.Leave()
		arenatest.Must(operator(w).Ban("student", 0, ""))
		w.Fails(problem.Banned, arenatest.ErrorOf(w.Try(pest)))
		arenatest.Must(w.Try(neighbor))
	})
}

func TestNetworkBansNeverLockTheAdminOut(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		inside := netip.MustParseAddr("::ffff:192.0.2.7")
		remote := arenatest.Must(Open(arenatest.Must(w.Try(arena.Visitor{Key: "SHA256:op", Admin: true, Address: inside}))))
		w.Fails(problem.Refused, arenatest.ErrorOf(remote.Ban("192.0.2.0/24", 0, "")))
		w.Fails(problem.Usage, arenatest.ErrorOf(remote.Ban("192.0.2.0/99", 0, "")))
		arenatest.Equal(w, "label", arenatest.Must(operator(w).Ban("192.0.2.9/24", 0, "")).Target, "192.0.2.0/24")
		w.Fails(problem.Banned, w.Arena.Bans().CheckAddress(inside))
		w.OK(w.Arena.Bans().CheckAddress(netip.MustParseAddr("192.0.3.7")))

		arenatest.Must(operator(w).Ban("::ffff:198.51.100.0/120", 0, ""))
		w.Fails(problem.Banned, w.Arena.Bans().CheckAddress(netip.MustParseAddr("198.51.100.7")))

		arenatest.Must(operator(w).Ban("127.0.0.1", 0, ""))
		w.Fails(problem.Banned, arenatest.ErrorOf(w.Try(arenatest.Keyed("alice"))))
		w.OK(operator(w).Unban("127.0.0.1"))
		w.Enter("alice")
	})
}
