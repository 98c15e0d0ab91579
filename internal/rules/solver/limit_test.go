package solver

import (
	"math/rand/v2"
	"testing"

	"codebreaker/game"
)

// leastLimit is the smallest that is not too small.
func leastLimit(rules game.Rules) int {
	for rules.Limit = 1; ; rules.Limit++ {
		if _, tooSmall := rules.FittingLimit(); !tooSmall {
			return rules.Limit
		}
	}
}

func measurePar(t testing.TB, rules game.Rules, games int) (mean float64, worst int) {
	pool, source := unpacedPool(), rand.NewPCG(1, 2)
	rules.Limit = game.MaxLimit
	for range games {
		par, err := pool.Par(t.Context(), rules, rules.Random(source))
		if err != nil {
			t.Fatal(err)
		}
		mean, worst = mean+float64(par)/float64(games), max(worst, par)
	}
	return mean, worst
}

func unrepeated(rules game.Rules) game.Rules {
	rules.NoRepeats = true
	return rules
}

func TestALimitIsTooSmallBelowHalfAgainTheSolversMean(t *testing.T) {
	for _, rules := range []game.Rules{mind(1, 15), mind(2, 15), mind(3, 4), mind(4, 6), mind(8, 2), unrepeated(mind(6, 6)), mild(1), mild(3), mild(4)} {
		mean, _ := measurePar(t, rules, 16)
		if ratio := float64(leastLimit(rules)) / mean; ratio < 1.3 || ratio > 1.9 {
			t.Errorf("%s: the least limit is %d, and the solver takes %.2f", name(rules), leastLimit(rules), mean)
		}
	}
}

func TestDefaultsPresetsAndProposalsAreNotTooSmall(t *testing.T) {
	for _, variant := range game.Variants() {
		presets, hasDefault := variant.Presets(), false
		for _, preset := range presets {
			if _, tooSmall := preset.Rules.FittingLimit(); tooSmall || preset.Rules.Validate() != nil {
				t.Errorf("%s: the preset %s is invalid or has too few guesses", variant, preset.Name)
			}
			hasDefault = hasDefault || preset.Rules == game.Default(variant)
		}
		if !hasDefault {
			t.Errorf("no preset of %s has its default rules", variant)
		}
		for rules := game.Default(variant); rules.Length <= game.MaxLength; rules.Length++ {
			rules.Limit, _ = rules.FittingLimit()
			if _, tooSmall := rules.FittingLimit(); tooSmall || rules.Validate() != nil {
				t.Errorf("the proposal %+v is no good", rules)
			}
		}
	}
}

// BenchmarkLimits sets the least limit beside the solver's games, on boards too
// slow for a test. An iteration is a game.
func BenchmarkLimits(b *testing.B) {
	for _, rules := range []game.Rules{
		mind(4, 6), mind(5, 8), mind(4, 15), mind(12, 2), mind(6, 10), mind(8, 10), mind(12, 15),
		unrepeated(mind(4, 10)), unrepeated(mind(8, 10)), mild(4), mild(6), mild(12),
	} {
		b.Run(name(rules), func(b *testing.B) {
			mean, worst := measurePar(b, rules, b.N)
			b.ReportMetric(mean, "mean")
			b.ReportMetric(float64(worst), "worst")
			b.ReportMetric(float64(leastLimit(rules)), "least-limit")
		})
	}
}
