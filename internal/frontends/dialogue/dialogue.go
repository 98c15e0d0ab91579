// Package dialogue is what line mode and JSON have in common: it reads lines,
// turns them into calls on the arena, and tells a [Voice] what happened. The
// voices only choose the words.
package dialogue

import (
	"encoding/json"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Dialogue is one request in line mode or JSON.
type Dialogue struct {
	Session  *arena.Session
	Request  command.Request
	Console  *console.Console
	Voice    Voice
	QuitWord func(game.Variant) string // a short form of /quit, or ""

	// With these the menu runs other requests.
	NewVoice func(command.Request) Voice
	Report   func(command.Request) error
	Save     func(command.Request) error // keeps the options of a request with --save

	// With these a menu outlasts a reload of its web page.
	Placed func(command string) // if set, it is told each new way back
	Back   string               // the last that an earlier connection was told

	place          string
	guestGreeted   bool
	printed        string    // what has been printed that may hold a sign-in code
	offerOnLeaving offer     // printed when the player leaves
	rematch        MenuEntry // of the last duel with a person
	costNoted      bool      // the player has been told what giving up costs
}

// Run plays an interactive command. The caller shows any error, and flushes.
func (d *Dialogue) Run() error {
	if play := handlerOf(d.Request.Name); play != nil {
		return play(d)
	}
	return problem.New(problem.Internal, "%s has no handler", d.Request.Name)
}

// wait shows the session's notices, and waits for a line or a change.
func (d *Dialogue) wait() (console.Input, error) {
	for {
		d.showNotices()
		input, err := d.Console.Wait(d.Session.Context(), d.Session.Changed())
		if err != nil || parseLine(input).word != signInWord || d.Session.GuestCode() == "" {
			return input, err
		}
		d.Console.Aside("%s", GuestNote(d.Session, ""))
	}
}

func (d *Dialogue) showNotices() {
	d.greetGuest()
	for _, notice := range d.Session.Notices() {
		d.Voice.Notice(notice)
	}
}

// NoteSmallLimit warns if the rules allow too few guesses. It is silent for JSON on a terminal.
func NoteSmallLimit(c *console.Console, r command.Request) {
	if !r.Name.SetsLimit() || r.JSON && c.Mode().Terminal {
		return
	}
	if limit, tooSmall := r.Rules.FittingLimit(); tooSmall {
		c.Aside("A limit of %s is too small for %s. To allow enough, use --guesses %d.",
			phrase.Plural(r.Rules.Limit, "guess"), phrase.Plural(r.Rules.Codes(), "code"), limit)
	}
}

// The commands that can be typed in a game or a room.
const (
	helpWord  = "/help"
	hintWord  = "/hint"
	boardWord = "/board"
	codesWord = "/codes"
	quitWord  = "/quit"
	startWord = "/start"

	signInWord = "/signin"
)

// inputLine is a line of input.
type inputLine struct {
	text string // trimmed
	word string // its first word, folded, which may be a command
	rest string // what follows that word
	err  error  // why the line cannot be read

	round int  // the round that a JSON guess names, or 0
	early bool // it was sent before the board that is open now was shown
}

func parseLine(input console.Input) inputLine {
	if input.Kind == console.LongLine {
		return inputLine{err: problem.New(problem.Invalid, "that line is longer than 4 KiB; enter one guess on a line")}
	}
	text := strings.TrimSpace(input.Text)
	if strings.HasPrefix(text, "{") {
		return parseObject(text, input.Early)
	}
	word, rest, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	return inputLine{text: text, word: strings.ToLower(typed.Fold(word)), rest: rest, early: input.Early}
}

// parseObject reads a guess that is written as JSON, which can name its round.
func parseObject(text string, early bool) inputLine {
	var object struct {
		Guess string
		Round int
	}
	if json.Unmarshal([]byte(text), &object) != nil || object.Guess == "" {
		const example = `{"guess":"1234","round":2}`
		return inputLine{text: text, word: "{", err: problem.New(problem.Invalid, "a guess in JSON looks like %s", example)}
	}
	e := parseLine(console.Input{Kind: console.Line, Text: strings.TrimLeft(object.Guess, "{ "), Early: early})
	e.round = object.Round
	return e
}

func (d *Dialogue) quits(e inputLine, rules game.Rules) bool {
	short := d.QuitWord(rules.Variant)
	return e.word == quitWord || short != "" && strings.HasPrefix(e.word, short)
}

func endsInput(input console.Input) bool {
	return input.Kind == console.End || input.Kind == console.Interrupt
}

// decline shows an error that ends only the one line, and returns any that ends the dialogue.
func (d *Dialogue) decline(view views.Game, err error) error {
	switch problem.CodeOf(err) {
	case problem.Invalid, problem.Refused, problem.NotFound, problem.Unavailable,
		problem.OutOfStep, problem.Busy, problem.RateLimited:
		d.Voice.Declined(view, err)
		return nil
	}
	return err
}
