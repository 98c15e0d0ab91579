package tui

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
)

// placed is a screen that a browser comes back to after a reload. One that only covers another, like help, has
// no place of its own.
type placed interface {
	// commandBack is a command that opens the screen again, and spends nothing.
	commandBack() string
}

func (*home) commandBack() string     { return "home" }
func (s *daily) commandBack() string  { return "daily " + string(s.game.Rules.Variant) }
func (s *puzzle) commandBack() string { return command.Puzzle.Words(s.puzzle.View().Rules) }
func (s *sprint) commandBack() string { return "sprint " + string(s.entry.rules.Variant) }

func (s *lessonScreen) commandBack() string {
	l := s.attempt.View().Lesson
	return fmt.Sprintf("learn %s %d", l.Variant, l.Number)
}

func (s *board) commandBack() string {
	switch g := s.game; {
	case s.playing() && len(g.Rows) > 0:
		return "resume " + g.ID
	case g.Kind == kinds.Daily:
		return "daily " + string(g.Rules.Variant)
	case s.playing() && g.Ranked && g.Rules == game.Default(g.Rules.Variant): // not stored before its first guess
		return string(g.Rules.Variant) + " --random"
	}
	return "home"
}

func (s *room) commandBack() string {
	switch {
	case s.view.Err != nil:
		return "home"
	case s.view.Entrant || s.view.Host:
		return "join " + s.view.Room.Code
	}
	return "watch " + s.view.Room.Code
}

// askBeforeJoining returns a question if joining would start the player's clock or count a round against them.
// Otherwise it returns nil, and any refusal is left for the joining to give. A browser's player has not chosen the
// command: it comes from a link, or from a tab's history, which may be that of the last person at the machine.
func askBeforeJoining(v *visit, code string) screen {
	seat, err := v.session.Watch(code)
	if err != nil {
		return nil
	}
	r, returning := seat.View().Room, seat.Returning()
	seat.Close()
	if returning || r.PlayedAlone || r.Phase == rooms.Gathering || r.Phase == rooms.Finished {
		return nil
	}
	back, warning := &home{visit: v}, "Your clock starts as you join, and you have one try."
	if r.SharedClock {
		warning = "It has already begun."
	}
	return confirm(v, back, phrase.Capitalized(string(r.Kind))+" "+r.Code, warning+" Join this "+string(r.Kind)+"?",
		func() (screen, error) { return joinRoom(v, back, code, "") })
}
