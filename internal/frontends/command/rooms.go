package command

import (
	"errors"
	"slices"
	"time"

	"codebreaker/internal/tools/typed"
)

// The commands of races and challenges.
const (
	Race      Name = "race"
	Challenge Name = "challenge"
	Join      Name = "join"
	Watch     Name = "watch"
	Results   Name = "results"
)

var roomCommands = []spec{
	duelCommand,
	{
		name:    Race,
		args:    "[VARIANT]",
		summary: "open a room in which all race, each for their own code",
		details: "Hand out the line it shows. You start each round with Enter or /start. In line\n" +
			"mode, /remove NAME removes a player and /end closes the room.",
		interactive: true, screen: true, takesVariant: true, setsLimit: true,
		options: slices.Concat(ruleOptions, []option{
			{
				name: "rounds", value: "N",
				help: "rounds to play, 1-50 (default 1)",
				set:  number(1, 50, func(r *Request) *int { return &r.Rounds }),
			},
			{
				name: "time", value: "TIME", spaced: true,
				help: "time for each round, like 90s or 3m (default 5m)",
				set:  setTime,
			},
			{
				name: "no-play",
				help: "host without playing, as on a projector",
				set:  flag(func(r *Request) *bool { return &r.NoPlay }),
			},
			nameOption, rivalOption, openOption, classOption,
		}),
		defaults: Request{Rounds: 1, Time: 5 * time.Minute},
		examples: []string{"race", "race mild --rounds 3 --time 3m --no-play", "race --rival hard --open"},
	},
	{
		name:    Challenge,
		args:    "[VARIANT]",
		summary: "set a puzzle that anyone may play once within 7 days",
		details: "The code is random unless you give one. Who chose it does not place.\n" +
			"A random one is ranked by skill: the guesses with the luck taken out.",
		takesVariant: true, setsLimit: true,
		options:  slices.Concat(ruleOptions, []option{secretOption}),
		examples: []string{"challenge --secret 3416"},
	},
	assignmentCommand,
	roomsCommand,
	{
		name:        Join,
		args:        "ROOM",
		summary:     "play in a race, a challenge or an assignment",
		details:     "No key is needed. After a drop, a guest comes back with --as and their code.",
		interactive: true, screen: true,
		options:  []option{nameOption, seatOption},
		read:     readRoom,
		examples: []string{"join ROOM --name Ada Lovelace"},
	},
	{
		name:        Watch,
		args:        "ROOM",
		summary:     "look on in a room",
		interactive: true, screen: true, read: readRoom,
	},
	{
		name:    Results,
		args:    "ROOM",
		summary: "a room's standings",
		options: []option{{
			name: "csv",
			help: "write CSV, for a spreadsheet",
			set:  flag(func(r *Request) *bool { return &r.CSV }),
		}, {
			name: "detail",
			help: "a row for each entrant and round",
			set:  flag(func(r *Request) *bool { return &r.Detail }),
		}},
		read:     readRoom,
		examples: []string{"results ROOM --csv > results.csv", "results ROOM --detail"},
	},
	manageCommand,
	classCommand,
	classesCommand,
}

var nameOption = option{
	name: "name", value: "NAME", greedy: true,
	help: "your name in this room; any script, spaces allowed",
	set:  func(r *Request, value string) error { r.RoomName = value; return nil },
}

var seatOption = option{
	name: "seat", value: "CODE",
	help: "take over a seat that the host has released",
	set: func(r *Request, value string) error {
		if r.SeatCode = value; value == "" {
			return errors.New("needs the code that the host got by releasing the seat")
		}
		return nil
	},
}

func readRoom(p *parser) error {
	if p.CSV && p.JSON {
		return usage("--csv and --json cannot both be given")
	}
	what := "a room code"
	if p.RoomName != "" {
		what += ", before --name"
	}
	err := p.need(&p.Room, what)
	p.Room = typed.Fold(p.Room)
	return err
}

func setTime(r *Request, value string) error {
	limit, err := time.ParseDuration(fold(value)) // which also has ms
	if err != nil {
		limit, err = typed.ParseDuration(value)
	}
	if err != nil || limit < time.Second || limit > 24*time.Hour {
		return errors.New("must be from 1s to 24h and have a unit, like 90s, 3m or 1h30m")
	}
	r.Time = limit
	return nil
}
