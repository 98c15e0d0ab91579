package phrase

import (
	"testing"
	"time"

	"codebreaker/internal/rules/solver"
)

func TestPhrases(t *testing.T) {
	for want, got := range map[string]string{
		"0 games":        Plural(0, "game"),
		"1 guess":        Plural(1, "guess"),
		"2 guesses":      Plural(2, "guess"),
		"1 code":         Codes(solver.Count{Codes: 1, Exact: true}),
		"about 70 codes": Codes(solver.Count{Codes: 70}),
		"":               Sentence(""),
		"Мария is out.":  Sentence("мария is out"),
		"Done.":          Sentence("done."),
		"0s":             Duration(-time.Minute),
		"1m 30s":         Duration(89600 * time.Millisecond),
		"1h":             Duration(time.Hour + 29*time.Second),
		"7d":             Duration(7*24*time.Hour - time.Second),
		"1d 5m":          Duration(24*time.Hour + 5*time.Minute),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
