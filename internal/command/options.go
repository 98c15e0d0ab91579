package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/typed"
)

const (
	maxRounds = 50
	maxRows   = 10000
	minTime   = time.Second
	maxTime   = 24 * time.Hour
)

// option is a row of the option table. Its key is the name without dashes.
type option struct {
	aliases []string
	value   string       // what help calls its value; "" for a switch
	greedy  bool         // its value is every word up to the next option
	only    game.Variant // the one variant that has it, if so
	help    string
	set     setter
}

// setter puts an option's value in a request. Its error goes on from the
// option's name: "--pegs" "must be from 1 to 12".
type setter func(r *Request, value string) error

// The groups of options, in the order of help.
var (
	ruleOptions   = []string{"pegs", "colors", "no-repeats", "digits", "guesses"}
	playOptions   = slices.Concat(ruleOptions, []string{"random", "secret", "practice", "new"})
	commonOptions = []string{"json", "plain", "ascii", "no-color", "theme", "save", "as", "help"}
)

var themes = []string{"default", "colorblind", "light"}

var options = map[string]option{
	"pegs": {
		aliases: []string{"marbles"}, value: "N", only: game.Mastermind,
		help: "length of the code, 1-12 (default 4)",
		set:  number(1, game.MaxLength, func(r *Request) *int { return &r.Rules.Length }),
	},
	"colors": {
		aliases: []string{"colours"}, value: "N", only: game.Mastermind,
		help: "number of colors, 2-15 (default 6)",
		set:  number(game.MinColors, game.MaxColors, func(r *Request) *int { return &r.Rules.Symbols }),
	},
	"no-repeats": {
		only: game.Mastermind,
		help: "no color twice, in the secret or in a guess",
		set:  flag(func(r *Request) *bool { return &r.Rules.NoRepeats }),
	},
	"digits": {
		value: "N", only: game.Mild,
		help: "length of a Master Mild code, 1-12 (default 4)",
		set:  number(1, game.MaxLength, func(r *Request) *int { return &r.Rules.Length }),
	},
	"guesses": {
		aliases: []string{"tries"}, value: "N",
		help: "guesses allowed, 1-99 (default 10)",
		set:  number(1, game.MaxLimit, func(r *Request) *int { return &r.Rules.Limit }),
	},

	"random": {
		help: "a random secret, with no opening question",
		set:  flag(func(r *Request) *bool { return &r.Random }),
	},
	"secret": {
		value: "CODE", greedy: true,
		help: "a secret of your own",
		set:  setSecret,
	},
	"practice": {
		help: "not ranked, with hints and a coach",
		set:  flag(func(r *Request) *bool { return &r.Practice }),
	},
	"new": {
		help: "give up the unfinished game with these rules first",
		set:  flag(func(r *Request) *bool { return &r.New }),
	},

	"daily": {
		help: "the board of today's puzzle",
		set:  flag(func(r *Request) *bool { return &r.Daily }),
	},
	"bots": {
		help: "the board of games played with --json",
		set:  flag(func(r *Request) *bool { return &r.Bots }),
	},
	"limit": {
		value: "N",
		help:  "the most rows to show, 1-10000",
		set:   number(1, maxRows, func(r *Request) *int { return &r.Limit }),
	},

	"rounds": {
		value: "N",
		help:  "rounds to play, 1-50 (default 1)",
		set:   number(1, maxRounds, func(r *Request) *int { return &r.Rounds }),
	},
	"time": {
		value: "TIME",
		help:  "time for each round, like 90s or 3m (default 5m)",
		set:   setTime,
	},
	"no-play": {
		help: "host without playing, as on a projector",
		set:  flag(func(r *Request) *bool { return &r.NoPlay }),
	},
	"name": {
		value: "NAME", greedy: true,
		help: "your name in this room; any script, spaces allowed",
		set:  func(r *Request, value string) error { r.RoomName = value; return nil },
	},
	"csv": {
		help: "write CSV, for a spreadsheet",
		set:  flag(func(r *Request) *bool { return &r.CSV }),
	},

	"yes": {
		help: "confirm, as this cannot be undone",
		set:  func(*Request, string) error { return nil },
	},
	"reset": {
		help: "clear what is saved",
		set:  flag(func(r *Request) *bool { return &r.Reset }),
	},

	"json": {
		help: "JSON Lines, for bots and scripts",
		set:  flag(func(r *Request) *bool { return &r.JSON }),
	},
	"plain": {
		help: "line mode even on a terminal, as for a screen reader",
		set:  flag(func(r *Request) *bool { return &r.Display.Plain }),
	},
	"ascii": {
		help: "draw with ASCII alone",
		set:  flag(func(r *Request) *bool { return &r.Display.ASCII }),
	},
	"no-color": {
		aliases: []string{"no-colour"},
		help:    "no color",
		set:     flag(func(r *Request) *bool { return &r.Display.NoColor }),
	},
	"theme": {
		value: "THEME",
		help:  "default, colorblind or light",
		set:   setTheme,
	},
	"save": {
		help: "keep the display and rule options given",
		set:  flag(func(r *Request) *bool { return &r.Save }),
	},
	"as": {
		value: "CODE",
		help:  "sign in with a sign-in code, without a key",
		set:   func(r *Request, value string) error { r.As = typed.Fold(value); return nil },
	},
	"help": {
		help: "explain the command",
		set:  func(*Request, string) error { return nil },
	},
}

// optionKey finds an option's key from its name or an alias.
func optionKey(name string) (string, bool) {
	for key, o := range options {
		if name == key || slices.Contains(o.aliases, name) {
			return key, true
		}
	}
	return "", false
}

func flag(field func(*Request) *bool) setter {
	return func(r *Request, _ string) error {
		*field(r) = true
		return nil
	}
}

func number(low, high int, field func(*Request) *int) setter {
	return func(r *Request, value string) error {
		n, err := strconv.Atoi(fold(value))
		switch {
		case err != nil:
			return fmt.Errorf("must be a whole number from %d to %d%s", low, high, typed.LayoutAdvice(value))
		case n < low || n > high:
			return fmt.Errorf("must be from %d to %d, not %d", low, high, n)
		}
		*field(r) = n
		return nil
	}
}

func setTime(r *Request, value string) error {
	d, err := time.ParseDuration(fold(value))
	if err != nil || d < minTime || d > maxTime {
		return errors.New("must be from 1s to 24h and have a unit, like 90s, 3m or 1h30m")
	}
	r.Time = d
	return nil
}

func setTheme(r *Request, value string) error {
	theme := fold(value)
	if !slices.Contains(themes, theme) {
		return fmt.Errorf("must be one of %s%s", strings.Join(themes, ", "), didYouMean("", theme, themes))
	}
	r.Display.Theme = theme
	return nil
}

// setSecret only holds the text. It is read once all the rules are known.
func setSecret(r *Request, value string) error {
	r.Secret = game.Code(value)
	return nil
}
