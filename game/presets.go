package game

import "math"

// Preset is a set of rules with a name.
type Preset struct {
	Name  string
	Rules Rules
}

// Presets lists some good rules for the variant, from the fewest codes to the most.
func (v Variant) Presets() []Preset {
	var presets []Preset
	for _, preset := range v.definition().presets {
		preset.Rules.Variant = v
		presets = append(presets, preset)
	}
	return presets
}

// FittingLimit proposes a limit for the rules: twice the guesses that the solver takes on average.
// tooSmall is set if the rules' own limit is under one and a half times that average.
// docs/reference/rules.md has the measurements.
func (r Rules) FittingLimit() (limit int, tooSmall bool) {
	mean := r.EstimatedMean()
	guesses := func(times float64) int { return int(min(int64(math.Ceil(times*mean)), r.Codes())) }
	return guesses(2), r.Limit < guesses(1.5)
}

// EstimatedMean is about how many guesses the solver takes on average, if it has no limit.
func (r Rules) EstimatedMean() float64 { return r.Variant.definition().meanGuesses(r) }
