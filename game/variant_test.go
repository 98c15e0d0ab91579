package game_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

func TestEveryVariantIsDescribed(t *testing.T) {
	for _, variant := range game.Variants() {
		rules, traits := game.Default(variant), variant.Traits()
		words := []string{variant.Title(), traits.Description, traits.Place, traits.Symbol, traits.Guesses, variant.Legend()}
		for _, clue := range rules.Clues() {
			words = append(words, clue.Name, clue.Label, clue.Meaning)
		}
		if err := rules.Validate(); err != nil || slices.Contains(words, "") {
			t.Errorf("%s: got %v and the words %q", variant, err, words)
		}
		if got, want := rules.Codes(), len(gametest.AllCodes(rules)); got != int64(want) {
			t.Errorf("%s has %d codes, not %d", variant, want, got)
		}
	}
}

func TestEveryVariantReadsWhatItWrites(t *testing.T) {
	check(t, func(t *rapid.T) {
		rules := drawAnyRules(t)
		secret, guess := drawCode(t, rules), drawCode(t, rules)
		if got, err := rules.ParseGuess(rules.FormatCode(guess)); got != guess {
			t.Fatalf("%q reads back as %q, %v", guess, got, err)
		}
		feedback := rules.Score(secret, guess)
		var values []string
		for _, clue := range rules.Clues() {
			values = append(values, fmt.Sprint(clue.Of(feedback)))
		}
		if got, err := rules.ParseFeedback(strings.Join(values, ",")); got != feedback || err != nil {
			t.Fatalf("%+v reads back as %+v, %v", feedback, got, err)
		}
		right := 0
		for place := range len(secret) {
			if secret[place] == guess[place] {
				right++
			}
		}
		if placed, misplaced := rules.Matches(feedback); placed != right || misplaced < 0 || placed+misplaced > rules.Length {
			t.Fatalf("%d places are right, and %+v shows %d and %d", right, feedback, placed, misplaced)
		}
	})
}

func TestHowThingsAreWritten(t *testing.T) {
	for _, c := range [][2]string{
		{classic.FormatCode("1122"), "1 1 2 2"},
		{mild.FormatCode("0395"), "0395"},
		{classic.FormatFeedback(game.Feedback{Black: 1, White: 2}), "bp=1, wp=2"},
		{mild.FormatFeedback(game.Feedback{SVD: -5, HD: 3}), "SVD=-5, HD=3"},
		{game.Mastermind.Legend(), "bp: black pins, right color and place. wp: white pins, right color elsewhere."},
		{game.Mild.Legend(), "SVD: the code's digit sum less yours (above 0: go higher). HD: wrong places."},
		{fmt.Sprint(pegs(1, 6).Size(), mild.Size()), "[1 peg 6 colors] [4 digits]"},
		{fmt.Sprint(noRepeats(4, 10).Codes(), pegs(12, 15).Codes()), "5040 129746337890625"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestParseFeedback(t *testing.T) {
	for _, c := range []struct {
		rules game.Rules
		want  game.Feedback
		typed []string
	}{
		{classic, game.Feedback{Black: 1, White: 2}, []string{"1,2", " 1  2 ", "12", "1b 2w", "1B2W", "2w, 1b", "1/2", "۱،۲", "１２"}},
		{mild, game.Feedback{SVD: -16, HD: 4}, []string{"-16,4", "−۱۶ ۴", "-16/4"}},
		{mild, game.Feedback{SVD: 9, HD: 3}, []string{"+9/3", "9 3"}},
	} {
		for _, typed := range c.typed {
			if got, err := c.rules.ParseFeedback(typed); got != c.want || err != nil {
				t.Errorf("%q: got %+v, %v", typed, got, err)
			}
		}
	}
	for rules, texts := range map[game.Rules][]string{
		classic: {"", "1", "1b", "1 2 3", "123", "1b 2b", "1w 2", "1x 2", "1.2", "a,b"}, pegs(10, 6): {"10"}, mild: {"93"},
	} {
		for _, typed := range texts {
			if got, err := rules.ParseFeedback(typed); !errors.Is(err, game.ErrFeedbackForm) {
				t.Errorf("%q: got %+v, %v", typed, got, err)
			}
		}
	}
	for rules, cause := range map[game.Rules]string{
		classic: "black and white must each be from 0 to 4, and at most 4 together",
		mild:    "SVD must be from -36 to 36, and HD from 0 to 4",
	} {
		for _, typed := range []string{"37,0", "-37,0", "0,5", "1,-1", "1,99999999999999999999", "99999999999999999999,1"} {
			if _, err := rules.ParseFeedback(typed); err == nil || err.Error() != cause {
				t.Errorf("%q: got %v, want %q", typed, err, cause)
			}
		}
	}
}

func TestAnUnknownVariantPlaysAsNoOther(t *testing.T) {
	rules := classic
	rules.Variant = "chess"
	_, guessErr := rules.ParseGuess("1234")
	_, _, secretErr := rules.ParseSecret("1234")
	if guessErr == nil || secretErr == nil || rules.Score("1234", "1234") != (game.Feedback{}) || rules.Variant.Title() != "" {
		t.Errorf("it has the errors %v and %v, and the title %q", guessErr, secretErr, rules.Variant.Title())
	}
}
