package game

// Mild is Master Mild, the game of digits with two distances for clues.
const Mild Variant = "mild"

var mild = definition{
	variant: Mild,
	title:   "Master Mild",
	description: "Find the hidden digits. Each guess earns two numbers. SVD is the code's digit sum less yours, " +
		"so + means go higher and - means go lower. HD is the number of places that differ.",
	guesses:    "tries",
	secretFile: true,
	symbols:    digitSymbols{},
	score:      scoreDistances,
	clues: func(r Rules) []Clue {
		return []Clue{
			{
				Name: "svd", Label: "SVD", spoken: "SVD %s",
				Meaning: "the code's digit sum less yours (above 0: go higher)",
				Min:     -9 * r.Length, Max: 9 * r.Length, field: func(f *Feedback) *int { return &f.SVD },
			},
			{
				Name: "hd", Label: "HD", Meaning: "wrong places", spoken: "HD %s",
				Max: r.Length, field: func(f *Feedback) *int { return &f.HD },
			},
		}
	},
	matches: func(r Rules, f Feedback) (int, int) { return r.Length - f.HD, 0 },
	presets: []Preset{
		{"First game", Rules{Length: 2, Symbols: 10, Limit: 10}},
		{"Easy", Rules{Length: 3, Symbols: 10, Limit: 10}},
		{"Classic", Rules{Length: 4, Symbols: 10, Limit: 10}},
		{"Long", Rules{Length: 6, Symbols: 10, Limit: 18}},
	},
	meanGuesses: func(r Rules) float64 { return min(2*float64(r.Length), 1.6+1.15*float64(r.Length)) },
}

func scoreDistances(secret, guess Code) Feedback {
	var feedback Feedback
	for place := range len(secret) {
		feedback.SVD += int(secret[place]) - int(guess[place])
		if secret[place] != guess[place] {
			feedback.HD++
		}
	}
	return feedback
}
