package command

import (
	"slices"

	"codebreaker/game"
)

// The commands of puzzles.
const (
	Puzzle Name = "puzzle"
	Sprint Name = "sprint"
	Menu   Name = "menu"
)

var puzzleCommand = spec{
	name:    Puzzle,
	args:    "[VARIANT]",
	summary: "a logic puzzle: find the one code that fits the rows",
	details: "You have one answer, and /hint gives the next step towards it. An open puzzle is\n" +
		"kept until you answer it or give it up. At the default rules, two solved take\n" +
		"you up a level, and a miss takes you down and ends your run.",
	interactive: true, screen: true, takesVariant: true,
	options: slices.Concat(ruleOptions, []option{{
		name: "level", value: "N",
		help: "how much reasoning a new puzzle needs, 1-5",
		set:  number(1, 5, func(r *Request) *int { return &r.Level }),
	}, {
		name: "new",
		help: "give up the open puzzle with these rules first",
		set:  flag(func(r *Request) *bool { return &r.New }),
	}}),
	examples: []string{"puzzle", "puzzle mild --level 3"},
}

var sprintCommand = spec{
	name:    Sprint,
	args:    "[VARIANT]",
	summary: "as many puzzles as you can solve in five minutes",
	details: "They get harder as you go, and a miss costs 20 seconds. /quit ends it early.\n" +
		"top --sprint ranks each player's best.",
	interactive: true, screen: true, takesVariant: true,
	examples: []string{"sprint mild"},
}

var sprintOption = option{
	name: "sprint",
	help: "rank each player's best sprint",
	set:  flag(func(r *Request) *bool { return &r.Sprint }),
}

// checkTopSprints refuses the options of top that mean nothing for sprints.
func checkTopSprints(p *parser) error {
	if p.Sprint && (p.Daily || p.Rules != game.Default(p.Rules.Variant)) {
		return usage("a sprint is played at the default rules, so --sprint takes no rule options and no --daily")
	}
	return nil
}

var menuCommand = spec{
	name:        Menu,
	summary:     "all there is to play, as numbered lines",
	details:     "It suits a screen reader, and comes back after each game. Enter alone lists it\nagain, and q leaves.",
	interactive: true,
}
