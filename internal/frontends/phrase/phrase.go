// Package phrase holds the wording that the full screen, line mode and reports
// have in common.
package phrase

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/columns"
)

// If returns text if it applies, and otherwise nothing.
func If(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// Either returns yes if it applies, and otherwise no.
func Either(applies bool, yes, no string) string { return If(applies, yes) + If(!applies, no) }

// Plural counts a noun: "1 guess", "2 guesses".
func Plural[N int | int64](n N, noun string) string {
	return fmt.Sprintf("%d %s%s", n, noun, If(n != 1, Either(strings.HasSuffix(noun, "s"), "es", "s")))
}

// Codes gives a number of codes in words, and marks an estimate as one.
func Codes(count solver.Count) string {
	return If(!count.Exact, "about ") + Plural(count.Codes, "code")
}

// OwnName is what a player is called on their own screen. A pupil's account has a generated
// name, which would not tell them whose code they typed.
func OwnName(s *arena.Session) string {
	who := s.Identity()
	return columns.Isolate(cmp.Or(who.RosterName, who.Name))
}

// Outcome tells a player how their game ended, without its secret.
func Outcome(view views.Game) string {
	guesses, who := Plural(len(view.Rows), "guess"), Either(view.Anothers, "The player", "You")
	switch view.Outcome {
	case game.Won:
		return who + " won in " + guesses + "!"
	case game.Quit:
		return who + " quit after " + guesses + "."
	}
	return "Game over after " + guesses + "."
}

// Duration writes a length of time without its zero parts: "3m", "1h 5m", "1m 30s".
func Duration(d time.Duration) string {
	d = d.Round(time.Second)
	if d >= time.Hour {
		d = d.Round(time.Minute)
	}
	var parts []string
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if d >= unit {
			parts = append(parts, fmt.Sprintf("%d%c", d/unit, "dhms"[i]))
			d %= unit
		}
	}
	if parts == nil {
		return "0s"
	}
	return strings.Join(parts, " ")
}

// CodeForm says what a code is made of: "4 colors from 1 to 6".
func CodeForm(rules game.Rules) string {
	alphabet := rules.Alphabet()
	return fmt.Sprintf("%s from %c to %c",
		Plural(rules.Length, rules.Variant.Traits().Symbol), alphabet[0], alphabet[len(alphabet)-1])
}

// Capitalized puts the first letter in upper case, in any script.
func Capitalized(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Sentence gives a message a capital and one full stop, unless it is empty.
func Sentence(text string) string {
	return If(text != "", Capitalized(strings.TrimSuffix(text, "."))+".")
}

// CodeSize describes the codes that rules allow: "4 pegs, 6 colors, no repeats".
func CodeSize(rules game.Rules) string {
	return strings.Join(rules.Size(), ", ") + If(rules.NoRepeats, ", no repeats")
}

// GiveUpCost says what giving a game up now would cost, or is "" if it would
// change no rank or grade.
func GiveUpCost(g views.Game) string {
	loss := fmt.Sprintf("It counts as a loss, at %d guesses", g.Rules.LossScore())
	switch {
	case g.MayPass:
		return ""
	case g.SharedClock:
		return loss + "."
	case g.PlayedAlone:
		return loss + ", and the round cannot be played again."
	case len(g.Rows) == 0:
		return ""
	case g.Kind == kinds.Daily, g.Room != "":
		return "It counts as a loss, and you have no second try."
	case g.Ranked:
		return loss + ", on the leaderboard."
	}
	return ""
}
