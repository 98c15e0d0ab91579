package command

import "slices"

// The commands of puzzles.
const (
	Puzzle Name = "puzzle"
	Menu   Name = "menu"
)

var puzzleCommand = spec{
	name:    Puzzle,
	args:    "[VARIANT]",
	summary: "a logic puzzle: find the one code that fits the rows",
	details: "You have one answer. Without --level, two solved take you up a level and a miss\n" +
		"takes you down. A miss, or a puzzle left unanswered, ends your run.",
	interactive: true, screen: true, takesVariant: true,
	options: slices.Concat(ruleOptions, []option{{
		name: "level", value: "N",
		help: "how much reasoning it needs, 1-5",
		set:  number(1, 5, func(r *Request) *int { return &r.Level }),
	}}),
	examples: []string{"puzzle", "puzzle mild --level 3"},
}

var menuCommand = spec{
	name:        Menu,
	summary:     "all there is to play, as numbered lines",
	details:     "It suits a screen reader, and comes back after each game. Enter alone lists it\nagain, and q leaves.",
	interactive: true,
}
