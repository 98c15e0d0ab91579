package command

import (
	"cmp"
	"slices"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/rules/lesson"
)

var reportCommands = []spec{
	{
		name:    Learn,
		aliases: []string{"lessons"},
		args:    "[VARIANT] [LESSON]",
		summary: "short lessons, from a first game to strong play",
		details: "Each lesson is one idea and a few exercises, and a wrong answer is explained.\n" +
			"Without a LESSON number you get the first that you have not done.",
		interactive: true, screen: true, place: true, takesVariant: true, anyVariant: true,
		options: []option{
			{name: "list", help: "list the lessons, and which are done"},
		},
		read:     readLesson,
		examples: []string{"learn", "learn mild 2", "learn --list"},
	},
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
			{name: "daily", help: "the leaderboard of today's daily"},
		}, leaderboardOptions(), []option{
			{name: "bots", help: "the leaderboard of games played with --json"},
			limitOption,
			{name: "skill", help: "accepted, and changes nothing"},
		}),
		defaults: Request{Limit: 20}, read: checkTop,
		examples: []string{"top", "top mild --digits 3", "top --daily"},
	},
	{
		name:    "stats",
		args:    "[NAME]",
		summary: "skill and its trend, wins, dailies, rooms and puzzles",
		read:    func(p *parser) error { p.Player = p.next(); return nil },
	},
	{
		name:    "history",
		summary: "your past games, with their ids",
		details: "It shows the newest 1000 unless --limit says otherwise.",
		options: []option{
			limitOption,
			{name: "skill", help: "add a column of guesses with the luck taken out"},
		},
		defaults: Request{Limit: 1000},
	},
	{
		name:    Review,
		args:    "[GAME]",
		summary: "accuracy and luck, guess by guess, in a finished game",
		details: "GAME is an id from history. Without it, your last finished game is reviewed.\n" +
			"It also gives par. To play on from a row as practice: resume GAME --from ROW",
		screen: true, place: true,
		read: func(p *parser) error { p.Game = fold(p.next()); return nil },
	},
	{
		name:         "solve",
		args:         "VARIANT [GUESS=A,B ...]",
		summary:      "codes left and the best next guess, for any board",
		details:      describeRows() + "\nWith --secret and no rows, the solver cracks that code.",
		takesVariant: true,
		options:      slices.Concat(ruleOptions, []option{secretOption}),
		read:         readRows,
		examples:     []string{"solve mastermind 1122=1,0 1344=0,2", "solve mild --secret 0395"},
	},
}

var limitOption = option{name: "limit", value: "N", most: 10000, help: "the most rows to show, 1-10000"}

// leaderboardOptions are the options of top that choose the leaderboard of a way to play.
func leaderboardOptions() (options []option) {
	for _, s := range playCommands {
		if s.leaderboard != "" {
			options = append(options, option{name: string(s.name), help: s.leaderboard})
		}
	}
	return options
}

func checkTop(p *parser) error {
	for _, o := range leaderboardOptions() {
		if p.has(o.name) {
			p.TopOf = Name(o.name)
		}
	}
	switch usual := p.Rules == game.Default(p.Rules.Variant); {
	case p.Daily && !usual:
		return usage("the daily is played at the default rules, so --daily takes no rule options")
	case p.TopOf != "" && (p.Daily || !usual):
		return usage("a %s is played at the default rules, so --%[1]s takes no rule options and no --daily", p.TopOf)
	}
	return nil
}

func readLesson(p *parser) error {
	if p.List || len(p.args) == 0 {
		return nil
	}
	p.Rules = game.Default(cmp.Or(p.Rules.Variant, defaultVariant))
	text, last := p.next(), len(lesson.All(p.Rules.Variant))
	if p.Lesson, _ = strconv.Atoi(fold(text)); p.Lesson < 1 || p.Lesson > last {
		return usage("unknown lesson%s: %s has lessons 1 to %d (learn --list names them)",
			quoteIfHarmless(text), p.Rules.Variant.Title(), last)
	}
	return nil
}
