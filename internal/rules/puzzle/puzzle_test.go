package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/testing/gametest"
	"codebreaker/internal/tools/problem"
)

// boards returns each of these sizes for the variants that allow it. No symbols
// means the variant's default.
func boards(sizes ...game.Rules) (valid []game.Rules) {
	for _, v := range game.Variants() {
		for _, r := range sizes {
			r.Variant, r.Symbols, r.Limit = v, cmp.Or(r.Symbols, game.Default(v).Symbols), cmp.Or(r.Limit, 10)
			if r.Validate() == nil {
				valid = append(valid, r)
			}
		}
	}
	return valid
}

func name(r game.Rules) string {
	return fmt.Sprintf("%s-%dx%d-unique=%t-limit=%d", r.Variant, r.Length, r.Symbols, r.NoRepeats, r.Limit)
}

func generate(tb testing.TB, rules game.Rules, level, seed int) Puzzle {
	tb.Helper()
	p, err := Generate(context.Background(), rules, level, rand.NewPCG(uint64(seed), uint64(level)))
	if err != nil {
		tb.Fatalf("%s, level %d, seed %d: %v", name(rules), level, seed, err)
	}
	return p
}

// checkByBruteForce scores every code. A clue is needed if some code breaks it
// and no other.
func checkByBruteForce(t *testing.T, p Puzzle, codes []game.Code) {
	t.Helper()
	var fitting []game.Code
	needed := make([]bool, len(p.Clues))
	for _, code := range codes {
		first, broken := 0, 0
		for i := 0; i < len(p.Clues) && broken < 2; i++ {
			if p.Rules.Score(code, p.Clues[i].Guess) != p.Clues[i].Feedback {
				if broken++; broken == 1 {
					first = i
				}
			}
		}
		switch broken {
		case 0:
			fitting = append(fitting, code)
		case 1:
			needed[first] = true
		}
		if clue, ok := p.Broken(code); ok != (broken > 0) || clue != first {
			t.Fatalf("%+v: %s is said to break clue %d (%t)", p, code, clue, ok)
		}
	}
	if !slices.Equal(fitting, []game.Code{p.Answer}) || slices.Contains(needed, false) || len(p.Clues) >= p.Rules.Limit {
		t.Fatalf("%+v: %v fit, and the clues needed are %v", p, fitting, needed)
	}
	for _, clue := range p.Clues {
		if clue.Guess == p.Answer || !slices.Contains(codes, clue.Guess) {
			t.Fatalf("%+v: %s is no clue", p, clue.Guess)
		}
	}
}

func TestDefaultBoardsGiveSoundPuzzlesOfEveryLevel(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		codes := gametest.AllCodes(rules)
		for level := 1; level <= Levels; level++ {
			different := map[string]bool{}
			for seed := range 25 {
				p := generate(t, rules, level, seed)
				checkByBruteForce(t, p, codes)
				different[fmt.Sprint(p)] = true
				if p.Level != level || len(p.Clues) < enoughClues || len(different) <= seed {
					t.Fatalf("level %d, seed %d: %+v", level, seed, p)
				}
			}
			if !reflect.DeepEqual(generate(t, rules, level, 1), generate(t, rules, level, 1)) {
				t.Errorf("%s, level %d: one seed gave two puzzles", v, level)
			}
		}
	}
}

func TestOtherBoardsGiveSoundPuzzles(t *testing.T) {
	for _, rules := range boards(
		game.Rules{Length: 1}, game.Rules{Length: 1, Symbols: 2, Limit: 2}, game.Rules{Length: 1, Symbols: 15, Limit: 15},
		game.Rules{Length: 2}, game.Rules{Length: 3}, game.Rules{Length: 3, Symbols: 3, NoRepeats: true},
		game.Rules{Length: 4, Symbols: 6, NoRepeats: true}, game.Rules{Length: 4, Symbols: 15, NoRepeats: true},
		game.Rules{Length: 4, Symbols: 6, Limit: 5}, game.Rules{Length: 5, Symbols: 8}, game.Rules{Length: 12, Symbols: 2},
	) {
		codes := gametest.AllCodes(rules)
		for level := 1; level <= Levels; level++ {
			checkByBruteForce(t, generate(t, rules, level, 1), codes)
		}
	}
}

func TestABoardThatCannotReachALevelSaysWhatItGave(t *testing.T) {
	for _, rules := range boards(game.Rules{Length: 1}) {
		if p := generate(t, rules, Levels, 1); p.Level != 1 {
			t.Errorf("%s: one place takes only counting, but got %+v", name(rules), p)
		}
	}
}

func TestRefusals(t *testing.T) {
	refused := func(rules game.Rules, level int, cause string) {
		t.Helper()
		if _, err := Generate(context.Background(), rules, level, rand.NewPCG(1, 1)); problem.CodeOf(err) != problem.Usage || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s, level %d: got %v, want %q", name(rules), level, err, cause)
		}
	}
	for cause, size := range map[string]game.Rules{
		"at most 32768 codes": {Length: 6},
		"too large":           {Length: game.MaxLength, Symbols: game.MaxColors},
		"more than 1 guess":   {Length: 4, Limit: 1},
		"fit in 10 rows":      {Length: 1, Symbols: 15}, // it takes 14 clues
	} {
		for _, rules := range boards(size) {
			refused(rules, 1, cause)
		}
	}
	for _, v := range game.Variants() {
		refused(game.Default(v), 0, "from 1 to 5")
		refused(game.Default(v), 6, "from 1 to 5")
		refused(game.Rules{Variant: v}, 1, "")
	}
}

// acceptedBoards lists every board that is small enough.
func acceptedBoards() (small []game.Rules) {
	for length := 1; length <= game.MaxLength; length++ {
		for symbols := game.MinColors; symbols <= game.MaxColors; symbols++ {
			for _, r := range boards(game.Rules{Length: length, Symbols: symbols}, game.Rules{Length: length, Symbols: symbols, NoRepeats: true}) {
				if _, ok := solver.AllCodes(r); ok {
					small = append(small, r)
				}
			}
		}
	}
	return small
}

func TestEveryAcceptedBoardFitsInTheMarks(t *testing.T) {
	for _, rules := range acceptedBoards() {
		if rules.Length*rules.Symbols > 64 {
			t.Errorf("%s has too many marks", name(rules))
		}
	}
}

func TestTheLargestBoardsReachEveryLevel(t *testing.T) {
	for _, rules := range boards(game.Rules{Length: 5, Symbols: 8}, game.Rules{Length: 7, Symbols: 4}) {
		for level := 1; level <= Levels; level++ {
			if p := generate(t, rules, level, 2); p.Level != level {
				t.Errorf("%s: asked for level %d, got %+v", name(rules), level, p)
			}
		}
	}
}

// leavingSource is a client who leaves at the first random number.
type leavingSource struct {
	rand.Source
	leave func()
	draws int
}

func (s *leavingSource) Uint64() uint64 {
	s.leave()
	s.draws++
	return s.Source.Uint64()
}

func TestTheSearchStopsWhenItsClientLeaves(t *testing.T) {
	rules := game.Default(game.Mastermind)
	rules.Length = 2 // too small for the hardest level, so the search would use its whole budget
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	source := &leavingSource{Source: rand.NewPCG(1, 1), leave: leave}
	if _, err := Generate(ctx, rules, Levels, source); !errors.Is(err, context.Canceled) || source.draws > 1000 {
		t.Errorf("after %d random numbers: %v", source.draws, err)
	}
}
