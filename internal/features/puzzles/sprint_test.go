package puzzles

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/arenatest"
	"codebreaker/internal/tools/problem"
)

// sprintTo starts a sprint, and solves its first puzzles.
func sprintTo(w *arenatest.World, s *arena.Session, variant game.Variant, solved int) *Sprint {
	w.Helper()
	sprint := arenatest.Must(StartSprint(s, variant))
	for i := range solved {
		arenatest.Equal(w, "level", sprint.View().Puzzle.Level, min(1+i/2, Levels))
		w.OK(sprint.Answer(string(sprint.puzzle.made.Answer)))
		w.OK(sprint.Next())
	}
	return sprint
}

func wantSprints(w *arenatest.World, name string, limit int, want string) {
	w.Helper()
	got := ""
	for _, row := range arenatest.Must(TopSprints(w.Enter(name), game.Mastermind, false, limit)).Rows {
		got += fmt.Sprintf("%d. %s %d ", row.Rank, row.Name, row.Solved)
	}
	arenatest.Equal(w, "leaderboard", got, want)
}

func TestTheServerKeepsASprintsClock(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		alice := w.Enter("alice")
		kept := open(alice, mastermind, 0).View().ID
		s := sprintTo(w, alice, game.Mastermind, 3)
		w.Fails(problem.Invalid, s.Answer("12"))
		arenatest.Equal(w, "time left", s.Left(), SprintTime)
		w.OK(s.Answer(miss(s.puzzle.made.Answer)))
		w.OK(s.Next())
		arenatest.Equal(w, "time left after a miss", s.Left(), SprintTime-MissCost)

		w.Clock.Advance(s.Left())
		w.OK(s.Answer(string(s.puzzle.made.Answer)))
		view := s.View()
		arenatest.Equal(w, "over, solved, missed, the late answer and rank",
			fmt.Sprint(view.Over, view.Solved, len(view.Missed), " ", view.Puzzle.Outcome, " ", view.Top.Own.Rank),
			"true 3 1 quit 1")
		wantPuzzles(w, "alice", Stats{Level: 1})
		arenatest.Equal(w, "the kept puzzle", open(alice, mastermind, 0).View().ID, kept)
	})
}

func TestASprintGoesOnWhileItsClockRuns(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		resume := func() *Sprint { return arenatest.Must(ResumeSprint(w.Enter("alice"), game.Mastermind)) }
		arenatest.Equal(w, "a sprint before the first", resume() != nil, false)
		first := sprintTo(w, w.Enter("alice"), game.Mastermind, 3)
		w.OK(first.Answer(miss(first.puzzle.made.Answer)))
		w.OK(first.Next())
		w.Clock.Advance(time.Minute)

		again := resume()
		arenatest.Equal(w, "puzzle", again.View().Puzzle.ID, first.View().Puzzle.ID)
		arenatest.Equal(w, "misses and time", fmt.Sprint(len(again.View().Missed), again.Left()), "1 3m40s")
		solution := func(s *Sprint) string {
			v := s.View().Missed[0]
			return fmt.Sprint(v.Level, v.Clues, v.Secret, v.Steps)
		}
		arenatest.Equal(w, "the earlier miss", solution(again), solution(first))
		w.OK(again.Answer(string(again.puzzle.made.Answer)))
		w.OK(again.Next())
		arenatest.Equal(w, "the miss, after a second return", solution(resume()), solution(first))
		wantSprints(w, "alice", 5, "1. alice 4 ")
		w.Clock.Advance(again.Left())
		arenatest.Equal(w, "a sprint after its time", resume() != nil, false)
	})
}

func TestASecondSprintEndsTheFirst(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		first := sprintTo(w, w.Enter("alice"), game.Mastermind, 1)
		second := sprintTo(w, w.Enter("alice"), game.Mastermind, 0)
		w.OK(first.Answer(string(first.puzzle.made.Answer)))
		arenatest.Equal(w, "the first is over", first.View().Over, true)
		w.OK(second.Answer(string(second.puzzle.made.Answer)))
		arenatest.Equal(w, "solved in the second", second.View().Solved, 1)
		wantSprints(w, "alice", 5, "1. alice 1 ")
	})
}

func TestSprintsAreRankedByEachPlayersBest(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		for _, c := range []struct {
			name   string
			solved int
		}{{"ann", 2}, {"bob", 3}, {"cat", 2}, {"bob", 1}, {"dan", 0}} {
			sprintTo(w, w.Enter(c.name), game.Mastermind, c.solved) // never ended, as when a link drops
			w.Clock.Advance(time.Second)
		}
		sprintTo(w, w.Enter("dan"), game.Mild, 1)
		bot := arenatest.Keyed("dan")
		bot.Bot = true
		sprintTo(w, arenatest.Must(w.Try(bot)), game.Mastermind, 1)
		w.Restart()
		wantSprints(w, "dan", 5, "1. bob 3 2. ann 2 3. cat 2 ")
		wantSprints(w, "cat", 1, "1. bob 3 3. cat 2 ")

		w.OK(arena.CoreOf(w.Enter("bob")).Write(func(t *transaction.Tx) error {
			t.VoidScores(t.Actor.ID, true)
			return nil
		}))
		w.OK(w.Enter("ann").Forget())
		wantSprints(w, "bob", 5, "1. cat 2 ")

		w.Clock.Advance(SprintTime)
		w.OK(arena.CoreOf(w.Enter("cat")).Read(func(tx *store.Tx, player int64) error {
			arenatest.Equal(w, "open puzzles after the time", len(tx.OpenPuzzles(player)), 0)
			return nil
		}))
	})
}

func TestGuestsComeAfterTheOthers(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		guest := arenatest.Must(w.Try(arena.Visitor{}))
		sprint := sprintTo(w, guest, game.Mastermind, 2)
		sprintTo(w, w.Enter("ann"), game.Mastermind, 1)
		sprint.Stop()
		own := sprint.View().Top.Own
		arenatest.Equal(w, "the guest's rank", own.Rank, 2)
		wantSprints(w, "ann", 5, "1. ann 1 2. "+own.Name+" 2 ")
	})
}

func TestTheLeaderboardOfSprintsWaitsForItsTurn(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		ann := w.Enter("ann")
		w.WaitsForItsTurn(ann, func() { arenatest.Must(TopSprints(ann, game.Mastermind, false, 1)) })
	})
}
