package arena

import (
	"net/netip"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

func (w *world) solvePuzzles(s *Session, count, level int) {
	w.Helper()
	for range count {
		p := must(s.Puzzle(mastermind, level))
		w.ok(p.Answer(string(p.made.Answer)))
	}
}

func (w *world) missPuzzle(s *Session, level int) PuzzleView {
	w.Helper()
	p := must(s.Puzzle(mastermind, level))
	w.ok(p.Answer(miss(p.made.Answer)))
	return p.View()
}

func (w *world) wantPuzzles(name string, want PuzzleStats) {
	w.Helper()
	equal(w, "puzzles", must(w.enter(name).Lobby()).Puzzles, want)
}

func TestAPuzzleTakesOneAnswer(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		for _, rules := range []game.Rules{mastermind, mild} {
			p := must(alice.Puzzle(rules, 2))
			w.fails(problem.Invalid, p.Answer("12"))
			equal(w, "secret while it is open", p.View().Secret, "")
			wrong := game.Code(miss(p.made.Answer))
			w.ok(p.Answer(string(wrong)))
			view := p.View()
			equal(w, "outcome", view.Outcome, game.Lost)
			for i, clue := range view.Clues[:view.Broken] {
				equal(w, "the answer fits the row", rules.Score(wrong, clue.Guess) == clue.Feedback, i+1 < view.Broken)
			}
			w.fails(problem.Refused, p.Answer(string(view.Secret)))
		}
		equal(w, "stored without a success", alice.Identity().Stored, false)
	})
}

func TestThePuzzleLevelFollowsThePlayer(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		for _, want := range []int{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5} {
			p := must(alice.Puzzle(mastermind, 0))
			equal(w, "level", p.View().Level, want)
			w.ok(p.Answer(string(p.made.Answer)))
		}
		w.missPuzzle(alice, 0)
		w.ok(must(alice.Puzzle(mild, 0)).GiveUp())
		w.wantPuzzles("alice", PuzzleStats{Solved: 11, BestRun: 11, Level: 3})

		w.missPuzzle(alice, 5)
		w.solvePuzzles(alice, 3, 1)
		w.wantPuzzles("alice", PuzzleStats{Solved: 14, Run: 3, BestRun: 11, Level: 3})
		for range stepsInLevel { // this board has nothing above level 1
			p := must(alice.Puzzle(game.Rules{Variant: game.Mastermind, Length: 1, Symbols: 4, Limit: 10}, 0))
			w.ok(p.Answer(string(p.made.Answer)))
		}
		w.wantPuzzles("alice", PuzzleStats{Solved: 16, Run: 5, BestRun: 11, Level: 3})
		equal(w, "games", must(alice.Stats("")).Tally.Games, 0)
		equal(w, "board", w.namesOn(leaderboard.Key{Rules: mastermind}), "")
	})
}

func TestAnUnansweredPuzzleEndsTheRun(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.solvePuzzles(w.enter("alice"), 2, 0)
		w.restart()
		alice := w.enter("alice")
		w.fails(problem.Usage, errorOf(alice.Puzzle(game.Rules{Variant: game.Mastermind, Length: 12, Symbols: 9, Limit: 10}, 0)))
		w.wantPuzzles("alice", PuzzleStats{Solved: 2, Run: 2, BestRun: 2, Level: 2})

		must(alice.Puzzle(mastermind, 0))
		w.restart()
		w.wantPuzzles("alice", PuzzleStats{Solved: 2, BestRun: 2, Level: 2})
		w.solvePuzzles(w.enter("alice"), 1, 0)
		w.wantPuzzles("alice", PuzzleStats{Solved: 3, Run: 1, BestRun: 2, Level: 2})
	})
}

func TestASecondWindowEndsThePuzzleRun(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.solvePuzzles(w.enter("alice"), 3, 1)
		first, second := must(w.enter("alice").Puzzle(mastermind, 1)), must(w.enter("alice").Puzzle(mild, 1))
		w.ok(first.Answer(string(first.made.Answer)))
		equal(w, "passed", first.View().Passed, true)
		w.wantPuzzles("alice", PuzzleStats{Solved: 4, BestRun: 3, Level: 2})
		w.ok(second.Answer(string(second.made.Answer)))
		w.wantPuzzles("alice", PuzzleStats{Solved: 5, Run: 1, BestRun: 3, Level: 2})
	})
}

// When the answer to a commit is lost, the player is told to try again.
func TestAPuzzleAnswerThatCommittedUnseenStands(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		commitUnseen := func(p *Puzzle, answer string) {
			w.ok(alice.write(func(t *transaction.Tx) error { return errorOf(p.count(t, answer)) }))
		}
		p := must(alice.Puzzle(mastermind, 1))
		commitUnseen(p, string(p.made.Answer))
		w.ok(p.Answer(string(p.made.Answer)))
		w.wantPuzzles("alice", PuzzleStats{Solved: 1, Run: 1, BestRun: 1, Level: 1})

		p = must(alice.Puzzle(mastermind, 1))
		commitUnseen(p, miss(p.made.Answer))
		w.ok(p.Answer(string(p.made.Answer)))
		equal(w, "outcome", p.View().Outcome, game.Lost)

		p = must(alice.Puzzle(mastermind, 1))
		commitUnseen(p, string(p.made.Answer))
		must(w.enter("alice").Puzzle(mastermind, 1))
		w.ok(p.Answer(string(p.made.Answer)))
		w.wantPuzzles("alice", PuzzleStats{Solved: 2, BestRun: 1, Level: 1})
	})
}

func TestForgetErasesPuzzles(t *testing.T) {
	onEachStore(t, func(w *world) {
		for _, name := range []string{"alice", "seated"} {
			s := w.enter(name)
			if name == "seated" { // whose row stays behind, to hold the seat
				room := must(w.enter("host").OpenChallenge(mastermind, "1234"))
				w.ok(must(s.Join(room.Code, "")).Guess("1234"))
			}
			w.solvePuzzles(s, 2, 0)
			id, open := s.playerID(), must(s.Puzzle(mastermind, 0))
			w.fails(problem.Refused, s.Link(must(w.enter("other").NewCode())))
			w.ok(w.enter(name).Forget())
			w.fails(problem.SignedOut, open.Answer(string(open.made.Answer)))
			w.ok(w.db.Write(func(t *transaction.Tx) error {
				equal(w, "what is left", puzzleStats(t.Tx, id), PuzzleStats{Level: 1})
				return nil
			}))
		}
	})
}

func TestPuzzlesAreRateLimited(t *testing.T) {
	withLimits(t, Limits{NewPuzzles: 2}, func(w *world) {
		visitor := keyed("alice")
		visitor.Address = netip.MustParseAddr("192.0.2.1")
		alice := must(w.try(visitor))
		w.solvePuzzles(alice, 2, 0)
		w.fails(problem.RateLimited, errorOf(alice.Puzzle(mastermind, 0)))
		w.clock.Advance(time.Second)
		w.solvePuzzles(alice, 1, 0)
		w.wantPuzzles("alice", PuzzleStats{Solved: 3, Run: 3, BestRun: 3, Level: 2})
	})
}
