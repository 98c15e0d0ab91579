package puzzles

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/arenatest"
	"codebreaker/internal/tools/problem"
)

var mastermind, mild = game.Default(game.Mastermind), game.Default(game.Mild)

func TestMain(m *testing.M) { arenatest.Main(m) }

// miss is a valid answer that is not the code.
func miss(code game.Code) string {
	if code == "1111" {
		return "2222"
	}
	return "1111"
}

func storedGames(w *arenatest.World, s *arena.Session) (games []store.Game) {
	w.OK(arena.CoreOf(s).Read(func(tx *store.Tx, player int64) error {
		games = tx.FinishedGames(player, 1)
		return nil
	}))
	return games
}

func open(s *arena.Session, rules game.Rules, level int) *Puzzle {
	return arenatest.Must(Open(s, Start{Rules: rules, Level: level}))
}

func solvePuzzles(w *arenatest.World, s *arena.Session, count, level int) {
	w.Helper()
	for range count {
		p := open(s, mastermind, level)
		w.OK(p.Answer(string(p.made.Answer)))
	}
}

func missPuzzle(w *arenatest.World, s *arena.Session, level int) View {
	w.Helper()
	p := open(s, mastermind, level)
	w.OK(p.Answer(miss(p.made.Answer)))
	return p.View()
}

func wantPuzzles(w *arenatest.World, name string, want Stats) {
	w.Helper()
	arenatest.Equal(w, "puzzles", arenatest.Must(OwnStats(w.Enter(name))).Games[game.Mastermind], want)
}

func TestAPuzzleTakesOneAnswer(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		alice := w.Enter("alice")
		for _, rules := range []game.Rules{mastermind, mild} {
			p := open(alice, rules, 2)
			w.Fails(problem.Invalid, p.Answer("12"))
			arenatest.Equal(w, "secret while it is open", p.View().Secret, "")
			wrong := game.Code(miss(p.made.Answer))
			w.OK(p.Answer(string(wrong)))
			view := p.View()
			arenatest.Equal(w, "outcome", view.Outcome, game.Lost)
			for i, clue := range view.Clues[:view.Broken] {
				arenatest.Equal(w, "the answer fits the row", rules.Score(wrong, clue.Guess) == clue.Feedback, i+1 < view.Broken)
			}
			w.Fails(problem.Refused, p.Answer(string(view.Secret)))
		}
	})
}

func TestThePuzzleLevelFollowsThePlayer(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		alice := w.Enter("alice")
		for _, want := range []int{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5} {
			p := open(alice, mastermind, 0)
			arenatest.Equal(w, "level", p.View().Level, want)
			w.OK(p.Answer(string(p.made.Answer)))
		}
		missPuzzle(w, alice, 0)
		w.OK(open(alice, mastermind, 0).GiveUp())
		wantPuzzles(w, "alice", Stats{Solved: 11, BestRun: 11, Level: 3})

		missPuzzle(w, alice, 5)
		solvePuzzles(w, alice, 3, 1)
		wantPuzzles(w, "alice", Stats{Solved: 14, Run: 3, BestRun: 11, Level: 3})

		// Neither other rules nor the other game move this game's level or run.
		for _, rules := range []game.Rules{{Variant: game.Mastermind, Length: 5, Symbols: 6, Limit: 10}, mild} {
			w.OK(open(alice, rules, 1).GiveUp())
			for range stepsInLevel {
				p := open(alice, rules, 3)
				w.OK(p.Answer(string(p.made.Answer)))
			}
		}
		wantPuzzles(w, "alice", Stats{Solved: 18, Run: 3, BestRun: 11, Level: 3})
		arenatest.Equal(w, "Master Mild", arenatest.Must(OwnStats(alice)).Games[game.Mild],
			Stats{Solved: 18, Run: 2, BestRun: 2, Level: 2})
		arenatest.Equal(w, "games", len(storedGames(w, alice)), 0)
		arenatest.Equal(w, "leaderboard", alice.Top(leaderboard.Key{Rules: mastermind}, 1).Leaderboard.Players, 0)
	})
}

func TestAnOpenPuzzleIsKeptWithItsHints(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		solvePuzzles(w, w.Enter("alice"), 3, 0)
		first := open(w.Enter("alice"), mastermind, 0)
		arenatest.Equal(w, "steps before a hint", len(first.View().Steps), 0)
		w.OK(first.Hint())
		open(w.Enter("alice"), mild, 0)
		w.Restart()

		again := open(w.Enter("alice"), mastermind, 5)
		arenatest.Equal(w, "resumed", again.View().Resumed, true)
		arenatest.Equal(w, "clues and steps", fmt.Sprint(again.View().Clues, again.View().Steps),
			fmt.Sprint(first.View().Clues, first.made.Steps[:1]))
		arenatest.Equal(w, "open", len(arenatest.Must(OwnStats(w.Enter("alice"))).Open), 2)
		for range len(again.made.Steps) - 1 {
			w.OK(again.Hint())
		}
		w.Fails(problem.Refused, again.Hint())
		w.OK(again.Answer(strings.Join(Left(mastermind, again.View().Steps), "")))
		wantPuzzles(w, "alice", Stats{Solved: 4, Run: 3, BestRun: 3, Level: 2})

		left := open(w.Enter("alice"), mastermind, 0)
		next := arenatest.Must(Open(w.Enter("alice"), Start{Rules: mastermind, New: true})).View()
		arenatest.Equal(w, "the same puzzle after New", next.ID == left.View().ID, false)
		arenatest.Equal(w, "level after New", next.Level, 1)
		wantPuzzles(w, "alice", Stats{Solved: 4, BestRun: 3, Level: 1})
	})
}

func TestASecondWindowGivesNothingAway(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		windows := func() (*Puzzle, *Puzzle) {
			return open(w.Enter("alice"), mastermind, 1), open(w.Enter("alice"), mastermind, 1)
		}
		// The same answer twice counts once, which also covers a retry after a commit that was not heard of.
		first, second := windows()
		w.OK(first.Answer(string(first.made.Answer)))
		w.OK(second.Answer(string(first.made.Answer)))
		arenatest.Equal(w, "outcome", second.View().Outcome, game.Won)
		wantPuzzles(w, "alice", Stats{Solved: 1, Run: 1, BestRun: 1, Level: 1})

		first, second = windows()
		w.OK(first.Hint())
		w.OK(second.Answer(string(first.made.Answer)))
		wantPuzzles(w, "alice", Stats{Solved: 2, Run: 1, BestRun: 1, Level: 1})

		for _, replaced := range []bool{false, true} {
			first, second = windows()
			w.OK(first.GiveUp())
			if replaced {
				open(w.Enter("alice"), mastermind, 1)
			}
			w.OK(second.Answer(string(first.View().Secret)))
			arenatest.Equal(w, "ended elsewhere", second.View().Elsewhere, true)
			wantPuzzles(w, "alice", Stats{Solved: 2, BestRun: 1, Level: 1})
		}
	})
}

func TestForgetErasesPuzzles(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		for _, name := range []string{"alice", "seated"} {
			s := w.Enter(name)
			if name == "seated" { // whose row stays behind, to hold the seat
				room := arenatest.Must(w.Enter("host").OpenChallenge(mastermind, "1234"))
				w.OK(arenatest.Must(s.Join(room.Code, "")).Guess("1234"))
			}
			solvePuzzles(w, s, 2, 0)
			id, kept := arena.CoreOf(s).Player().ID, open(s, mastermind, 0)
			w.Fails(problem.Refused, s.Link(arenatest.Must(w.Enter("other").NewCode())))
			w.OK(w.Enter(name).Forget())
			w.Fails(problem.SignedOut, kept.Answer(string(kept.made.Answer)))
			w.OK(arena.CoreOf(s).Write(func(t *transaction.Tx) error {
				arenatest.Equal(w, "what is left", StatsIn(t.Tx, id).Stats, Stats{Level: 1})
				arenatest.Equal(w, "open puzzles left", len(t.OpenPuzzles(id)), 0)
				return nil
			}))
		}
	})
}

func TestPuzzlesAreRateLimited(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		visitor := arenatest.Keyed("alice")
		visitor.Address = netip.MustParseAddr("192.0.2.1")
		alice := arenatest.Must(w.Try(visitor))
		for range newPuzzles.Burst - 2 {
			w.OK(arena.CoreOf(alice).Spend(newPuzzles))
		}
		solvePuzzles(w, alice, 2, 0)
		w.Fails(problem.RateLimited, arenatest.ErrorOf(Open(alice, Start{Rules: mastermind})))
		w.Clock.Advance(time.Second)
		solvePuzzles(w, alice, 1, 0)
		wantPuzzles(w, "alice", Stats{Solved: 3, Run: 3, BestRun: 3, Level: 2})
	})
}
