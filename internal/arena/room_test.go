package arena

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

func (seat *Seat) secret() game.Code {
	state := seat.room.state.Load()
	return state.Stored(seat.player, state.Round.Number).Secret
}

// solve makes wrong guesses in the current round, then the right one if there is a try left.
func (w *world) solve(seat *Seat, misses int) {
	w.Helper()
	seat.Acknowledge(seat.View())
	secret := seat.secret()
	for range misses {
		w.ok(seat.Guess(miss(secret)))
	}
	if misses < mild.Limit {
		w.ok(seat.Guess(string(secret)))
	}
}

func (seat *Seat) manage(action, name string) error {
	return errorOf(seat.session.ManageRoom(seat.room.code, rooms.Order{Action: action, Name: name}))
}

func (w *world) awaitPhase(seat *Seat, phase rooms.Phase, round int) {
	w.Helper()
	w.await(seat.session, fmt.Sprint(phase, round), func() bool {
		room := seat.View().Room
		return room.Phase == phase && room.Round == round
	})
}

func roomStandings(room *rooms.Room) (table string) {
	for _, p := range room.Players {
		table += fmt.Sprintln(p.Rank, p.Name, p.Solved, p.Guesses, p.Time)
	}
	return table
}

// reveals reports whether a view holds the secret or anyone's guess.
func reveals(room *rooms.Room) bool {
	for _, p := range room.Players {
		for _, row := range p.Rows {
			if row.Guess != "" {
				return true
			}
		}
	}
	return room.Secret != ""
}

// shareRaceSecrets makes new races like those that were stored under formats 1 and 2.
func (w *world) shareRaceSecrets() {
	w.writer.Choices = map[kinds.Kind]kinds.Choices{kinds.Race: {SharedClock: true, SharedSecret: true}}
}

func TestRaceHoldsBackASharedSecretUntilTheRoundIsOver(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.shareRaceSecrets()
		host := must(w.enter("alice").OpenRace(rooms.RaceOptions{Rules: mild}))
		code := host.View().Room.Code
		join := func(name string) *Seat { return must(w.enter(name).Join(strings.ToLower(code), "")) }
		loser, quitter, last := join("loser"), join("quitter"), join("last")
		watcher := must(w.guest("fan").Watch(code))
		w.fails(problem.Refused, last.Guess("1234"))
		w.fails(problem.Refused, last.Start())
		w.ok(host.Start())
		w.fails(problem.Refused, watcher.Guess("1234"))

		w.clock.Advance(7 * time.Second)
		w.solve(host, 1)
		w.solve(loser, 10)
		quitter.Acknowledge(quitter.View())
		w.ok(quitter.Quit())
		w.fails(problem.Refused, quitter.Guess("1234"))
		w.await(watcher.session, "feedback", func() bool { return len(watcher.View().Room.Players[0].Rows) == 2 })
		equal(w, "standings so far", roomStandings(watcher.View().Room),
			"1 alice 1 2 7s\n2 last 0 0 0s\n3 loser 0 11 5m0s\n3 quitter 0 11 5m0s\n")
		for _, seat := range []*Seat{host, loser, quitter, last, watcher} {
			view, s := seat.View(), seat.session
			equal(w, "revealed", reveals(view.Room) || reveals(must(s.Results(code))) || reveals(seat.Past(1).Room),
				false)
			equal(w, "secret in own game", view.Game != nil && view.Game.Secret != "", false)
			for _, g := range must(s.History(5)) {
				equal(w, "secret in history", g.Secret, "")
				w.fails(problem.Refused, errorOf(s.Review(w.Context(), g.ID)))
			}
		}

		w.clock.Advance(2 * time.Second)
		w.solve(last, 1)
		room := watcher.View().Room
		equal(w, "secret", room.Secret, host.secret())
		equal(w, "standings", roomStandings(room),
			"1 alice 1 2 7s\n2 last 1 2 9s\n3 loser 0 11 5m0s\n3 quitter 0 11 5m0s\n")
		equal(w, "steps", len(must(loser.session.Review(w.Context(), "")).Steps), 10)
		equal(w, "boards", len(w.leaderboards.Keys()), 0)
		w.fails(problem.RoomExpired, errorOf(w.enter("late").Join(code, "")))
	})
}

func TestDeadlinesAndTheHost(t *testing.T) {
	onEachStore(t, func(w *world) {
		host := must(w.enter("teacher").OpenRace(rooms.RaceOptions{Rules: mild, Rounds: 3, RoundTime: 3 * time.Minute,
			NoPlay: true}))
		code := host.View().Room.Code
		w.fails(problem.Refused, host.Start())
		absent := must(w.guest("guest").Join(code, "Zoë  O'Brien"))
		w.ok(host.Start())
		late := must(w.guest("guest").Join(code, "李 明"))
		w.fails(problem.Refused, late.Guess("1234"))
		absent.Acknowledge(absent.View())
		w.ok(absent.Guess(miss(absent.secret())))
		equal(w, "a waiting player's idleness", late.session.IdleFor(time.Hour)+host.session.IdleFor(time.Hour), 0)

		w.clock.Advance(time.Hour) // a connected host is waited for, however long
		w.awaitPhase(host, rooms.Between, 1)
		w.fails(problem.Refused, absent.Guess("1234"))
		equal(w, "outcome at the deadline", must(absent.session.History(1))[0].Outcome, game.Lost)
		w.ok(host.Start())
		w.fails(problem.Refused, absent.Guess("1234")) // typed for round 1
		w.clock.Advance(time.Second)
		equal(w, "idleness since the round began", late.session.IdleFor(time.Hour), time.Second)
		w.solve(late, 0)

		host.Close()
		w.clock.Advance(3*time.Minute - time.Second)
		w.awaitPhase(late, rooms.Between, 2)
		w.clock.Advance(rooms.Pause)
		w.awaitPhase(late, rooms.Running, 3)
		equal(w, "the round gone by", late.Past(2).Game.Outcome, game.Won)

		w.restart()
		w.clock.Advance(3 * time.Minute)
		room := must(w.guest("parent").Results(code))
		equal(w, "phase", room.Phase, rooms.Finished)
		equal(w, "standings", roomStandings(room), "1 李 明 1 23 6m1s\n2 Zoë O'Brien 0 33 9m0s\n")
	})
}

func TestEntrantsComeBackAndCanBeRemoved(t *testing.T) {
	onEachStore(t, func(w *world) {
		host := must(w.enter("teacher").OpenRace(rooms.RaceOptions{Rules: mild, NoPlay: true}))
		code := host.View().Room.Code
		old, pest, erased := must(w.guest("guest").Join(code, "Straße")), must(w.enter("pest").Join(code,
			"")), w.enter("erased")
		must(erased.Join(code, ""))
		w.fails(problem.NameTaken, errorOf(w.guest("guest").Join(code, "STRASSE")))
		for _, bad := range []string{"a\x1b[2Jb", "\u202eevil", "\xff", " ", strings.Repeat("n", 41)} {
			w.fails(problem.Usage, errorOf(w.guest("guest").Join(code, bad)))
		}
		w.ok(host.Start())
		old.Acknowledge(old.View())
		w.ok(old.Guess(miss(old.secret())))

		back := must(must(w.try(Visitor{Code: old.session.GuestCode()})).Join(code, ""))
		equal(w, "rows", len(back.View().Game.Rows), 1)
		w.fails(problem.TakenOver, old.View().Err)
		w.fails(problem.TakenOver, old.Guess("1234"))
		w.ok(back.Guess(miss(back.secret())))
		back.seen.rows-- // as if the answer to that commit had been lost
		w.fails(problem.OutOfStep, back.Guess(string(back.secret())))
		w.solve(back, 0)

		w.fails(problem.Refused, back.manage("remove", "pest"))
		w.ok(host.manage("remove", "PEST"))
		w.fails(problem.Removed, pest.View().Err)
		w.fails(problem.Removed, errorOf(pest.session.Join(code, "")))
		w.ok(erased.Forget())
		equal(w, "phase", host.View().Room.Phase, rooms.Finished)
		equal(w, "standings", roomStandings(host.View().Room), "1 Straße 1 3 0s\n2  0 11 5m0s\n")
	})
}

func TestRematchStartsWhenBothAskForIt(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := must(w.enter("alice").OpenRace(rooms.RaceOptions{Rules: mild}))
		bob := must(w.guest("guest").Join(alice.View().Room.Code, "Bob"))
		w.ok(alice.Start())
		w.fails(problem.Refused, errorOf(bob.Rematch()))
		w.solve(alice, 0)
		w.solve(bob, 0)

		bob = must(bob.Rematch())
		equal(w, "offer", alice.View().Room.Rematch, bob.View().Room.Code)
		equal(w, "phase", bob.View().Room.Phase, rooms.Gathering)
		room := must(alice.Rematch()).View().Room
		equal(w, "rematch", fmt.Sprint(room.Phase, " ", room.Players[0].Name), "playing Bob")
	})
}

func TestHostWhoLookedOnStaysOutOfTheRematch(t *testing.T) {
	onEachStore(t, func(w *world) {
		for _, teacherAsksFirst := range []bool{true, false} {
			teacher := must(w.enter("teacher").OpenRace(rooms.RaceOptions{Rules: mild, NoPlay: true}))
			pupil := must(w.enter("pupil").Join(teacher.View().Room.Code, ""))
			w.ok(teacher.Start())
			w.solve(pupil, 0)
			if !teacherAsksFirst {
				must(pupil.Rematch())
			}
			view := must(teacher.Rematch()).View()
			equal(w, "hosts", view.Host, teacherAsksFirst)
			equal(w, "plays", view.Entrant, false)
		}
	})
}

func TestChallenge(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := must(w.enter("setter").OpenChallenge(mild, "0395")).Code
		sees := func(name string) bool { return reveals(must(w.enter(name).Results(code))) }
		join := func(name string) *Seat { return must(w.enter(name).Join(code, "")) }
		w.solve(join("setter"), 0)
		w.ok(join("winner").Quit()) // before a guess, which leaves it open
		w.solve(join("winner"), 2)

		w.clock.Advance(6 * day)
		w.restart()
		w.solve(join("loser"), 10)
		quitter := join("quitter")
		w.ok(quitter.Guess("0000"))
		w.ok(quitter.Quit())
		w.fails(problem.Refused, join("quitter").Guess("0395"))
		w.fails(problem.Refused, errorOf(quitter.session.Review(w.Context(), "")))
		equal(w, "who sees",
			fmt.Sprint(sees("setter"), sees("winner"), sees("loser"), sees("quitter"), sees("stranger")),
			"true true true false false")

		w.clock.Advance(day)
		w.fails(problem.RoomExpired, errorOf(w.enter("stranger").Join(code, "")))
		equal(w, "a stranger sees, afterwards", sees("stranger"), true)
		equal(w, "standings", roomStandings(must(w.enter("setter").Results(code))),
			"1 winner 1 3 0s\n2 loser 0 11 0s\n2 quitter 0 11 0s\n")

		code = must(w.enter("setter").OpenChallenge(mild, "")).Code
		equal(w, "a host who did not choose the secret sees", sees("setter"), false)
	})
}

func TestRoomLimits(t *testing.T) {
	withLimits(t, Limits{RoomPlayers: 2, RoomsPerHost: 2, WrongRoomCodes: 2}, func(w *world) {
		alice := w.enter("alice")
		w.fails(problem.Usage, errorOf(alice.OpenRace(rooms.RaceOptions{Rules: mild, Rounds: 51})))
		code := must(alice.OpenRace(rooms.RaceOptions{Rules: mild, Rounds: 50})).View().Room.Code
		second := must(alice.OpenRace(rooms.RaceOptions{Rules: mild}))
		w.fails(problem.Refused, errorOf(alice.OpenChallenge(mild, "")))
		w.ok(second.manage("end", ""))
		must(alice.OpenChallenge(mild, ""))
		equal(w, "rooms at home", must(alice.Lobby()).Rooms, 2)

		must(w.enter("bob").Join(code, ""))
		w.fails(problem.RoomFull, errorOf(w.enter("carol").Join(code, "")))

		w.fails(problem.NotFound, errorOf(alice.Watch("AAAAAA")))
		w.fails(problem.NotFound, errorOf(alice.Results("\x00\xff")))
		w.fails(problem.RateLimited, errorOf(w.enter("carol").Watch(code)))
		member := must(w.enter("bob").Join(code, ""))

		w.clock.Advance(day)
		w.awaitPhase(member, rooms.Expired, 0)
		w.fails(problem.RoomExpired, errorOf(w.enter("carol").Join(code, "")))
		w.fails(problem.RoomExpired, errorOf(w.enter("carol").Watch(code)))
	})
}

func TestRoomSeatsFiveHundred(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := must(w.enter("setter").OpenChallenge(mild, "1234")).Code
		for seat := 1; seat < 500; seat += 50 {
			w.ok(w.db.Write(func(t *transaction.Tx) error {
				for n := seat; n < min(seat+50, 500); n++ {
					player := store.Player{Name: fmt.Sprint("pupil", n)}
					t.AddPlayer(&player)
					t.PutEntrant(store.Entrant{Room: code, Player: player.ID, Number: n, Name: player.Name,
						FirstRound: 1})
				}
				w.writer.RecountSeats(t, code)
				return nil
			}))
		}
		equal(w, "players", len(must(w.enter("last").Join(code, "")).View().Room.Players), 500)
		w.fails(problem.RoomFull, errorOf(w.enter("extra").Join(code, "")))
	})
}

func TestCrowdedRoomAddsUp(t *testing.T) {
	onEachStore(t, func(w *world) {
		const players = 20
		host := must(w.enter("teacher").OpenRace(rooms.RaceOptions{Rules: mild, NoPlay: true}))
		code := host.View().Room.Code
		seats := make([]*Seat, players)
		var wg sync.WaitGroup
		for i := range seats {
			s := w.guest("pupil")
			wg.Go(func() { seats[i] = must(s.Join(code, "")) })
		}
		wg.Wait()
		w.ok(host.Start())
		for i, seat := range seats {
			wg.Go(func() { w.solve(seat, i%4) })
		}
		wg.Wait()
		w.awaitPhase(host, rooms.Finished, 1)
		equal(w, "entrants", len(host.View().Room.Players), players)
		for i, p := range host.View().Room.Players {
			equal(w, "guesses", p.Guesses, 1+i/5)
		}
		equal(w, "a fresh reading", roomStandings(must(w.restarted().Results(code))), roomStandings(host.View().Room))
	})
}

func (w *world) restarted() *Session {
	w.restart()
	return w.guest("guest")
}
