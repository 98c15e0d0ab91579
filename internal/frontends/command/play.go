package command

import (
	"errors"
	"slices"
	"time"

	"codebreaker/game"
)

// The commands that play alone.
const (
	Home   Name = "home"
	Resume Name = "resume"
	Daily  Name = "daily"
	Puzzle Name = "puzzle"
	Sprint Name = "sprint"
	Menu   Name = "menu"
)

var playCommands = []spec{
	{
		name:        Home,
		summary:     "the home screen; the same as giving no command",
		details:     "It gives options a word to follow. In line mode it starts mastermind.",
		interactive: true, screen: true, place: true, variant: defaultVariant, options: playOptions,
		examples: []string{"home --theme light --save"},
	},
	gameCommand(game.Mastermind, spec{
		aliases: []string{"mind"},
		summary: "find a row of colored pegs",
		details: "Type a guess as 1234, 1 2 3 4 or 1,2,3,4; colors 10-15 are a-f. You are told\n" +
			"bp, the pegs of the right color in the right place, and wp, those of a right\n" +
			"color in another place. A game is ranked unless it is --practice or --secret.",
		examples:   []string{"mastermind --pegs 5 --colors 8", "mastermind --practice"},
		exampleRow: "1122=1,0",
	}),
	gameCommand(game.Mild, spec{
		aliases: []string{"mastermild"},
		summary: "Master Mild: find a number from digit sums",
		details: "You are told SVD, the code's digit sum less your guess's, and HD, the places\n" +
			"that differ. The code is the operator's secret.code if there is one. A game\n" +
			"is ranked when its code is random and it is not --practice.",
		examples:   []string{"mild --digits 3 --random"},
		exampleRow: "1234=-5,3",
	}),
	{
		name:    Resume,
		args:    "[GAME]",
		summary: "go on with your latest unfinished game",
		details: "A game begun with --json resumes only with --json, and the others only without.\n" +
			"With --from, GAME is a finished one, by default your last. You get a practice\n" +
			"game on its code, with the guesses before that row already made.",
		interactive: true, screen: true, place: true,
		options: []option{
			{name: "from", value: "ROW", most: game.MaxLimit, help: "play on from this row of a finished game"},
		},
		read:     func(p *parser) error { p.Game, p.Practice = fold(p.next()), p.FromRow > 0; return nil },
		examples: []string{"resume --from 3"},
	},
	{
		name:    Daily,
		args:    "[VARIANT]",
		summary: "today's game: one code for all, one try each",
		details: "The day changes at midnight UTC. Only players with a key are on its leaderboard.\n" +
			"An earlier daily can be played as practice, from two days after its date.",
		interactive: true, screen: true, place: true, takesVariant: true,
		options:  []option{{name: "day", value: "YYYY-MM-DD", help: "play an earlier daily, as practice"}},
		examples: []string{"daily mild", "daily --day 2025-12-25"},
	},
	{
		name:    Puzzle,
		args:    "[VARIANT]",
		summary: "a logic puzzle: find the one code that fits the rows",
		details: "You have one answer, and /hint gives the next step towards it. An open puzzle is\n" +
			"kept until you answer it or give it up. At the default rules, two solved take\n" +
			"you up a level, and a miss takes you down and ends your run.",
		interactive: true, screen: true, place: true, takesVariant: true,
		options: slices.Concat(ruleOptions, []option{
			{name: "level", value: "N", most: 5, help: "how much reasoning a new puzzle needs, 1-5"},
			{name: "new", help: "give up the open puzzle with these rules first"},
		}),
		examples: []string{"puzzle", "puzzle mild --level 3"},
	},
	{
		name:    Menu,
		summary: "all there is to play, as numbered lines",
		details: "It suits a screen reader, and comes back after each game. Enter alone lists it\n" +
			"again, and q leaves.",
		interactive: true,
	},
	{
		name:    Sprint,
		args:    "[VARIANT]",
		summary: "as many puzzles as you can solve in five minutes",
		details: "They get harder as you go, and a miss costs 20 seconds. /quit ends it early.\n" +
			"top --sprint ranks each player's best.",
		interactive: true, screen: true, place: true, takesVariant: true,
		examples:    []string{"sprint mild"},
		leaderboard: "rank each player's best sprint",
	},
}

func (r *Request) setDay(value string) (err error) {
	if r.Day, err = time.Parse(time.DateOnly, fold(value)); err != nil || r.Day.IsZero() {
		return errors.New("must be a date such as 2025-12-25")
	}
	r.Practice = true
	return nil
}

// gameCommand completes the row of a variant's own command.
func gameCommand(variant game.Variant, s spec) spec {
	s.name, s.variant, s.options = Name(variant), variant, slices.Concat(playOptions, []option{gamesOption})
	s.interactive, s.screen, s.place, s.setsLimit, s.read = true, true, true, true, checkRun
	return s
}

var gamesOption = option{
	name: "games", value: "N", most: 1000,
	help: "1-1000 random games in a row, in line mode or JSON",
}

func checkRun(p *parser) error {
	if p.Games > 0 && p.Secret != "" {
		return usage("--games and --secret cannot both be given: each game of a run has a random code")
	}
	return nil
}

var playOptions = slices.Concat(ruleOptions, []option{
	{name: "random", help: "a random code, with no opening question"},
	secretOption,
	{name: "practice", help: "not ranked, with hints and a coach"},
	{name: "new", help: "give up the unfinished game with these rules first"},
})
