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
func (d *Dialogue) wait() (inputLine, error) {
	for {
		d.showNotices()
		input, err := d.Console.Wait(d.Session.Context(), d.Session.Changed())
		line := parseLine(input)
		if err != nil || line.word != signInWord || d.Session.GuestCode() == "" {
			return line, err
		}
		d.Console.Aside("%s", GuestNote(d.Session, ""))
	}
}

// nextLine is wait, for when no change in the arena matters.
func (d *Dialogue) nextLine() (inputLine, error) {
	for {
		if line, err := d.wait(); err != nil || line.Kind != console.Woken {
			return line, err
		}
	}
}

// pause is wait for a change alone, while a script's next line is held back.
func (d *Dialogue) pause() error {
	d.showNotices()
	return d.Console.Pause(d.Session.Context(), d.Session.Changed())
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

// inputLine is what ended a wait. If that was a line, its Text is trimmed.
type inputLine struct {
	console.Input
	word  string // its first word, folded, which may be a command
	rest  string // what follows that word
	round int    // the round that a JSON guess names, or 0
	err   error  // why the line cannot be read
}

func parseLine(input console.Input) inputLine {
	line := inputLine{Input: input}
	line.Text = strings.TrimSpace(line.Text)
	if line.Kind == console.LongLine {
		line.err = problem.New(problem.Invalid, "that line is longer than 4 KiB; enter one guess on a line")
	} else if strings.HasPrefix(line.Text, "{") {
		line.err = line.readJSON()
	}
	word, rest, _ := strings.Cut(strings.Join(strings.Fields(line.Text), " "), " ")
	line.word, line.rest = strings.ToLower(typed.Fold(word)), rest
	return line
}

// readJSON takes the guess out of a line of JSON, which can name its round.
func (line *inputLine) readJSON() error {
	var object struct {
		Guess string
		Round int
	}
	if json.Unmarshal([]byte(line.Text), &object) != nil || object.Guess == "" {
		return problem.New(problem.Invalid, `a guess in JSON looks like {"guess":"1234","round":2}`)
	}
	line.Text, line.round = strings.TrimSpace(strings.TrimLeft(object.Guess, "{ ")), object.Round
	return nil
}

func (d *Dialogue) quits(line inputLine, rules game.Rules) bool {
	short := d.QuitWord(rules.Variant)
	return line.word == quitWord || short != "" && strings.HasPrefix(line.word, short)
}

func (line inputLine) endsInput() bool {
	return line.Kind == console.End || line.Kind == console.Interrupt
}

func (line inputLine) isCommand() bool { return strings.HasPrefix(line.word, "/") }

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

// declineAnswer is decline, in a lesson or a puzzle.
func (d *Dialogue) declineAnswer(rules game.Rules, err error) error {
	return d.decline(views.Game{Rules: rules, Outcome: game.Playing, GuessesLeft: 1}, err)
}
