package command

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

// The commands that find a game.
const (
	Duel  Name = "duel"
	Rooms Name = "rooms"
)

var duelCommand = spec{
	name:    Duel,
	args:    "[VARIANT]",
	summary: "race a friend, whoever is waiting, or the computer",
	details: "You are paired with the player who has waited longest under the same rules, and\n" +
		"it starts by itself. The fewest guesses win, then the shorter time. While you\n" +
		"wait, /computer or /computer LEVEL takes the computer instead. With --json you\n" +
		"meet only others with --json. With --with you wait for that player alone, who\n" +
		"sees it on the home screen and in menu. Whoever asks first chooses the rules.",
	interactive: true, screen: true, takesVariant: true, setsLimit: true,
	options:  slices.Concat(ruleOptions, []option{withOption, rivalOption}),
	read:     checkDuel,
	examples: []string{"duel", "duel mild --rival easy"},
}

var withOption = option{
	name: "with", value: "NAME",
	help: "wait for this player alone, or take their invitation",
	set:  func(r *Request, name string) error { r.Player = name; return nil },
}

func checkDuel(p *parser) error {
	switch {
	case p.has(withOption.name) && p.Player == "":
		return usage("--with needs a player's name")
	case p.Player != "" && p.ComputerLevel != "":
		return usage("--with and --rival cannot both be given: a duel has one opponent")
	}
	return nil
}

var roomsCommand = spec{
	name:    Rooms,
	summary: "open rooms to join, and your own",
	details: "First come the rooms opened with race --open, then those that you host or have\n" +
		"entered, newest first. Without --limit it shows 50 of each, and all of yours\n" +
		"that have not ended. Duels with the computer are in history.",
	screen:  true,
	options: []option{limitOption},
}

var rivalOption = option{
	name: "rival", value: "LEVEL",
	help: "a computer player: easy, medium, hard or perfect",
	set:  oneOf(kinds.ComputerLevels(), func(r *Request) *string { return &r.ComputerLevel }),
}

var openOption = option{
	name: "open",
	help: "list the room in rooms, for anyone to join",
	set:  flag(func(r *Request) *bool { return &r.Open }),
}

// DuelWords is the command that asks for a duel under these rules, with the named player or with anyone.
func DuelWords(rules game.Rules, with string) string {
	if with != "" {
		return Duel.Words(rules) + " --with " + with
	}
	return Duel.Words(rules)
}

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
