package dialogue

import (
	"context"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/problem"
)

// mover is a hold on a game: an arena.Play or an arena.Seat.
type mover interface {
	Guess(text string) error
	Quit() error
	Hint(ctx context.Context) (arena.Hint, error)
}

// board tells the player's own game. It remembers how far it has told, so it
// does not matter whether a change came from a guess, a deadline or a reload.
type board struct {
	*Dialogue
	told   arena.GameView
	advise func(arena.GameView) *Advice // nil in a room
	hint   arena.Hint                   // for the position told, once it has been asked for
	// answered is set when a line has had its reply, so the prompt is due.
	answered bool
}

func (b *board) playing() bool { return b.told.Outcome == game.Playing }

func (b *board) start(view arena.GameView) {
	b.Voice.Start(view)
	b.told, b.hint, b.answered = view, arena.Hint{}, true
	b.told.Outcome = game.Playing // any end is still to be told
}

// show tells whatever is new in view.
func (b *board) show(view arena.GameView) {
	if view.ID != b.told.ID {
		b.start(view)
	}
	for turn := len(b.told.Rows); turn < len(view.Rows); turn++ {
		var advice *Advice
		if b.advise != nil && turn == len(view.Rows)-1 {
			advice = b.advise(view)
		}
		b.Voice.Feedback(view, turn, advice)
		b.hint = arena.Hint{}
	}
	if b.playing() && view.Outcome != game.Playing {
		b.Voice.End(view, b.ending(view))
	}
	b.told = view
}

func (b *board) prompt() {
	if b.answered && b.playing() {
		b.tellNews()
		b.Voice.Prompt(b.told)
	}
	b.answered = false
}

// take acts on a line typed at the prompt.
func (b *board) take(e entry, hold mover) error {
	b.answered = true
	switch {
	case e.err != nil:
		return e.err
	case e.word == helpWord:
		b.Console.Aside("%s", gameHelp(b.told.Rules))
		return nil
	case e.word == hintWord:
		return b.giveHint(hold)
	case e.quits(b.told.Rules):
		return hold.Quit()
	case strings.HasPrefix(e.word, "/"):
		return problem.New(problem.Invalid, "that is not a command in this game; enter a guess, /help, /hint or /quit")
	}
	return hold.Guess(e.text)
}

func (b *board) giveHint(hold mover) error {
	if b.hint.Guess == "" {
		hint, err := hold.Hint(b.Session.Context())
		if err != nil {
			return err
		}
		b.hint = hint
	}
	b.Voice.Hint(b.hint, b.told.Rules)
	return nil
}

// decline shows an error that play survives, and returns any other.
func (b *board) decline(err error) error {
	if err == nil || fatal(err) {
		return err
	}
	b.Voice.Declined(b.told, err)
	return nil
}

func (b *board) ending(view arena.GameView) (ending Ending) {
	const leaders = 5
	if !view.Ranked || len(view.Rows) == 0 {
		return ending
	}
	ending.Top = b.Session.Top(view.Board(), leaders)
	if view.Kind != arena.Daily {
		return ending
	}
	// The result is stored, so it is shown even if the streak cannot be read.
	if info, err := b.Session.DailyInfo(view.Rules.Variant); err == nil {
		if info.Day != view.Day && info.Outcome == "" {
			info.Next = info.Next.AddDate(0, 0, -1) // finished past midnight, so the next is open
		}
		ending.Daily = &Daily{DailyInfo: info, Until: info.Next.Sub(b.Session.Now()), Share: b.Session.Share(view, b.Console.Mode().ASCII)}
	}
	return ending
}
