package game

import (
	"fmt"
	"math"
)

// Mastermind is the game of colored pegs, with black and white pins for clues.
const Mastermind Variant = "mastermind"

var mastermind = definition{
	variant: Mastermind,
	title:   "Mastermind",
	description: "Find the hidden row of colors. Each guess earns a black pin ● for every peg of the right color " +
		"in the right place, and a white pin ○ for every other peg whose color is elsewhere in the code.",
	guesses: "guesses",
	symbols: colorSymbols{},
	score:   scorePins,
	clues: func(r Rules) []Clue {
		return []Clue{
			{
				Name: "black", Label: "bp", Meaning: "black pins, right color and place", spoken: "%s black",
				Max: r.Length, field: func(f *Feedback) *int { return &f.Black },
			},
			{
				Name: "white", Label: "wp", Meaning: "white pins, right color elsewhere", spoken: "%s white",
				Max: r.Length, field: func(f *Feedback) *int { return &f.White },
			},
		}
	},
	matches: func(_ Rules, f Feedback) (int, int) { return f.Black, f.White },
	presets: []Preset{
		{"First game", Rules{Length: 3, Symbols: 4, NoRepeats: true, Limit: 10}},
		{"Easy", Rules{Length: 4, Symbols: 6, NoRepeats: true, Limit: 12}},
		{"Classic", Rules{Length: 4, Symbols: 6, Limit: 10}},
		{"Bulls and Cows", Rules{Length: 4, Symbols: 10, NoRepeats: true, Limit: 12}},
		{"Super 5x8", Rules{Length: 5, Symbols: 8, Limit: 12}},
	},
	meanGuesses: func(r Rules) float64 {
		pegs := float64(r.Length)
		ordering := pegs / 2 // once the colors are known, only the black pins tell anything
		if r.NoRepeats {
			ordering = pegs
		}
		return max(ordering, 1.3+0.33*math.Log(float64(r.Codes()))+0.42*float64(r.Symbols)/pegs)
	},
	checkFeedback: func(r Rules, f Feedback) error {
		if f.Black < 0 || f.White < 0 || f.White > r.Length-f.Black {
			return fmt.Errorf("black and white must each be from 0 to %d, and at most %[1]d together", r.Length)
		}
		return nil
	},
}

func scorePins(secret, guess Code) Feedback {
	var feedback Feedback
	var unmatched [256]int8
	for place := range len(secret) {
		if secret[place] == guess[place] {
			feedback.Black++
		} else {
			unmatched[secret[place]]++
		}
	}
	for place := range len(secret) {
		if secret[place] != guess[place] && unmatched[guess[place]] > 0 {
			unmatched[guess[place]]--
			feedback.White++
		}
	}
	return feedback
}
