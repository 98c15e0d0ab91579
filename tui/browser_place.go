package tui

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
)

// A browser comes back to its place after a reload; see command.ParsePlace. A screen that holds a game or a seat says
// the request that reopens it. Any other is found again by the choices that led to it, which are the bookmark.

// placed is a screen that says its own place, or else "". Opening that place must spend nothing.
type placed interface{ ownPlace() string }

// chooser is a screen whose choices a bookmark can name.
type chooser interface{ allChoices() []choice }

func (s *home) allChoices() []choice { return slices.Concat(s.moreChoices(s), s.list.choices) }
func (s *menu) allChoices() []choice { return s.list.choices }

func (r *root) notePlace() {
	if here, ok := r.screen.(placed); ok {
		r.place = cmp.Or(here.ownPlace(), r.place)
	}
}

// pick opens a choice, and adds it to the place.
func (v *visit) pick(from screen, c choice) (screen, error) {
	next, err := c.open()
	if _, ok := from.(chooser); ok && err == nil && next != nil && next != from {
		v.place += phrase.If(!strings.Contains(v.place, ";"), ";") + " " + markOf(c)
	}
	return next, err
}

// markOf keeps labels, which may be pupils' names, out of a browser's history.
func markOf(c choice) string { return fmt.Sprintf("%x", crc32.ChecksumIEEE([]byte(c.label))) }

// followBookmark makes its choices again, for as long as each fits exactly one.
func (r *root) followBookmark() (cmd tea.Cmd) {
	for mark := range strings.FieldsSeq(r.bookmark) {
		here, ok := r.screen.(chooser)
		if !ok {
			break
		}
		found := slices.DeleteFunc(slices.Clone(here.allChoices()), func(c choice) bool { return markOf(c) != mark })
		if len(found) != 1 {
			break
		}
		cmd = r.goTo(r.pick(r.screen, found[0]))
	}
	return cmd
}

// ownPlace is the place that a menu had when it first came into view, unless it was given one.
func (s *menu) ownPlace() string {
	s.at = cmp.Or(s.at, s.place)
	return s.at
}

func (*home) ownPlace() string       { return "home" }
func (s *daily) ownPlace() string    { return command.Daily.Words(s.game.Rules) }
func (s *puzzle) ownPlace() string   { return command.Puzzle.Words(s.puzzle.View().Rules) }
func (s *duelWait) ownPlace() string { return command.DuelWords(s.wait.Rules, s.wait.With) }

func (s *lessonScreen) ownPlace() string {
	a := s.attempt.View()
	return command.LessonWords(a.Lesson) + ";" + a.Bookmark()
}

func (s *review) ownPlace() string {
	if s.found == nil || s.found.Game.ID == "" {
		return ""
	}
	return "review " + s.found.Game.ID
}

func (s *board) ownPlace() string {
	switch g := s.game; {
	case s.playing() && len(g.Rows) > 0:
		return "resume " + g.ID
	case g.Kind == kinds.Daily:
		return command.Daily.Words(g.Rules)
	case s.playing():
		return s.startWords
	}
	return "home"
}

func (s *room) ownPlace() string {
	if s.view.Err != nil {
		return "home"
	}
	return command.RoomWords(s.view.Room.Code, s.view.Entrant || s.view.Host)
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
