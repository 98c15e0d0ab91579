package command

import (
	"slices"

	"codebreaker/game"
)

// The commands that show results and reviews.
const (
	Top     Name = "top"
	Stats   Name = "stats"
	History Name = "history"
	Review  Name = "review"
	Solve   Name = "solve"
)

var reportCommands = []spec{
	{
		name:    Top,
		args:    "[VARIANT]",
		summary: "a leaderboard",
		details: "The score is the mean number of guesses over the last 20 ranked games. With\n" +
			"--skill it covers the last 50, with the luck taken out of each. Each set of\n" +
			"rules has its own board. It shows 20 rows, and yours wherever it is.\n" +
			"The full screen opens on skill, and s turns to the plain average.",
		screen: true, takesVariant: true,
		options: slices.Concat(ruleOptions, []option{
			skillOption("rank by guesses with the luck taken out"),
			{
				name: "daily",
				help: "the board of today's puzzle",
				set:  flag(func(r *Request) *bool { return &r.Daily }),
			},
			{
				name: "bots",
				help: "the board of games played with --json",
				set:  flag(func(r *Request) *bool { return &r.Bots }),
			},
			limitOption,
		}),
		defaults: Request{Limit: 20}, read: checkTop,
		examples: []string{"top --skill", "top mild --digits 3", "top --daily"},
	},
	{
		name:    Stats,
		args:    "[NAME]",
		summary: "skill and its trend, wins, dailies, rooms and puzzles",
		read:    func(p *parser) error { p.Player = p.next(); return nil },
	},
	{
		name:     History,
		summary:  "your past games, with their ids",
		details:  "It shows the newest 1000 unless --limit says otherwise.",
		options:  []option{limitOption, skillOption("add a column of guesses with the luck taken out")},
		defaults: Request{Limit: 1000},
	},
	{
		name:    Review,
		args:    "[GAME]",
		summary: "skill and luck, guess by guess, in a finished game",
		details: "GAME is an id from history. Without it, your last finished game is reviewed.\n" +
			"It also gives par. To play on from a row as practice: resume GAME --from ROW",
		screen: true,
		read:   func(p *parser) error { p.Game = fold(p.next()); return nil },
	},
	{
		name:         Solve,
		args:         "VARIANT [GUESS=A,B ...]",
		summary:      "codes left and the best next guess, for any board",
		details:      describeRows() + "\nWith --secret and no rows, the solver cracks that code.",
		takesVariant: true,
		options:      slices.Concat(ruleOptions, []option{secretOption}),
		read:         readRows,
		examples:     []string{"solve mastermind 1122=1,0 1344=0,2", "solve mild --secret 0395"},
	},
}

var limitOption = option{
	name: "limit", value: "N",
	help: "the most rows to show, 1-10000",
	set:  number(1, 10000, func(r *Request) *int { return &r.Limit }),
}

func skillOption(help string) option {
	return option{name: "skill", help: help, set: flag(func(r *Request) *bool { return &r.Skill })}
}

func checkTop(p *parser) error {
	if p.Daily && p.Skill {
		return usage("a daily is one game, and skill is measured over many, so --daily takes no --skill")
	}
	if p.Daily && p.Rules != game.Default(p.Rules.Variant) {
		return usage("the daily is played at the default rules, so --daily takes no rule options")
	}
	return nil
}
