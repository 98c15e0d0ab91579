package puzzles

import (
	"net/netip"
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

func solvePuzzles(w *arenatest.World, s *arena.Session, count, level int) {
	w.Helper()
	for range count {
		p := arenatest.Must(Open(s, mastermind, level))
		w.OK(p.Answer(string(p.made.Answer)))
	}
}

func missPuzzle(w *arenatest.World, s *arena.Session, level int) View {
	w.Helper()
	p := arenatest.Must(Open(s, mastermind, level))
	w.OK(p.Answer(miss(p.made.Answer)))
	return p.View()
}

func wantPuzzles(w *arenatest.World, name string, want Stats) {
	w.Helper()
	arenatest.Equal(w, "puzzles", arenatest.Must(OwnStats(w.Enter(name))), want)
}

func TestAPuzzleTakesOneAnswer(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		alice := w.Enter("alice")
		for _, rules := range []game.Rules{mastermind, mild} {
			p := arenatest.Must(Open(alice, rules, 2))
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
		arenatest.Equal(w, "stored without a success", alice.Identity().Stored, false)
	})
}

func TestThePuzzleLevelFollowsThePlayer(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		alice := w.Enter("alice")
		for _, want := range []int{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5} {
			p := arenatest.Must(Open(alice, mastermind, 0))
			arenatest.Equal(w, "level", p.View().Level, want)
			w.OK(p.Answer(string(p.made.Answer)))
		}
		missPuzzle(w, alice, 0)
		w.OK(arenatest.Must(Open(alice, mild, 0)).GiveUp())
		wantPuzzles(w, "alice", Stats{Solved: 11, BestRun: 11, Level: 3})

		missPuzzle(w, alice, 5)
		solvePuzzles(w, alice, 3, 1)
		wantPuzzles(w, "alice", Stats{Solved: 14, Run: 3, BestRun: 11, Level: 3})
		for range stepsInLevel { // this board has nothing above level 1
			p := arenatest.Must(Open(alice, game.Rules{Variant: game.Mastermind, Length: 1, Symbols: 4, Limit: 10}, 0))
			w.OK(p.Answer(string(p.made.Answer)))
		}
		wantPuzzles(w, "alice", Stats{Solved: 16, Run: 5, BestRun: 11, Level: 3})
		arenatest.Equal(w, "games", len(storedGames(w, alice)), 0)
		arenatest.Equal(w, "leaderboard", alice.Top(leaderboard.Key{Rules: mastermind}, 1).Leaderboard.Players, 0)
	})
}

func TestAnUnansweredPuzzleEndsTheRun(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		solvePuzzles(w, w.Enter("alice"), 2, 0)
		w.Restart()
		alice := w.Enter("alice")
		w.Fails(problem.Usage, arenatest.ErrorOf(Open(alice, game.Rules{Variant: game.Mastermind, Length: 12, Symbols: 9, Limit: 10}, 0)))
		wantPuzzles(w, "alice", Stats{Solved: 2, Run: 2, BestRun: 2, Level: 2})

		arenatest.Must(Open(alice, mastermind, 0))
		w.Restart()
		wantPuzzles(w, "alice", Stats{Solved: 2, BestRun: 2, Level: 2})
		solvePuzzles(w, w.Enter("alice"), 1, 0)
		wantPuzzles(w, "alice", Stats{Solved: 3, Run: 1, BestRun: 2, Level: 2})
	})
}

func TestASecondWindowEndsThePuzzleRun(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		solvePuzzles(w, w.Enter("alice"), 3, 1)
		first, second := arenatest.Must(Open(w.Enter("alice"), mastermind, 1)), arenatest.Must(Open(w.Enter("alice"), mild, 1))
		w.OK(first.Answer(string(first.made.Answer)))
		arenatest.Equal(w, "passed", first.View().Passed, true)
		wantPuzzles(w, "alice", Stats{Solved: 4, BestRun: 3, Level: 2})
		w.OK(second.Answer(string(second.made.Answer)))
		wantPuzzles(w, "alice", Stats{Solved: 5, Run: 1, BestRun: 3, Level: 2})
	})
}

// When the answer to a commit is lost, the player is told to try again.
func TestAPuzzleAnswerThatCommittedUnseenStands(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		alice := w.Enter("alice")
		commitUnseen := func(p *Puzzle, answer string) {
			w.OK(arena.CoreOf(alice).Write(func(t *transaction.Tx) error { return arenatest.ErrorOf(p.count(t, answer)) }))
		}
		p := arenatest.Must(Open(alice, mastermind, 1))
		commitUnseen(p, string(p.made.Answer))
		w.OK(p.Answer(string(p.made.Answer)))
		wantPuzzles(w, "alice", Stats{Solved: 1, Run: 1, BestRun: 1, Level: 1})

		p = arenatest.Must(Open(alice, mastermind, 1))
		commitUnseen(p, miss(p.made.Answer))
		w.OK(p.Answer(string(p.made.Answer)))
		arenatest.Equal(w, "outcome", p.View().Outcome, game.Lost)

		p = arenatest.Must(Open(alice, mastermind, 1))
		commitUnseen(p, string(p.made.Answer))
		arenatest.Must(Open(w.Enter("alice"), mastermind, 1))
		w.OK(p.Answer(string(p.made.Answer)))
		wantPuzzles(w, "alice", Stats{Solved: 2, BestRun: 1, Level: 1})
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
			id, open := arena.CoreOf(s).Player().ID, arenatest.Must(Open(s, mastermind, 0))
			w.Fails(problem.Refused, s.Link(arenatest.Must(w.Enter("other").NewCode())))
			w.OK(w.Enter(name).Forget())
			w.Fails(problem.SignedOut, open.Answer(string(open.made.Answer)))
			w.OK(arena.CoreOf(s).Write(func(t *transaction.Tx) error {
				arenatest.Equal(w, "what is left", StatsIn(t.Tx, id), Stats{Level: 1})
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
		w.Fails(problem.RateLimited, arenatest.ErrorOf(Open(alice, mastermind, 0)))
		w.Clock.Advance(time.Second)
		solvePuzzles(w, alice, 1, 0)
		wantPuzzles(w, "alice", Stats{Solved: 3, Run: 3, BestRun: 3, Level: 2})
	})
}
