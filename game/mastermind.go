package game

import "fmt"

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
				Name: "black", Label: "bp", Meaning: "right color in the right place", spoken: "%s black",
				Max: r.Length, field: func(f *Feedback) *int { return &f.Black },
			},
			{
				Name: "white", Label: "wp", Meaning: "right color in another place", spoken: "%s white",
				Max: r.Length, field: func(f *Feedback) *int { return &f.White },
			},
		}
	},
	matches: func(_ Rules, f Feedback) (int, int) { return f.Black, f.White },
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
