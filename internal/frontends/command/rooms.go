package command

import (
	"errors"
	"slices"
	"time"

	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/typed"
)

var roomCommands = []spec{
	{
		name:    Duel,
		args:    "[VARIANT]",
		summary: "race a friend, whoever is waiting, or the computer",
		details: "You are paired with the player who has waited longest under the same rules, and\n" +
			"it starts by itself. The fewest guesses win, then the shorter time. While you\n" +
			"wait, /computer or /computer LEVEL takes the computer instead. With --json you\n" +
			"meet only others with --json. With --with you wait for that player alone, who\n" +
			"sees it on the home screen and in menu. Whoever asks first chooses the rules.",
		interactive: true, screen: true, place: true, takesVariant: true, setsLimit: true,
		options: slices.Concat(ruleOptions, []option{
			{name: "with", value: "NAME", help: "wait for this player alone, or take their invitation"},
			rivalOption,
		}),
		read:     checkDuel,
		examples: []string{"duel", "duel mild --rival easy"},
	},
	{
		name:    Race,
		args:    "[VARIANT]",
		summary: "open a room in which all race, each for their own code",
		details: "Hand out the line it shows. You start each round with Enter or /start. In line\n" +
			"mode, /remove NAME removes a player and /end closes the room.",
		interactive: true, screen: true, takesVariant: true, setsLimit: true,
		options: slices.Concat(ruleOptions, []option{
			{name: "rounds", value: "N", most: 50, help: "rounds to play, 1-50 (default 1)"},
			{name: "time", value: "TIME", spaced: true, help: "time for each round, like 90s or 3m (default 5m)"},
			{name: "no-play", help: "host without playing, as on a projector"},
			nameOption, rivalOption,
			{name: "open", help: "list the room in rooms, for anyone to join"},
			classOption,
		}),
		defaults: Request{Rounds: 1, Time: 5 * time.Minute},
		examples: []string{"race", "race mild --rounds 3 --time 3m --no-play", "race --rival hard --open"},
	},
	{
		name:    "challenge",
		args:    "[VARIANT]",
		summary: "set a puzzle that anyone may play once within 7 days",
		details: "The code is random unless you give one. Who chose it does not place.\n" +
			"A random one is ranked by skill: the guesses with the luck taken out.",
		takesVariant: true, setsLimit: true,
		options:  slices.Concat(ruleOptions, []option{secretOption}),
		examples: []string{"challenge --secret 3416"},
	},
	{
		name:    "assignment",
		args:    "[VARIANT]",
		summary: "set homework, in which everyone gets their own codes",
		details: "Hand out the line it shows. Entrants play the rounds at their own pace, by hand\n" +
			"or with a bot, and are ranked by their guesses with the luck taken out.\n" +
			"results ROOM shows you their grades, and each of them only their own.",
		takesVariant: true, setsLimit: true,
		options: slices.Concat(ruleOptions, []option{
			{name: "rounds", value: "N", most: 100, help: "rounds to play, 1-100 (default 10)"},
			{name: "due", value: "WHEN", spaced: true, help: "like 3d, 2030-04-03 or 2030-04-03 15:00 (default 7d)"},
			{name: "title", value: "TEXT", greedy: true, help: "what entrants see it called; spaces allowed"},
			zoneOption, classOption,
		}),
		defaults: Request{Rounds: 10},
		examples: []string{"assignment", "assignment mild --rounds 5 --due 2w --title Week 3"},
	},
	{
		name:    Rooms,
		summary: "open rooms to join, and your own",
		details: "First come the rooms opened with race --open, then those that you host or have\n" +
			"entered, newest first. Without --limit it shows 50 of each, and all of yours\n" +
			"that have not ended. Duels with the computer are in history.",
		screen:  true,
		options: []option{limitOption},
	},
	{
		name:        Join,
		args:        "ROOM",
		summary:     "play in a race, a challenge or an assignment",
		details:     "No key is needed. After a drop, a guest comes back with --as and their code.",
		interactive: true, screen: true, place: true,
		options: []option{
			nameOption, {name: "seat", value: "CODE", help: "take over a seat that the host has released"},
		},
		read:     readRoom,
		examples: []string{"join ROOM --name Ada Lovelace"},
	},
	{
		name:        Watch,
		args:        "ROOM",
		summary:     "look on in a room",
		interactive: true, screen: true, place: true, read: readRoom,
	},
	{
		name:    "results",
		args:    "ROOM",
		summary: "a room's standings",
		options: []option{
			{name: "csv", help: "write CSV, for a spreadsheet"},
			{name: "detail", help: "a row for each entrant and round"},
		},
		read:     readRoom,
		examples: []string{"results ROOM --csv > results.csv", "results ROOM --detail"},
	},
	manageCommand,
	classCommand,
	{name: "classes", summary: "the classes that you teach or are in"},
}

var nameOption = option{
	name: "name", value: "NAME", greedy: true, help: "your name in this room; any script, spaces allowed",
}

// RaceOptions is what a request of the race command asks for.
func (r Request) RaceOptions() rooms.RaceOptions {
	return rooms.RaceOptions{
		Rules: r.Rules, Rounds: r.Rounds, RoundTime: r.Time, NoPlay: r.NoPlay, Name: r.RoomName,
		ComputerLevel: r.ComputerLevel, Open: r.Open, Class: r.Class,
	}
}

func readRoom(p *parser) error {
	if p.CSV && p.JSON {
		return usage("--csv and --json cannot both be given")
	}
	what := "a room code"
	if p.RoomName != "" {
		what += ", before --name"
	}
	return p.need(&p.Room, what)
}

func (r *Request) setRoundTime(value string) error {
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

var zoneOption = option{
	name: "zone", value: "ZONE",
	help: "deadlines' time zone, like Europe/Paris; --save keeps it",
}

func checkDuel(p *parser) error {
	if p.Player != "" && p.ComputerLevel != "" {
		return usage("--with and --rival cannot both be given: a duel has one opponent")
	}
	return nil
}

var rivalOption = option{
	name: "rival", value: "LEVEL", choices: kinds.ComputerLevels(),
	help: "a computer player: easy, medium, hard or perfect",
}
