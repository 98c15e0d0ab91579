package arena

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

func computerOf(room *rooms.Room) rooms.Player {
	return room.Players[slices.IndexFunc(room.Players, func(p rooms.Player) bool { return p.Computer })]
}

func (w *world) latestRound(code string) (round store.Round, plan store.ComputerGame) {
	w.ok(w.db.Read(func(tx *store.Tx) error {
		round, _ = tx.LastRound(code)
		if games := tx.ComputerGames(code, round.Number); len(games) > 0 {
			plan = games[0]
		}
		return nil
	}))
	return round, plan
}

func TestTheComputerMovesOnTimeAndThroughARestart(t *testing.T) {
	onEachStore(t, func(w *world) {
		// Eight digits, so that two guesses cannot be the whole game.
		rules := mild
		rules.Length = 8
		ann := w.enter("ann")
		seat := must(ann.OpenRace(rooms.RaceOptions{Rules: rules, ComputerLevel: "easy", RoundTime: time.Hour}))
		code := seat.View().Room.Code
		equal(w, "name in the lobby", computerOf(seat.View().Room).Name, "Computer (easy)")
		equal(w, "own place", seat.View().Room.Players[seat.View().You].Name, "ann")
		w.ok(seat.Start())
		round, plan := w.latestRound(code)

		w.clock.Advance(plan.After(0) - time.Millisecond)
		equal(w, "rows before its time", len(computerOf(must(ann.Results(code))).Rows), 0)
		w.clock.Advance(time.Millisecond)
		w.await(ann, "the first move", func() bool { return len(computerOf(seat.View().Room).Rows) == 1 })
		equal(w, "its row", computerOf(seat.View().Room).Rows[0],
			game.Row{Feedback: rules.Score(round.Secret, game.Code(plan.Guesses[0]))})

		w.shutDown()
		w.clock.Advance(plan.After(1) - plan.After(0))
		w.start()
		seat = must(w.enter("ann").Join(code, ""))
		equal(w, "rows after a restart", len(computerOf(seat.View().Room).Rows), 2)

		w.ok(seat.Guess(string(seat.secret())))
		room := seat.View().Room
		equal(w, "phase", room.Phase, rooms.Finished)
		var guesses []string
		for _, row := range computerOf(room).Rows {
			guesses = append(guesses, string(row.Guess))
		}
		equal(w, "it has finished at once", fmt.Sprint(guesses), fmt.Sprint(plan.Guesses))
		equal(w, "ranks", [2]int{room.Players[seat.View().You].Rank, computerOf(room).Rank}, [2]int{1, 2})
		w.clock.Advance(day)
		w.restart()
		equal(w, "the standings keep", reflect.DeepEqual(must(w.enter("bob").Results(code)).Players, room.Players),
			true)
		equal(w, "leaderboard", w.namesOn(leaderboard.Key{Rules: rules}), "")
	})
}

func TestTheComputerPlaysEveryRoundAndTheRematch(t *testing.T) {
	onEachStore(t, func(w *world) {
		host := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mastermind, ComputerLevel: "perfect", Rounds: 2}))
		code := host.View().Room.Code
		bob := must(w.enter("bob").Join(code, ""))
		w.ok(host.Start())
		w.ok(bob.giveUpRound())
		equal(w, "it waits for every person", computerOf(bob.View().Room).Outcome, game.Playing)
		w.ok(host.giveUpRound())
		host.Close()
		w.clock.Advance(rooms.Pause)
		w.await(bob.session, "round 2", func() bool { return bob.View().Room.Round == 2 })
		equal(w, "after round 1", computerOf(bob.Past(1).Room).Solved, 1)
		w.ok(bob.giveUpRound())
		w.ok(must(w.enter("ann").Join(code, "")).giveUpRound())
		room := must(bob.session.Results(code))
		equal(w, "the winner", fmt.Sprint(room.Players[0].Computer, room.Players[0].Solved, room.Players[1].Rank,
			room.Players[2].Rank), "true 2 2 2")

		w.sessions[len(w.sessions)-1].Leave()
		rematch := must(bob.Rematch())
		w.await(bob.session, "the rematch", func() bool { return rematch.View().Room.Round == 1 })
		again := rematch.View().Room
		equal(w, "the rematch", fmt.Sprint(again.Phase, " ", computerOf(again).Name), "playing Computer (perfect)")
	})
}

// giveUpRound gives up the round that is on.
func (seat *Seat) giveUpRound() error {
	seat.Acknowledge(seat.View())
	return seat.Quit()
}

func TestTheComputerIsCaughtByTheClockAndByTheEnd(t *testing.T) {
	onEachStore(t, func(w *world) {
		short := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mastermind, ComputerLevel: "perfect",
			RoundTime: time.Second}))
		w.ok(short.Start())
		w.ok(short.giveUpRound())
		ended := must(w.enter("bob").OpenRace(rooms.RaceOptions{Rules: mastermind, ComputerLevel: "perfect"}))
		w.ok(ended.Start())
		w.ok(ended.manage("end", ""))
		for _, seat := range []*Seat{short, ended} {
			p := computerOf(seat.View().Room)
			equal(w, "the computer", fmt.Sprintf("%s %d %d", p.Outcome, len(p.Rows), p.Rank), "lost 0 1")
		}
	})
}

func TestAnExtendedRoundCostsTheComputerWhatItCostsAPerson(t *testing.T) {
	onEachStore(t, func(w *world) {
		rules := mild
		rules.Length, rules.Limit = 12, 1 // so that nobody solves it
		ann := w.enter("ann")
		seat := must(ann.OpenRace(rooms.RaceOptions{Rules: rules, ComputerLevel: "easy", RoundTime: time.Minute}))
		w.ok(seat.Start())
		must(ann.ManageRoom(seat.room.code, rooms.Order{Action: "extend", By: time.Minute}))
		w.clock.Advance(2 * time.Minute)
		for _, p := range must(ann.Results(seat.room.code)).Players {
			equal(w, "the time of "+p.Name, p.Time, 2*time.Minute)
			equal(w, "the rank of "+p.Name, p.Rank, 1)
		}
	})
}

func TestNobodyPassesForTheComputer(t *testing.T) {
	onEachStore(t, func(w *world) {
		with := must(w.enter("ann").OpenRace(rooms.RaceOptions{Rules: mastermind,
			ComputerLevel: "hard"})).View().Room.Code
		without := must(w.enter("bob").OpenRace(rooms.RaceOptions{Rules: mastermind})).View().Room.Code
		eve := w.enter("eve")
		for _, name := range []string{
			"Computer (hard)", "COMPUTER (HARD)", "Сomputer (hаrd)", "Cornputer [easy]",
			"C0mputer-perfect", "Ｃomputer（medium）",
			"Com\u200dputer (hard) 2", "hard computer", "Computér (hard)",
		} {
			w.fails(problem.NameTaken, errorOf(eve.Join(without, name)))
			w.fails(problem.NameTaken, errorOf(eve.Join(with, name)))
		}
		w.fails(problem.NameTaken, errorOf(eve.Join(with, "computer")))
		w.fails(problem.NameTaken, errorOf(w.enter("ann").ManageRoom(with,
			rooms.Order{Action: "rename", Name: "ann", NewName: "Computer (hard)"})))
		must(eve.Join(without, "Computer"))
		must(eve.Join(with, "Computer 12"))
		view := must(w.enter("Computer-hard").Join(with, "")).View()
		equal(w, "an account's name", view.Room.Players[view.You].Name, "Player")
	})
}

func TestTheComputersGameQueuesAndStopsWithItsPlayer(t *testing.T) {
	onEachStore(t, func(w *world) {
		large := game.Rules{Variant: game.Mastermind, Length: game.MaxLength, Symbols: game.MaxColors,
			Limit: game.MaxLimit}
		for _, level := range kinds.ComputerLevels() {
			const duels = 20 // more than the solver works on at once
			ann, gone, results := w.enter("ann"), errors.New("hung up"), make(chan error, duels)
			for range duels {
				go func() { results <- errorOf(ann.playComputer(large, level)) }()
			}
			for ann.arena.SolverQueue() == 0 && len(results) == 0 {
				runtime.Gosched()
			}
			ann.cancel(gone)
			stopped := 0
			for range duels {
				if errors.Is(<-results, gone) {
					stopped++
				}
			}
			equal(w, level+": most were stopped", stopped > duels/2, true)
			equal(w, level+": a duel for one who has gone", errors.Is(errorOf(ann.Duel(large, level)), gone), true)
			equal(w, level+": left in the queue", ann.arena.SolverQueue(), 0)
		}
		equal(w, "rooms", len(must(w.enter("ann").Rooms(10))), 0)
	})
}
