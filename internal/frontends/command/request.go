// Package command turns the words of a command line into a typed request, and
// writes help, both from one table.
package command

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/tools/typed"
)

// Name is a command's canonical word. It never holds a client's text. A row of
// the table needs a constant only if code has to tell it from the others.
type Name string

// Request is a command line that has been understood and checked. Fields that
// its command does not use are zero.
type Request struct {
	Name Name

	// Rules are valid for every command that has a variant: the games,
	// daily, top, solve, race and challenge.
	Rules      game.Rules
	RulesGiven bool // the line had a rule option

	JSON    bool
	Display Display
	Save    bool
	As      string // a sign-in code
	InMenu  bool   // it was chosen from the menu, which has greeted the player

	Returning bool   // it is a browser's place; see ParsePlace
	Bookmark  string // of that place

	Secret   game.Code // --secret, valid under Rules
	Fitted   bool      // Secret was cut or padded to the length
	Random   bool
	Practice bool
	New      bool
	Games    int // --games; 0 for one game with no summary

	Day time.Time // daily --day; zero for today's

	Level int // puzzle; 0 when not given

	Lesson int  // learn; 0 for the next one
	List   bool // learn --list

	TopOf Name // the way to play whose leaderboard top shows; "" for the games'
	Daily bool // top --daily
	Bots  bool // top --bots
	Skill bool // history --skill
	Limit int  // rows of top and history, with the default filled in

	Game    string     // review's and resume's game id; "" means the latest
	FromRow int        // resume --from
	Rows    []game.Row // solve's clues

	Room          string        // the code given to join, watch and results
	RoomName      string        // join --name
	SeatCode      string        // join --seat
	Rounds        int           // race, with the default filled in
	Time          time.Duration // race, with the default filled in
	NoPlay        bool
	ComputerLevel string // the level of the computer player in a race or a duel
	Open          bool   // race --open
	CSV           bool
	Detail        bool
	Title         string
	Due           typed.When // zero when not given

	Zone   *time.Location // --zone; nil when not given
	Class  string         // the code given to class, or with --class
	System string         // class grades --for
	Remove bool           // class teacher --remove

	Player      string // stats NAME, duel --with, name NEW, and whom admin acts on
	Code        string // link's sign-in code
	Fingerprint string // unlink's key
	Reset       bool   // settings --reset

	Action string // the subcommand of admin, class or room
	Text   string // admin say TEXT, admin rename's NEW, admin ban's --reason
	Guests bool   // admin erase --guests
	Yes    bool   // link and admin erase: --yes

	Topic Name // help's command; "" for the overview
}

// Display holds the display options that a line gave.
type Display struct {
	Plain   bool
	ASCII   bool
	NoColor bool
	Theme   string // "default", "colorblind", "light", or "" when not given
}

// field returns where an option's value goes, or a function that reads it. It is nil if only the
// option's presence counts.
func (r *Request) field(option string) any {
	return map[string]any{
		"json": &r.JSON, "save": &r.Save, "as": &r.As, "yes": &r.Yes, "reset": &r.Reset, "zone": &r.Zone,
		"plain": &r.Display.Plain, "ascii": &r.Display.ASCII, "no-color": &r.Display.NoColor, "theme": &r.Display.Theme,

		"pegs": &r.Rules.Length, "digits": &r.Rules.Length, "colors": &r.Rules.Symbols,
		"no-repeats": &r.Rules.NoRepeats, "guesses": &r.Rules.Limit,
		"secret": (*string)(&r.Secret), "random": &r.Random, "practice": &r.Practice, "new": &r.New,
		"games": &r.Games, "day": r.setDay, "from": &r.FromRow, "level": &r.Level, "list": &r.List,

		"daily": &r.Daily, "bots": &r.Bots, "skill": &r.Skill, "limit": &r.Limit, "csv": &r.CSV, "detail": &r.Detail,

		"name": &r.RoomName, "seat": &r.SeatCode, "rounds": &r.Rounds, "time": r.setRoundTime, "no-play": &r.NoPlay,
		"rival": &r.ComputerLevel, "with": &r.Player, "open": &r.Open, "title": &r.Title, "due": &r.Due,
		"class": &r.Class, "remove": &r.Remove,

		"reason": &r.Text, "guests": &r.Guests, "since": &r.Time,
		"for": map[Name]any{Admin: &r.Time, Class: &r.System}[r.Name],
	}[option]
}
