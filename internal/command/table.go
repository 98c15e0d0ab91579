package command

import (
	"slices"
	"time"

	"codebreaker/game"
)

// entry is a row of the command table: the data that help prints and the
// parser checks, and a closure that reads the command's arguments.
type entry struct {
	aliases  []string
	args     string // the arguments, as help shows them
	summary  string
	details  string
	examples []string

	interactive bool         // it reads input in line mode and JSON
	screen      bool         // it has a full-screen form
	variant     game.Variant // the game it always plays
	variable    bool         // its first argument may name a game
	options     []string     // besides commonOptions
	defaults    Request
	read        func(d *draft) error // nil if there is nothing to read or check
}

// sections is the order of the overview.
var sections = []struct {
	title string
	names []Name
}{
	{"Play", []Name{Home, Mastermind, Mild, Resume, Daily}},
	{"Look back and learn", []Name{Top, Stats, History, Review, Solve}},
	{"Play together", []Name{Race, Challenge, Join, Watch, Results}},
	{"Your account", []Name{Whoami, Rename, Code, Link, Keys, Unlink, Forget, Settings}},
	{"Other", []Name{Admin, Help, Version}},
}

// commands is in the Closed Maps style: a map from names to data and closures.
var commands = map[Name]entry{
	Home: {
		summary:     "the home screen; the same as giving no command",
		details:     "It gives options a word to follow. In line mode it starts mastermind.",
		interactive: true, screen: true, variant: game.Mastermind, options: playOptions,
		examples: []string{"home --theme light --save"},
	},
	Mastermind: {
		aliases: []string{"mind"},
		summary: "find a row of colored pegs",
		details: "Type a guess as 1234, 1 2 3 4 or 1,2,3,4; colors 10-15 are a-f. You are told\n" +
			"bp, the pegs of the right color in the right place, and wp, those of a right\n" +
			"color in another place. A game is ranked unless it is --practice or --secret.",
		interactive: true, screen: true, variant: game.Mastermind, options: playOptions,
		examples: []string{"mastermind --pegs 5 --colors 8", "mastermind --practice"},
	},
	Mild: {
		aliases: []string{"mastermild"},
		summary: "Master Mild: find a number from digit sums",
		details: "You are told SVD, the secret's digit sum less your guess's, and HD, the places\n" +
			"that differ. The secret is the operator's secret.code if there is one. A game\n" +
			"is ranked when its secret is random and it is not --practice.",
		interactive: true, screen: true, variant: game.Mild, options: playOptions,
		examples: []string{"mild --digits 3 --random"},
	},
	Resume: {
		summary:     "go on with your latest unfinished game",
		details:     "A game begun with --json resumes only with --json, and the others only without.",
		interactive: true, screen: true,
	},
	Daily: {
		args:        "[VARIANT]",
		summary:     "today's puzzle: one secret for all, one try each",
		details:     "The day changes at midnight UTC. Only players with a key are on its board.",
		interactive: true, screen: true, variable: true,
		examples: []string{"daily mild"},
	},

	Top: {
		args:    "[VARIANT]",
		summary: "a leaderboard",
		details: "The score is the mean number of guesses over the last 20 ranked games. Each set\n" +
			"of rules has its own board. It shows 20 rows, and yours wherever it is.",
		screen: true, variable: true, options: slices.Concat(ruleOptions, []string{"daily", "bots", "limit"}),
		defaults: Request{Limit: 20}, read: checkTop,
		examples: []string{"top mild --digits 3", "top --daily"},
	},
	Stats: {
		args:    "[NAME]",
		summary: "games, wins, average, histogram and streak",
		read:    func(d *draft) error { d.Player = d.next(); return nil },
	},
	History: {
		summary: "your past games, with their ids",
		details: "It shows the newest 1000 unless --limit says otherwise.",
		options: []string{"limit"}, defaults: Request{Limit: 1000},
	},
	Review: {
		args:    "[GAME]",
		summary: "skill and luck, guess by guess, in a finished game",
		details: "GAME is an id from history. Without it, your last finished game is reviewed.",
		screen:  true,
		read:    func(d *draft) error { d.Game = fold(d.next()); return nil },
	},
	Solve: {
		args:    "VARIANT [GUESS=A,B ...]",
		summary: "codes left and the best next guess, for any board",
		details: "A row is GUESS=BLACK,WHITE in Mastermind and GUESS=SVD,HD in Master Mild.\n" +
			"With --secret and no rows, the solver cracks that code.",
		variable: true, options: slices.Concat(ruleOptions, []string{"secret"}), read: readClues,
		examples: []string{"solve mastermind 1122=1,0 1344=0,2", "solve mild --secret 0395"},
	},

	Race: {
		args:    "[VARIANT]",
		summary: "open a room in which all race for the same secret",
		details: "Hand out the line it shows. You start each round with Enter or /start. In line\n" +
			"mode, /remove NAME removes a player and /end closes the room.",
		interactive: true, screen: true, variable: true, options: slices.Concat(ruleOptions, []string{"rounds", "time", "no-play", "name"}),
		defaults: Request{Rounds: 1, Time: 5 * time.Minute},
		examples: []string{"race", "race mild --rounds 3 --time 3m --no-play"},
	},
	Challenge: {
		args:     "[VARIANT]",
		summary:  "set a puzzle that anyone may play once within 7 days",
		details:  "The secret is random unless you give one. Who chose it does not place.",
		variable: true, options: slices.Concat(ruleOptions, []string{"secret"}),
		examples: []string{"challenge --secret 3416"},
	},
	Join: {
		args:        "ROOM",
		summary:     "play in a race or a challenge",
		details:     "No key is needed. After a drop, a guest comes back with --as and their code.",
		interactive: true, screen: true, options: []string{"name"}, read: readRoom,
		examples: []string{"join ROOM --name Ada Lovelace"},
	},
	Watch: {
		args:        "ROOM",
		summary:     "look on in a room",
		interactive: true, screen: true, read: readRoom,
	},
	Results: {
		args:    "ROOM",
		summary: "a room's standings",
		options: []string{"csv"}, read: readRoom,
		examples: []string{"results ROOM --csv > results.csv"},
	},

	Whoami: {
		summary: "your name, and the key that signed in",
		details: "A player is the key that signed. If ssh offers the wrong one of several, choose\n" +
			"with: ssh -o IdentitiesOnly=yes -i KEYFILE",
	},
	Rename: {
		args:    "NEW",
		summary: "change your name",
		details: "A name is 2-20 ASCII letters, digits, _ or -, and starts with a letter.",
		read:    func(d *draft) error { return d.need(&d.Player, "the new name") },
	},
	Code: {
		summary: "make a sign-in code, in place of your last one",
		details: "Use it with link on another key, or with --as where you have no key.",
	},
	Link: {
		args:    "CODE",
		summary: "add the key in use to the player who has that code",
		details: "A key that has results of its own is refused.",
		read:    readSignInCode,
	},
	Keys: {summary: "the keys that sign in as you"},
	Unlink: {
		args:    "FINGERPRINT",
		summary: "remove one of your keys",
		read:    func(d *draft) error { return d.need(&d.Fingerprint, "a fingerprint that keys lists") },
	},
	Forget: {
		args:    "--yes",
		summary: "erase your name, keys, games and results",
		options: []string{"yes"}, read: checkForget,
	},
	Settings: {
		summary: "what --save has kept",
		details: "Saved display options apply to every command. Saved rules are the home screen's\n" +
			"and never change what a command means.",
		options: slices.Concat(ruleOptions, []string{"reset"}), read: checkSettings,
		examples: []string{"settings --ascii --save", "settings --reset"},
	},

	Admin: {
		args:    "ACTION",
		summary: "run the server; for the operator's keys alone",
		details: describeActions(), read: readAction,
	},
	Help: {
		args:    "[COMMAND]",
		summary: "this list, or all about one command",
	},
	Version: {summary: "the server's version"},
}

// Names lists the commands in the order of help.
func Names() []Name {
	var names []Name
	for _, section := range sections {
		names = append(names, section.names...)
	}
	return names
}

// Interactive reports whether the command reads input in line mode and JSON.
// The others only print.
func (n Name) Interactive() bool { return commands[n].interactive }

// IsGame reports whether the command is a variant's own, which starts a solo
// game under [Request.Rules].
func (n Name) IsGame() bool { return slices.Contains(game.Variants(), game.Variant(n)) }

// FullScreen reports whether the command has a full-screen form. The others
// print and exit, with a terminal or without.
func (n Name) FullScreen() bool { return commands[n].screen }

// commandName finds a command from its word or an alias.
func commandName(text string) (Name, error) {
	var known []string
	typed := fold(text)
	for _, section := range sections {
		for _, name := range section.names {
			if typed == string(name) || slices.Contains(commands[name].aliases, typed) {
				return name, nil
			}
			known = append(append(known, string(name)), commands[name].aliases...)
		}
	}
	return "", usage("unknown command%s%s (help lists the commands)", mention(text), didYouMean("", typed, known))
}

func didYouMean(prefix, typed string, candidates []string) string {
	if near := nearest(typed, candidates); near != "" {
		return "; did you mean " + prefix + near + "?"
	}
	return ""
}
