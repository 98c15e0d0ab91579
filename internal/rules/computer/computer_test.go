package computer

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/tools/problem"
)

// boards returns each variant's default rules, and its valid extremes.
func boards() (all []game.Rules) {
	for _, v := range game.Variants() {
		standard := game.Default(v)
		for _, r := range []game.Rules{
			standard,
			{Variant: v, Length: 1, Symbols: standard.Symbols, Limit: 1},
			{Variant: v, Length: 1, Symbols: game.MinColors, Limit: 10},
			{Variant: v, Length: 4, Symbols: 4, NoRepeats: true, Limit: 10},
			{Variant: v, Length: 6, Symbols: standard.Symbols, Limit: 10},
			{Variant: v, Length: game.MaxLength, Symbols: standard.Symbols, Limit: 3},
			{Variant: v, Length: game.MaxLength, Symbols: game.MaxColors, NoRepeats: true, Limit: 2},
		} {
			if r.Validate() == nil {
				all = append(all, r)
			}
		}
	}
	return all
}

func name(r game.Rules) string {
	return fmt.Sprintf("%s-%dx%d-unique=%t-limit=%d", r.Variant, r.Length, r.Symbols, r.NoRepeats, r.Limit)
}

func play(tb testing.TB, pool *solver.Pool, rules game.Rules, level string, seed uint64, secret game.Code) []Move {
	tb.Helper()
	moves, err := Play(tb.Context(), pool, rules, level, seed, func(guess game.Code) game.Feedback { return rules.Score(secret, guess) })
	if err != nil {
		tb.Fatal(err)
	}
	return moves
}

func rowsOf(moves []Move) (rows []game.Row) {
	for _, move := range moves {
		rows = append(rows, move.Row)
	}
	return rows
}

func TestTheComputerPlaysAWholeLegalGameUnderAnyRules(t *testing.T) {
	for _, rules := range boards() {
		for _, level := range kinds.ComputerLevels() {
			secret := rules.Random(rand.NewPCG(7, 7))
			moves := play(t, solver.NewPool(), rules, level, 1, secret)
			g, err := game.New(rules, secret)
			var before time.Duration
			for i, move := range moves {
				if g, err = g.Play(string(move.Guess)); err != nil {
					break
				}
				if move.After-before < 500*time.Millisecond || slices.Contains(rowsOf(moves[:i]), move.Row) {
					t.Errorf("%s, %s: move %d of %v is hasty or a repeat", name(rules), level, i+1, moves)
				}
				before = move.After
			}
			if err != nil || g.Outcome() == game.Playing || !slices.Equal(g.Rows(), rowsOf(moves)) {
				t.Errorf("%s, %s: %v is no finished game: %v", name(rules), level, moves, err)
			}
		}
	}
}

// Two secrets that give the same first replies must get the same next move.
func TestMovesDependOnlyOnTheComputersOwnFeedback(t *testing.T) {
	for _, v := range game.Variants() {
		small, large := game.Default(v), game.Default(v)
		large.Length, large.Limit = 6, 4
		for _, rules := range []game.Rules{small, large} {
			for _, level := range kinds.ComputerLevels() {
				const shared = 2
				var secret, other game.Code
				var moves []Move
				for source := rand.NewPCG(3, 4); other == ""; { // the rows may leave a secret no twin
					secret = rules.Random(source)
					moves = play(t, solver.NewPool(), rules, level, 5, secret)
					for try := 0; try < 50_000 && other == "" && len(moves) > shared; try++ {
						code := rules.Random(source)
						if _, ruledOut := solver.RuledOutBy(rules, rowsOf(moves[:shared]), code); !ruledOut && code != secret {
							other = code
						}
					}
				}
				again := play(t, solver.NewPool(), rules, level, 5, other)
				again[shared].Feedback = moves[shared].Feedback
				if !slices.Equal(again[:shared+1], moves[:shared+1]) {
					t.Errorf("%s, %s: %v on %s, but %v on %s", name(rules), level, moves, secret, again, other)
				}
			}
		}
	}
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	for _, v := range game.Variants() {
		rules, hints := game.Default(v), solver.NewPool()
		secret := rules.Random(rand.NewPCG(1, 1))
		for _, level := range kinds.ComputerLevels() {
			moves := play(t, hints, rules, level, 1, secret)
			if !slices.Equal(moves, play(t, solver.NewPool(), rules, level, 1, secret)) {
				t.Errorf("%s, %s: one seed gave two games", v, level)
			}
			if slices.Equal(moves, play(t, hints, rules, level, 2, secret)) {
				t.Errorf("%s, %s: two seeds gave one game", v, level)
			}
		}
	}
}

func TestPerfectFollowsTheHints(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		secret := rules.Random(rand.NewPCG(2, 2))
		steps, err := solver.NewPool().Crack(t.Context(), rules, secret)
		moves := play(t, solver.NewPool(), rules, "perfect", 9, secret)
		if err != nil || !slices.EqualFunc(steps, moves, func(s solver.Step, m Move) bool { return s.Row == m.Row }) {
			t.Errorf("%s: played %v, and the solver %v (%v)", v, moves, steps, err)
		}
	}
}

func TestFailures(t *testing.T) {
	rules := game.Default(game.Variants()[0])
	secret := rules.Random(rand.NewPCG(1, 1))
	reply := func(guess game.Code) game.Feedback { return rules.Score(secret, guess) }
	pool := solver.NewPool()
	if _, err := Play(t.Context(), pool, rules, "best", 1, reply); problem.CodeOf(err) != problem.Usage {
		t.Errorf("with a bad level: %v", err)
	}
	if _, err := Play(t.Context(), pool, game.Rules{}, "easy", 1, reply); problem.CodeOf(err) != problem.Usage {
		t.Errorf("with bad rules: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Play(ctx, pool, rules, "easy", 1, reply); !errors.Is(err, context.Canceled) {
		t.Errorf("when canceled: %v", err)
	}
}

func TestEveryLevelStopsInMidGame(t *testing.T) {
	rules := game.Rules{Variant: game.Mastermind, Length: game.MaxLength, Symbols: game.MaxColors, Limit: game.MaxLimit}
	secret := rules.Random(rand.NewPCG(1, 1))
	for _, level := range kinds.ComputerLevels() {
		ctx, cancel := context.WithCancel(t.Context())
		replies := 0
		_, err := Play(ctx, solver.NewPool(), rules, level, 1, func(guess game.Code) game.Feedback {
			replies++
			cancel()
			return rules.Score(secret, guess)
		})
		if !errors.Is(err, context.Canceled) || replies > 5 {
			t.Errorf("%s: %v after %d guesses, though it was canceled at the first", level, err, replies)
		}
	}
}
