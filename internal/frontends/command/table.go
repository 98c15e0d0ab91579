package command

import (
	"slices"

	"codebreaker/game"
)

// spec is a row of the command table: the data that help prints and the parser
// checks, and a closure that reads the command's arguments.
type spec struct {
	name        Name
	aliases     []string
	args        string // the arguments, as help shows them
	summary     string
	details     string
	examples    []string
	exampleRow  string // for a game's command: a sample row, written as solve takes it
	leaderboard string // if set, top has an option named after the command, and this is its help

	interactive  bool         // it reads input in line mode and JSON
	screen       bool         // it has a full-screen form
	place        bool         // opening it uses nothing up, so a browser may repeat it after a reload
	variant      game.Variant // the game it always plays
	takesVariant bool         // its first argument may name a game
	anyVariant   bool         // if the first argument is missing or a number, the request has no rules
	setsLimit    bool         // its games end at the request's limit of guesses
	options      []option     // besides commonOptions
	defaults     Request
	read         func(p *parser) error // nil if there is nothing to read or check
}

// sections is the table, in the order of help.
var sections = []struct {
	title    string
	commands []spec
}{
	{"Play", playCommands},
	{"Look back and learn", reportCommands},
	{"Play together", roomCommands},
	{"Your account", accountCommands},
	{"Other", []spec{
		adminCommand,
		{name: Help, args: "[COMMAND]", summary: "this list, or all about one command"},
		{name: "version", summary: "the server's version"},
	}},
}

// The commands that other code refers to by name. The names of the ways to play alone are in play.go.
const (
	Learn    Name = "learn"
	Top      Name = "top"
	Review   Name = "review"
	Duel     Name = "duel"
	Race     Name = "race"
	Rooms    Name = "rooms"
	Join     Name = "join"
	Watch    Name = "watch"
	Class    Name = "class"
	Settings Name = "settings"
	Admin    Name = "admin"
	Help     Name = "help"
)

// The table is indexed once: its names in order, each row by its name, and one option of each name.
var names, commands, allOptions = indexTable()

func indexTable() (names []Name, commands map[Name]spec, options []option) {
	commands, options = map[Name]spec{}, slices.Clone(commonOptions)
	for _, section := range sections {
		for _, s := range section.commands {
			names, commands[s.name] = append(names, s.name), s
			for _, o := range s.options {
				if _, seen := findOption(options, o.name); !seen {
					options = append(options, o)
				}
			}
		}
	}
	return names, commands, options
}

// Interactive reports whether the command reads input in line mode and JSON.
// The others only print.
func (n Name) Interactive() bool { return commands[n].interactive }

// SetsLimit reports whether the command opens games that end at the limit of
// [Request.Rules], so that one too small is worth a warning.
func (n Name) SetsLimit() bool { return commands[n].setsLimit }

// IsGame reports whether the command is a variant's own, which starts a solo
// game under [Request.Rules].
func (n Name) IsGame() bool { return slices.Contains(game.Variants(), game.Variant(n)) }

// FullScreen reports whether the command has a full-screen form. The others
// print and exit, with a terminal or without.
func (n Name) FullScreen() bool { return commands[n].screen }

// commandName finds a command by its name or an alias.
func commandName(text string) (Name, error) {
	folded := fold(text)
	for _, name := range names {
		if folded == string(name) || slices.Contains(commands[name].aliases, folded) {
			return name, nil
		}
	}
	all := commandWords(func(Name) bool { return true })
	return "", usage("unknown command%s%s (help lists the commands)",
		quoteIfHarmless(text), didYouMean("", folded, all))
}

// commandWords lists the names and aliases of the commands that are wanted.
func commandWords(wanted func(Name) bool) (words []string) {
	for _, name := range names {
		if wanted(name) {
			words = append(append(words, string(name)), commands[name].aliases...)
		}
	}
	return words
}

// acceptedOptions is the command's own options and the common ones.
func (s spec) acceptedOptions() []option { return slices.Concat(s.options, commonOptions) }

// option finds one of acceptedOptions by name, without joining the two lists.
func (s spec) option(name string) (option, bool) {
	if o, own := findOption(s.options, name); own {
		return o, true
	}
	return findOption(commonOptions, name)
}
