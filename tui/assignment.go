package tui

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

// assignment is how the room screen acts in a room that is played alone. It
// shows a welcome, the entrant's board, or how everyone is getting on.
type assignment struct{ *room }

func (s assignment) open() {
	s.standings = s.view.Host || s.view.Game == nil || s.view.Room.Phase == rooms.Finished
	s.welcome = !s.standings && s.playing() && (s.unstarted() || s.session.GuestCode() != "")
}

func (s assignment) unstarted() bool { return s.view.Room.Players[0].Work.MovedAt.IsZero() }

func (s assignment) mayGoOn() bool {
	r := s.view.Room
	return s.view.Err == nil && s.onBoard() && r.Phase == rooms.Between && r.Round < r.Rounds
}

// update follows every key and all news, and sets the alarm for the next thing that changes with time.
func (s assignment) update() {
	s.welcome = s.welcome && s.playing()
	switch {
	case s.showsRoundNews():
		s.wakeAt(s.roundNewsEnd)
	case s.standings && s.view.Entrant && !s.view.Host: // the others' moves do not wake an entrant
		s.wakeAt(s.session.Now().Add(5 * time.Second))
	case s.view.Room.Phase != rooms.Finished:
		s.wakeForCountdown(s.view.Room.Deadline, time.Minute)
	}
	if s.standings && s.view.Host && s.view.Room.Class != "" {
		s.rereadAttendance()
	}
}

func (s assignment) press(key tea.KeyPressMsg) (screen, error) {
	r, name := s.view.Room, keys.Name(key)
	switch isPeg := len(name) == 1 && strings.Contains(r.Rules.Alphabet(), name); {
	case s.welcome && name == "enter":
		s.welcome = false
	case s.welcome && name == "u" && s.mayTakeName():
		return askRoomName(s.visit, s.room, s.back, r.Code), nil
	case s.welcome && isPeg, !s.welcome && s.isForBoard(key):
		s.welcome = false
		return s.play(key), nil
	case name == "enter" && s.mayGoOn():
		s.seat.NextRound()
		s.refresh()
	case name == "t" && s.view.Game != nil, name == "enter" && s.onBoard(),
		name == "esc" && s.standings && s.view.Game != nil && !s.view.Host:
		s.standings, s.scrollToOwn, s.welcome, s.entry.confirming = !s.standings, true, false, noRequest
	case name == "esc":
		return s.leave(), nil
	case name == "q":
		return nil, errQuit
	case name == "?":
		return newHelp(s.visit, s.room, r.Rules.Variant), nil
	case name == "v" && s.mayReview():
		return newReview(s.visit, s.room, s.view.Game.ID), nil
	case name == "m" && s.view.Host:
		s.entry.confirming = noRequest
		return newRoomMenu(s.room), nil
	case s.onBoard() && !s.welcome && s.entry.scroll(name), s.scroll.Press(name):
		s.scrollToOwn = false
	default:
		s.ignore(key, s.nextStep())
	}
	return s.room, nil
}

func (s assignment) mayTakeName() bool { return s.unstarted() && !s.seat.NameFixed() }

func (s assignment) nextStep() string {
	switch r := s.view.Room; {
	case r.Phase == rooms.Finished:
		return "The " + string(r.Kind) + " is over."
	case s.welcome:
		return s.look.KeyTip(fmt.Sprintf("Press Enter for round %d.", r.Round))
	case s.mayGoOn():
		return s.look.KeyTip(fmt.Sprintf("Press Enter for round %d.", r.Round+1))
	case s.view.Game != nil && !s.playing() && r.Round == r.Rounds:
		return "You have finished every round."
	}
	return ""
}

func (s assignment) page() page {
	r := s.view.Room
	p := page{titles: s.titles(), keys: s.keys()}
	if left := r.Deadline.Sub(s.session.Now()); r.Phase != rooms.Finished {
		p.corner = s.look.Dim.On("due in " + waitText(left))
	}
	if !s.view.Host && !s.welcome { // never on the host's projector
		p.note = s.guestNote()
	}
	switch {
	case s.view.Err != nil:
		p.result = s.wrapped(errorText(s.view.Err))
	case s.standings:
		p.status = s.dimmed(s.progressNote())
		if s.isTall() && s.view.Host && r.Phase != rooms.Finished {
			p.status = append(p.status,
				s.dimmed("Stuck: missed the last round, is short of guesses, or stopped in mid-round.")...)
		}
	case s.welcome:
	case !s.playing():
		p.result = s.resultLines(*s.view.Game, s.nextStep())
	}
	switch {
	case s.welcome:
		p.body = s.welcomeBody
	case s.onBoard():
		parts := s.boardParts()
		parts.side = s.side
		return boardPage(s.visit, parts, p)
	default:
		p.body, p.wantWidth, p.wantHeight = s.progressBody, s.width, s.height
	}
	return p
}

func (s assignment) titles() []string {
	r := s.view.Room
	name := cmp.Or(columns.Isolate(r.Title), phrase.Capitalized(string(r.Kind)))
	if !s.onBoard() || s.welcome {
		return []string{dotted(name, r.Rules.Variant.Title(), r.Code), dotted(name, r.Code), name}
	}
	round := fmt.Sprintf("round %d of %d", r.Round, r.Rounds)
	return []string{dotted(name, r.Rules.Variant.Title(), round), dotted(name, round), phrase.Capitalized(round)}
}

func (s assignment) keys() []keyHint {
	switch {
	case s.view.Err != nil:
		return []keyHint{leaveHint, backHint}
	case s.welcome:
		return []keyHint{{"enter", "play"}, hintIf(s.mayTakeName(), "u", "change name"), helpHint, leaveHint, backHint}
	case s.playing() && s.onBoard():
		return s.entry.keys(keyHint{"t", "scores"})
	}
	board := keyHint{"t", "my board"}
	if s.view.Host && s.view.Game != nil && s.unstarted() {
		board.does = phrase.If(s.view.Room.Phase != rooms.Finished, "play too")
	}
	return []keyHint{
		hintIf(s.mayGoOn(), "enter", "next round"), hintIf(s.view.Host, "m", "manage"),
		hintIf(s.onBoard(), "t", "scores"),
		hintIf(s.standings && s.view.Game != nil && board.does != "", board.key, board.does),
		hintIf(s.mayReview(), "v", "review"), leaveHint, helpHint, backHint,
	}
}

// welcomeBody starts with how a guest comes back, so that it shows in any window.
func (s assignment) welcomeBody(width, height int) []string {
	r := s.view.Room
	var lines []string
	if s.session.GuestCode() != "" {
		lines = wrapIn(s.look.Strong,
			"You have no key. Press "+guestCodeKey+" for your sign-in code, and keep it to come back another day.",
			width)
		lines = append(append(lines, s.dimmed(phrase.WayBack)...), "")
	}
	lines = append(lines, paragraphs(width,
		"You play as "+s.look.Accent.On(playerName(r.Players[0]))+"."+
			phrase.If(s.mayTakeName(), " Your first guess makes that final."),
		fmt.Sprintf("%s of %s, due %s.", plural(r.Rounds, "round"), r.Rules.Variant.Title(), phrase.Due(r.Deadline)),
		"Your codes are "+cmp.Or(phrase.If(r.SharedSecret, "the same as everyone's"), "your own")+
			phrase.If(r.RanksByAdjusted, ", and luck is taken out of your score")+
			". Leave whenever you like, and go on later. "+
			fmt.Sprintf("A round that you do not solve counts as %d guesses.", r.Rules.LossScore()))...)
	return s.scroll.Window(s.look, lines, height)
}

// side draws the entrant's own progress, in the panel where a race shows opponents.
func (s assignment) side(width, height int) (card []string) {
	r := s.view.Room
	own := r.Players[0]
	lines := []string{
		s.look.Strong.On(layout.Clip(playerName(own), width)),
		progressBar(s.look, own.Work.Done, r.Rounds, min(width, 20)),
		fmt.Sprintf("%d of %d done, %d solved", own.Work.Done, r.Rounds, own.Solved),
		s.look.Dim.On(layout.First(width, "Due "+phrase.Due(r.Deadline),
			phrase.Due(r.Deadline), phrase.DueShort(r.Deadline))),
	}
	if g := s.view.Game; !s.playing() {
		facts := []fact{{name: "Guesses", value: strconv.Itoa(len(g.Rows))}}
		if g.Adjusted != nil && g.Outcome == game.Won {
			facts = append(facts, fact{name: "Adjusted", value: phrase.Guesses(*g.Adjusted)})
		}
		next := hintIf(s.mayGoOn(), "enter", "next round")
		card = finishCard(s.look, g.Outcome, facts, next, width, height-len(lines))
	}
	return append(card, lines...)
}
