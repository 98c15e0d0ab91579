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
	learnCommand,
	{
		name:    Top,
		aliases: []string{"leaderboard", "leaderboards"},
		args:    "[VARIANT]",
		summary: "a leaderboard",
		details: "It ranks by skill: the mean number of guesses over the last 50 ranked games,\n" +
			"with the luck taken out of each. Each set of rules has its own leaderboard.\n" +
			"It shows 20 rows, and yours wherever it is.",
		screen: true, takesVariant: true,
		options: slices.Concat(ruleOptions, []option{
			{
				name: "daily",
				help: "the leaderboard of today's daily",
				set:  flag(func(r *Request) *bool { return &r.Daily }),
			},
			sprintOption,
			{
				name: "bots",
				help: "the leaderboard of games played with --json",
				set:  flag(func(r *Request) *bool { return &r.Bots }),
			},
			limitOption,
			{name: "skill", help: "accepted, and changes nothing", set: func(*Request, string) error { return nil }},
		}),
		defaults: Request{Limit: 20}, read: checkTop,
		examples: []string{"top", "top mild --digits 3", "top --daily"},
	},
	{
		name:    Stats,
		args:    "[NAME]",
		summary: "skill and its trend, wins, dailies, rooms and puzzles",
		read:    func(p *parser) error { p.Player = p.next(); return nil },
	},
	{
		name:    History,
		summary: "your past games, with their ids",
		details: "It shows the newest 1000 unless --limit says otherwise.",
		options: []option{limitOption, {
			name: "skill",
			help: "add a column of guesses with the luck taken out",
			set:  flag(func(r *Request) *bool { return &r.Skill }),
		}},
		defaults: Request{Limit: 1000},
	},
	{
		name:    Review,
		args:    "[GAME]",
		summary: "accuracy and luck, guess by guess, in a finished game",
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

func checkTop(p *parser) error {
	if p.Daily && p.Rules != game.Default(p.Rules.Variant) {
		return usage("the daily is played at the default rules, so --daily takes no rule options")
	}
	return checkTopSprints(p)
}
