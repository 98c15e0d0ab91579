package command

import (
	"fmt"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/lesson"
)

// Words is a command that takes a variant and rules, with those that differ from the default.
func (n Name) Words(rules game.Rules) string {
	words, usual := []string{string(n)}, game.Default(rules.Variant)
	add := func(applies bool, format string, args ...any) {
		if applies {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	colors := rules.Variant.Traits().Colors
	add(rules.Variant != defaultVariant && !n.IsGame(), "%s", rules.Variant)
	add(rules.Length != usual.Length && colors, "--pegs %d", rules.Length)
	add(rules.Length != usual.Length && !colors, "--digits %d", rules.Length)
	add(rules.Symbols != usual.Symbols, "--colors %d", rules.Symbols)
	add(rules.NoRepeats, "--no-repeats")
	add(rules.Limit != usual.Limit, "--guesses %d", rules.Limit)
	return strings.Join(words, " ")
}

// DuelWords is the command that asks for a duel under these rules, with the named player or with anyone.
func DuelWords(rules game.Rules, with string) string {
	if with != "" {
		return Duel.Words(rules) + " --with " + with
	}
	return Duel.Words(rules)
}

// LessonWords is the command line that opens a lesson.
func LessonWords(l lesson.Lesson) string { return fmt.Sprintf("%s %s %d", Learn, l.Variant, l.Number) }

// GameWords is the command that starts a solo game. A game is stored only with its first guess, and until then
// this is its place.
func GameWords(rules game.Rules, secret game.Code, random, practice bool) string {
	words := Name(rules.Variant).Words(rules)
	if secret != "" {
		words += " --secret " + string(secret)
	} else if random {
		words += " --random"
	}
	if practice {
		words += " --practice"
	}
	return words
}

// RoomWords is the command that comes back to a room, with a seat or as a spectator.
func RoomWords(code string, seated bool) string {
	if seated {
		return "join " + code
	}
	return "watch " + code
}
