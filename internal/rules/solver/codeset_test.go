package solver

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/game"
)

func TestCodeSetsAgreeWithTheRules(t *testing.T) {
	for _, rules := range []game.Rules{mind(1, 2), mind(4, 6), mind(12, 2), mind(3, 15), mind(5, 8), noRepeats(6, 6), mild(1), mild(4)} {
		set, ok := AllCodes(rules)
		codes := slices.Collect(set.Codes())
		if distinct := slices.Compact(slices.Sorted(set.Codes())); !ok || int64(len(distinct)) != rules.Codes() {
			t.Fatalf("%s: %d different codes", name(rules), len(distinct))
		}
		random := rand.New(rand.NewPCG(1, 1))
		secret := rules.Random(random)
		for _, guess := range []game.Code{rules.Random(random), rules.Random(random), rules.Random(random), secret} {
			row, sizes := game.Row{Guess: guess, Feedback: rules.Score(secret, guess)}, map[game.Feedback]int{}
			for _, c := range codes {
				sizes[rules.Score(c, guess)]++
			}
			fit, parts, canWin := set.Split(row)
			if slices.Sort(parts); !slices.Equal(parts, slices.Sorted(maps.Values(sizes))) || canWin != slices.Contains(codes, guess) {
				t.Fatalf("%s: %s makes parts %v and can win: %t; want %v", name(rules), guess, parts, canWin, sizes)
			}
			codes = slices.DeleteFunc(codes, func(c game.Code) bool { return rules.Score(c, guess) != row.Feedback })
			for _, got := range []CodeSet{fit, set.Keep(row)} {
				if n := random.IntN(len(codes)); got.Len() != len(codes) || !slices.Equal(slices.Collect(got.Codes()), codes) || got.At(n) != codes[n] {
					t.Fatalf("%s: %v leaves %d codes, want %d", name(rules), row, got.Len(), len(codes))
				}
			}
			set = fit
		}
		if fit := set.Keep(game.Row{Guess: secret, Feedback: game.Feedback{Black: -1, HD: 99}}); fit.Len() != 0 {
			t.Errorf("%s: %d codes fit a reply that cannot be", name(rules), fit.Len())
		}
	}
	if _, ok := AllCodes(mild(5)); ok {
		t.Error("listed a board of 100,000 codes")
	}
}
