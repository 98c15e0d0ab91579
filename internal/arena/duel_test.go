package arena

import (
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// otherNode is a second node on PostgreSQL, and the same one on SQLite.
func (w *world) otherNode() *world {
	if !w.store.Shared() {
		return w
	}
	other := &world{T: w.T, clock: w.clock, database: w.database, limits: w.limits}
	other.start()
	w.Cleanup(other.shutDown)
	return other
}

func (w *world) seatOf(wait *Wait) (seat *Seat) {
	w.Helper()
	w.await(wait.session, "a duel", func() bool {
		seat = must(wait.Seat())
		return seat != nil
	})
	return seat
}

// seesWaiting waits until a newcomer's home screen would name these.
func (w *world) seesWaiting(want string) {
	w.Helper()
	s := w.guest("onlooker")
	defer s.Leave()
	s.Follow(leaderboard.Key{}, 0, nil)
	w.await(s, "waiting: "+want, func() bool {
		s.Live()
		var names []string
		for _, offer := range s.Waiting() {
			names = append(names, offer.Name)
		}
		return strings.Join(names, " ") == want
	})
}

func partnerOf(seat *Seat) string { return seat.View().Room.Players[1-seat.View().You].Name }

// duelOf pairs two players, the first on this node.
func (w *world) duelOf(first string, other *world, second string) (a, b *Seat) {
	wait := must(w.enter(first).Duel(mastermind, ""))
	b = other.seatOf(must(other.enter(second).Duel(mastermind, "")))
	return w.seatOf(wait), b
}

func TestDuelsPairEveryoneOnceAndLeaveTheOddOneOut(t *testing.T) {
	onEachStore(t, func(w *world) {
		const players = 21
		nodes := []*world{w, w.otherNode()}
		sessions := make([]*Session, players)
		for i := range sessions {
			sessions[i] = nodes[i%2].enter(fmt.Sprint("p", i))
		}
		seats, done := make(chan *Seat, players), make(chan struct{})
		var arrivals sync.WaitGroup
		for _, s := range sessions {
			arrivals.Go(func() {
				for wait := must(s.Duel(mastermind, "")); ; {
					if seat := must(wait.Seat()); seat != nil {
						seats <- seat
						return
					}
					select {
					case <-s.Changed():
					case <-done:
						return
					}
				}
			})
		}
		defer arrivals.Wait()
		defer close(done)
		partners, seated := map[string]string{}, map[string]int{}
		take := func() {
			select {
			case seat := <-seats:
				partners[seat.session.Identity().Name] = partnerOf(seat)
				seated[seat.room.code]++
			case <-time.After(30 * time.Second):
				w.Fatalf("only %d were paired", len(partners))
			}
		}
		for range players - 1 {
			take()
		}
		for name, partner := range partners {
			equal(w, name+"'s partner's partner", partners[partner], name)
		}
		equal(w, "duels", len(seated), players/2)
		odd := partnerOf(w.seatOf(must(w.enter("late").Duel(mastermind, ""))))
		equal(w, "the odd one out had no partner", partners[odd], "")
		take()
		equal(w, "and has one now", partners[odd], "late")
	})
}

func TestDuelsKeepRulesAndBotsApart(t *testing.T) {
	onEachStore(t, func(w *world) {
		other := w.otherNode()
		ann := must(w.enter("ann").Duel(mastermind, ""))
		bot := must(other.bot("bot").Duel(mastermind, ""))
		w.clock.Advance(time.Millisecond)
		must(other.enter("mia").Duel(mild, ""))
		w.seesWaiting("ann mia")
		equal(w, "the others, for ann", len(ann.session.Waiting()), 1)
		equal(w, "a bot's partner", partnerOf(w.seatOf(must(w.bot("bot2").Duel(mastermind, "")))), "bot")
		equal(w, "and back", partnerOf(other.seatOf(bot)), "bot2")
		equal(w, "mia's partner", partnerOf(w.seatOf(must(w.enter("max").Duel(mild, "")))), "mia")
		other.seesWaiting("ann")
	})
}

func TestWaiterWhoHangsUpLeavesNothing(t *testing.T) {
	withLimits(t, Limits{RoomsPerHost: 1}, func(w *world) {
		other := w.otherNode()
		for range 3 {
			ann := w.enter("ann")
			must(ann.Duel(mastermind, ""))
			other.seesWaiting("ann")
			ann.Leave()
		}
		bob := must(other.enter("bob").Duel(mastermind, ""))
		w.seesWaiting("bob")
		ann := w.enter("ann")
		equal(w, "ann's rooms", len(must(ann.Rooms(50))), 0)
		must(ann.OpenRace(rooms.RaceOptions{Rules: mastermind}))
		must(w.admin().Rename("bob", "robert"))
		w.seesWaiting("robert")
		w.ok(bob.session.Forget())
		w.seesWaiting("")
	})
}

func TestOnePlayerInTwoWindowsWaitsOnce(t *testing.T) {
	onEachStore(t, func(w *world) {
		other := w.otherNode()
		first := must(w.enter("ann").Duel(mastermind, ""))
		second := must(other.enter("ann").Duel(mastermind, ""))
		w.await(first.session, "the takeover", func() bool { _, ended := first.ticket.Room(); return ended })
		w.fails(problem.TakenOver, errorOf(first.Seat()))
		w.seesWaiting("ann")

		bob := w.seatOf(must(w.enter("bob").Duel(mastermind, "")))
		ann := other.seatOf(second)
		equal(w, "bob's partner", partnerOf(bob), "ann")
		third := w.seatOf(must(w.enter("ann").Duel(mastermind, "")))
		equal(w, "a third window gets the same duel", third.room.code, bob.room.code)
		other.await(ann.session, "the takeover",
			func() bool { return problem.CodeOf(ann.View().Err) == problem.TakenOver })
	})
}

func TestNobodyIsPairedWithAWaiterOnANodeThatHasJustDied(t *testing.T) {
	onEachStore(t, func(w *world) {
		ghost := w.enter("ghost") // on a node whose clock was ahead
		w.ok(ghost.write(func(t *transaction.Tx) error {
			err := ghost.enroll(t)
			t.Heartbeat(store.Node{ID: "dead"})
			t.PutWaiter(store.Waiter{Player: t.Actor.ID, Ticket: "t", Rules: mastermind, Node: "dead",
				Since: t.Now().Add(time.Minute)})
			return err
		}))
		w.clock.Advance(time.Second)
		ann := must(w.enter("ann").Duel(mastermind, ""))
		w.seesWaiting("") // the two count as a pair, which only the dead node may make
		w.clock.Advance(time.Second)
		bob := must(w.enter("bob").Duel(mastermind, ""))
		w.seesWaiting("bob")
		w.clock.Advance(pairing.QuietNode)
		equal(w, "ann's partner", partnerOf(w.seatOf(ann)), "bob")
		equal(w, "bob's partner", partnerOf(w.seatOf(bob)), "ann")
	})
}

func TestWaitingSetsNoTimer(t *testing.T) {
	onEachStore(t, func(w *world) {
		must(w.enter("ann").Duel(mastermind, ""))
		must(w.bot("bot").Duel(mastermind, ""))
		equal(w, "the time to the next look", must(w.waiting.Check()), 0)
	})
}

func TestWaiterTakesTheComputer(t *testing.T) {
	onEachStore(t, func(w *world) {
		wait := must(w.enter("ann").Duel(mild, ""))
		w.seesWaiting("ann")
		w.fails(problem.Refused, wait.TakeComputer("grand"))
		w.ok(wait.TakeComputer(""))
		seat := must(wait.Seat())
		equal(w, "partner", partnerOf(seat), "Computer (medium)")
		equal(w, "phase", seat.View().Room.Phase, rooms.Running)
		w.seesWaiting("")
		equal(w, "at once", partnerOf(must(must(w.guest("bob").Duel(mastermind, "hard")).Seat())), "Computer (hard)")
	})
}

func TestDuelHasNoHostAndNoThirdSeat(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann, bob := w.duelOf("ann", w, "bob")
		for _, seat := range []*Seat{ann, bob} {
			w.fails(problem.Refused, seat.manage("end", ""))
			w.fails(problem.Refused, seat.manage("remove", partnerOf(seat)))
		}
		stranger := w.guest("eve")
		w.fails(problem.Refused, errorOf(stranger.ManageRoom(ann.room.code, rooms.Order{Action: "end"})))
		w.fails(problem.Refused, errorOf(stranger.Join(ann.room.code, "")))
		equal(w, "phase", must(stranger.Watch(ann.room.code)).View().Room.Phase, rooms.Running)
	})
}

func TestPartnerWhoIsAwayIsAwaitedBriefly(t *testing.T) {
	onEachStore(t, func(w *world) {
		other := w.otherNode()
		ann, bob := w.duelOf("ann", other, "bob")
		left := func(want time.Duration) {
			w.Helper()
			w.await(ann.session, fmt.Sprint(want, " left"),
				func() bool { return ann.View().Room.Deadline.Sub(w.clock.Now()) == want })
		}
		w.solve(ann, 1)
		left(rooms.FirstGuessTime)
		w.ok(bob.Guess(miss(bob.secret())))
		left(rooms.DefaultRoundTime)
		bob.session.Leave()
		left(rooms.ReturnTime)
		bob = other.seatOf(must(other.enter("bob").Duel(mastermind, "")))
		left(rooms.DefaultRoundTime)
		bob.session.Leave()
		left(rooms.ReturnTime)
		w.clock.Advance(rooms.ReturnTime)
		w.await(ann.session, "the end", func() bool { return ann.View().Room.Phase == rooms.Finished })
		equal(w, "bob's outcome", ann.View().Room.Players[1].Outcome, game.Lost)
	})
}

func TestDuelsAreLimitedFarAboveAClass(t *testing.T) {
	onEachStore(t, func(w *world) {
		school := keyed("ann")
		school.Address = netip.MustParseAddr("192.0.2.1")
		s := must(w.try(school))
		now := w.clock.Now()
		for minute := range 60 {
			for range 4 * 30 {
				equal(w, "a class's duel",
					w.allowances.duels.Take(school.Address, now.Add(time.Duration(minute-60)*time.Minute)), true)
			}
		}
		for w.allowances.duels.Take(school.Address, now) {
			continue
		}
		w.fails(problem.RateLimited, errorOf(s.Duel(mastermind, "")))
		w.fails(problem.RateLimited, errorOf(s.OpenRace(rooms.RaceOptions{Rules: mastermind, ComputerLevel: "easy"})))
		w.clock.Advance(time.Second)
		must(s.Duel(mastermind, "easy"))
	})
}
