package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/game"
)

func TestListsAndHintsAgreeWithEveryCodeTried(t *testing.T) {
	pool, random := unpacedPool(), rand.New(rand.NewPCG(5, 1))
	listed, probes := 0, 0
	for _, rules := range []game.Rules{mind(4, 6), mild(3)} {
		all := []game.Code{""}
		for range rules.Length {
			var longer []game.Code
			for _, code := range all {
				for _, symbol := range rules.Alphabet() {
					longer = append(longer, code+game.Code(symbol))
				}
			}
			all = longer
		}
		for trial := range 24 {
			rows := randomRows(rules, random, rules.Random(random), 2+trial%3)
			fit := slices.DeleteFunc(slices.Clone(all), func(code game.Code) bool {
				_, ruledOut := RuledOutBy(rules, rows, code)
				return ruledOut
			})
			want := fit
			if len(fit) > 12 {
				want = nil
			}
			list, listErr := pool.List(t.Context(), rules, rows)
			steps, reviewErr := pool.Review(t.Context(), rules, rows)
			hint, hintErr := pool.Hint(t.Context(), rules, rows)
			if listErr != nil || reviewErr != nil || hintErr != nil {
				t.Fatal(listErr, reviewErr, hintErr)
			}
			if last := steps[len(steps)-1]; !slices.Equal(list.Codes, want) || !slices.Equal(last.Codes, want) {
				t.Errorf("%v: listed %v and reviewed %v, want %v", rows, list.Codes, last.Codes, want)
			}

			parts, worst, sum := map[game.Feedback]int64{}, int64(0), int64(0)
			for _, code := range fit {
				parts[rules.Score(code, hint.Guess)]++
			}
			for _, size := range parts {
				worst, sum = max(worst, size), sum+size*size
			}
			if hint.Worst != worst || hint.Probe == slices.Contains(fit, hint.Guess) || math.Abs(hint.Expected-float64(sum)/float64(len(fit))) > 1e-9 {
				t.Errorf("%v: the hint %+v splits the codes into %v", rows, hint, parts)
			}
			listed, probes = listed+oneIf(want != nil), probes+oneIf(hint.Probe)
		}
	}
	if listed == 0 || probes == 0 {
		t.Errorf("only %d lists and %d probes were tried", listed, probes)
	}
}
