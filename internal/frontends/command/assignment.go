package command

import (
	"slices"

	"codebreaker/internal/tools/typed"
)

// Assignment sets homework.
const Assignment Name = "assignment"

var assignmentCommand = spec{
	name:    Assignment,
	args:    "[VARIANT]",
	summary: "set homework, in which everyone gets their own codes",
	details: "Hand out the line it shows. Entrants play the rounds at their own pace, by hand\n" +
		"or with a bot, and are ranked by their guesses with the luck taken out.\n" +
		"results ROOM shows you their grades, and each of them only their own.",
	takesVariant: true, setsLimit: true,
	options: slices.Concat(ruleOptions, []option{
		{
			name: "rounds", value: "N",
			help: "rounds to play, 1-100 (default 10)",
			set:  number(1, 100, func(r *Request) *int { return &r.Rounds }),
		},
		{
			name: "due", value: "WHEN", spaced: true,
			help: "like 3d, 2030-04-03 or 2030-04-03 15:00 (default 7d)",
			set:  setDue,
		},
		{
			name: "title", value: "TEXT", greedy: true,
			help: "what entrants see it called; spaces allowed",
			set:  func(r *Request, value string) error { r.Title = value; return nil },
		},
		zoneOption, classOption,
	}),
	defaults: Request{Rounds: 10},
	examples: []string{"assignment", "assignment mild --rounds 5 --due 2w --title Week 3"},
}

var zoneOption = option{
	name: "zone", value: "ZONE",
	help: "deadlines' time zone, like Europe/Paris; --save keeps it",
	set:  setZone,
}

func setDue(r *Request, value string) (err error) {
	r.Due, err = typed.ParseWhen(value)
	return err
}
