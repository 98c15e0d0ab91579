package tui

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/scroll"
)

// room is the screen of a race or a challenge, for an entrant, the host or a
// spectator. It shows the lobby, the player's board or the standings.
type room struct {
	*visit
	back screen
	seat *arena.Seat

	view        arena.SeatView
	entry       entry
	standings   bool // the standings are shown instead of the board
	scroll      scroll.Position
	drawnFacts  boardFacts
	scrollToOwn bool // the standings keep the player's row in view, until scrolled by hand

	// guessing is set while the last keys were pegs. The Enter that follows them
	// was meant for a guess, and must not start a round if that one has ended.
	guessing bool
	// cutShort is when this screen saw time run out on the player's last game.
	cutShort time.Time
	// opponent is the account of the other person, once the player has finished a duel.
	opponent string
	// askedAlone is set while the host is asked whether to start with no opponent.
	askedAlone bool
	// welcome is set while an assignment explains itself, before the board.
	welcome bool
	// attendance is kept for a teacher's view of how everyone is getting on.
	attendance attendance
	// roundNews is the message that a round has begun. It disappears at roundNewsEnd.
	roundNews    message
	roundNewsEnd time.Time
}

func openRace(v *visit, back screen, options rooms.RaceOptions) (screen, error) {
	return enterRoom(v, back)(v.session.OpenRace(options))
}

func joinRoom(v *visit, back screen, code, name string) (screen, error) {
	return enterRoom(v, back)(v.session.Join(code, name))
}

func watchRoom(v *visit, back screen, code string) (screen, error) {
	return enterRoom(v, back)(v.session.Watch(code))
}

func enterRoom(v *visit, back screen) func(*arena.Seat, error) (screen, error) {
	return func(seat *arena.Seat, err error) (screen, error) {
		if err != nil {
			return nil, err
		}
		view := seat.View()
		isSetter := view.Entrant && view.You < 0
		s := &room{
			visit: v, back: back, seat: seat, view: view, entry: newEntry(view.Room.Rules),
			standings: isSetter, scrollToOwn: view.Room.Round == 0,
		}
		if view.Room.PlayedAlone {
			assignment{s}.open()
		}
		if former := seat.FormerName(); former != "" {
			v.warn("%s", phrase.SeatRenamed(former))
		}
		return s, nil
	}
}

func (s *room) Update(msg tea.Msg) (screen, error) {
	s.currentRoom = s
	s.refresh()
	if s.view.Room.PlayedAlone {
		assignment{s}.update()
	} else if facts := s.boardFacts(); msg == (changedMsg{}) && facts == s.drawnFacts && facts != (boardFacts{}) {
		s.last.changed = sideOnly
	}
	return s, nil
}

func (s *room) Press(key tea.KeyPressMsg) (screen, error) {
	switch {
	case s.view.Room.PlayedAlone:
		defer assignment{s}.update()
		return assignment{s}.press(key)
	case s.isForBoard(key):
		return s.play(key), nil
	}
	s.entry.confirming = noRequest
	return s.press(key)
}

// isForBoard reports whether a key goes to the player's game. The keys for the standings and the menu never do.
func (s *room) isForBoard(key tea.KeyPressMsg) bool {
	return s.playing() && s.onBoard() && keys.Name(key) != "t" && keys.Name(key) != "m"
}

func (s *room) playing() bool {
	return s.view.Err == nil && s.view.Game != nil && s.view.Game.Outcome == game.Playing
}

// roundBegan reports whether a round that the player is in has begun since the
// room was last in view.
func (s *room) roundBegan() bool {
	now := s.seat.View()
	return now.Game != nil && now.Room.Since(s.view.Room).RoundBegan
}

// latest is the room as it is now, for the screens that cover this one.
func (s *room) latest() *rooms.Room { return s.seat.Standings().Room }

func (s *room) mayStart() bool {
	return s.view.Host && (s.view.Room.Phase == rooms.Gathering || s.view.Room.Phase == rooms.Between)
}

// alone reports whether the first round would begin with the host as its only player.
func (s *room) alone() bool {
	return s.view.Room.Round == 0 && s.view.You >= 0 && len(s.view.Room.Players) == 1
}

func (s *room) mayRematch() bool {
	r := s.view.Room
	return r.Rematches && r.Phase == rooms.Finished && (s.view.Host || s.view.Entrant || r.Rematch != "")
}

func (s *room) mayRename() bool {
	return s.view.Entrant && s.view.Room.Phase == rooms.Gathering && !s.seat.NameFixed()
}

func (s *room) mayReview() bool {
	g := s.view.Game
	return g != nil && g.Secret != "" && len(g.Rows) > 0
}

func (s *room) refresh() {
	last, wasPlaying := s.view.Room, s.playing()
	var heldFor time.Duration
	s.view, heldFor = s.nextView()
	s.seat.Acknowledge(s.view)
	r := s.view.Room
	changed := r.Since(last)
	if changed.RoundBegan {
		s.beginRound(last.Round)
	} else if changed.NewPhase || wasPlaying && !s.playing() || s.askedAlone && !s.alone() {
		s.message, s.askedAlone = message{}, false
	}
	if s.showsRoundNews() && !s.session.Now().Before(s.roundNewsEnd) {
		s.message = message{}
	}
	if changed.Hurried && s.playing() {
		s.warn("%s", phrase.Hurry(s.view))
	}
	switch {
	case heldFor > 0:
		s.wakeAt(s.session.Now().Add(heldFor))
	case !r.SharedClock && r.Phase == rooms.Running:
		s.wakeForCountdown(r.Deadline, time.Minute)
	case r.Phase == rooms.Running:
		s.wakeForCountdown(r.Deadline, time.Second)
	case r.Phase == rooms.Between && s.session.Now().Before(r.HostAwayAt):
		s.wakeAt(r.HostAwayAt)
	case r.Phase == rooms.Between:
		s.wakeForCountdown(r.NextRoundAt, time.Second)
	}
	s.updateExitText()
	s.followRematch()
}

// nextView is the room as it is to be shown. A round that was cut short stays in
// view for a moment, so that keys which were meant for it do not land in the next.
func (s *room) nextView() (view arena.SeatView, heldFor time.Duration) {
	view = s.seat.View()
	last := view
	if view.Room.Round != s.view.Room.Round {
		last = s.seat.Past(s.view.Room.Round)
	}
	if s.playing() && last.Game != nil && last.Game.CutShort() {
		s.cutShort = time.Now()
	}
	heldFor = time.Until(s.cutShort.Add(views.LateGuessTime))
	if heldFor > 0 && last.Room.Round != view.Room.Round {
		return last, heldFor
	}
	return view, 0
}

// beginRound announces a new round, and the last round's code, which the player may not have seen.
func (s *room) beginRound(last int) {
	s.entry, s.standings = newEntry(s.view.Room.Rules), false
	secret := s.seat.Past(last).Secret()
	ended := phrase.If(secret != "",
		fmt.Sprintf(" The code of round %d was %s.", last, s.view.Room.Rules.FormatCode(secret)))
	// A slow link can miss a whole round, and the message would hide what comes next.
	s.say("%s",
		phrase.If(s.view.Room.Phase == rooms.Running, fmt.Sprintf("Round %d has begun.%s", s.view.Room.Round, ended)))
	readingTime := 3 * time.Second
	if ended != "" {
		readingTime *= 3
	}
	s.roundNews, s.roundNewsEnd = s.message, s.session.Now().Add(readingTime)
}

func (s *room) showsRoundNews() bool { return s.message.text != "" && s.message == s.roundNews }

func (s *room) updateExitText() {
	r := s.view.Room
	s.exit.resume = wayBack{}
	if g := s.view.Game; g != nil && g.Outcome != game.Playing {
		s.exit.result = resultOf(dotted(r.Rules.Variant.Title(), "room "+r.Code), *g,
			joinNonEmpty(" ", s.rankText(), phrase.If(r.Phase == rooms.Finished, phrase.Verdict(s.view)),
				phrase.Cancelled(r)))
	}
	switch {
	case s.view.Err != nil:
		s.exit.resume.text = errorText(s.view.Err)
	case r.Phase == rooms.Finished && s.look.Browser: // which has no link for results
		s.exit.resume = wayBack{"The standings", "watch " + r.Code}
	case r.Phase == rooms.Finished:
		s.exit.resume = wayBack{"The standings", "results " + r.Code}
	case r.Phase != rooms.Expired && (s.view.Entrant || s.view.Host):
		s.exit.resume = wayBack{"To go back to the room", "join " + r.Code}
	}
}

// rankText is the player's rank in the room. It is "" during a round of a race,
// where those still playing count as having lost.
func (s *room) rankText() string {
	if r := s.view.Room; s.view.You < 0 || r.SharedClock && r.Phase == rooms.Running {
		return ""
	}
	if finish := phrase.Finish(s.view); finish != "" || s.view.Room.Cancelled {
		return finish
	}
	players := s.view.Room.Players
	return fmt.Sprintf("Rank %d of %d.", players[s.view.You].Rank, max(len(players), s.view.Room.Entrants))
}

func (s *room) play(key tea.KeyPressMsg) screen {
	request := s.entry.pressInGame(s.visit, key, *s.view.Game)
	s.guessing = request == noRequest
	switch request {
	case wantsGuess:
		s.entry.afterMove(s.visit, s.seat.Guess(string(s.entry.row.Code())))
		s.refresh()
	case wantsToQuit:
		s.entry.afterMove(s.visit, s.seat.Quit())
		s.refresh()
	case wantsHint:
		_, err := hints.Next(s.ctx, s.session, *s.view.Game)
		s.showArenaError(err)
	case wantsList:
		_, err := hints.List(s.ctx, s.session, *s.view.Game)
		s.showArenaError(err)
	case wantsHelp:
		return newHelp(s.visit, s, s.view.Room.Rules.Variant)
	case wantsBack:
		return s.leave()
	}
	return s
}

func (s *room) leave() screen {
	if r := s.view.Room; s.playing() && r.SharedClock {
		s.warn("The clock runs on in room %s, and a round left unfinished counts as a loss.", r.Code)
	}
	s.seat.Close()
	s.currentRoom = nil
	return s.back
}

// press handles a key that is not part of a guess.
func (s *room) press(key tea.KeyPressMsg) (screen, error) {
	r, name, wasGuessing, askedAlone := s.view.Room, keys.Name(key), s.guessing, s.askedAlone
	s.guessing, s.askedAlone = false, false
	switch {
	case askedAlone && (name == "esc" || name == "n"):
	case s.standings && s.view.Game != nil && s.view.You >= 0 && name == "esc", name == "t" && s.view.Game != nil:
		s.standings, s.scrollToOwn = !s.standings, true
	case name == "esc":
		return s.leave(), nil
	case name == "q":
		return nil, errQuit
	case name == "?":
		return newHelp(s.visit, s, r.Rules.Variant), nil
	case s.view.Err != nil:
		s.ignore(key, "Esc goes back.")
	case name == "enter" && s.mayStart() && wasGuessing:
		s.warn("The round is over.%s", s.look.KeyTip(" Press Enter again to start the next."))
	case name == "enter" && s.mayStart() && s.alone() && !askedAlone:
		s.askedAlone = true
		s.warn("Nobody else has joined. Start alone?%s", s.look.KeyTip(" Enter starts, Esc waits."))
	case name == "enter" && s.mayStart(), name == "y" && askedAlone:
		s.cutShort = time.Time{} // the keys that follow are meant for the new round
		err := s.seat.Start()
		s.refresh()
		s.showArenaError(err)
	case name == "n" && s.mayRematch():
		return enterRoom(s.visit, s.back)(s.seat.Rematch())
	case name == "n" && s.mayDuelAgain():
		return s.duelRematch()
	case name == "o" && s.opponent != "":
		return s.duelAgain("")
	case name == "l" && s.harderLevel() != "":
		return s.duelAgain(s.harderLevel())
	case name == "v" && s.mayReview():
		return newReview(s.visit, s, s.view.Game.ID), nil
	case name == "u" && s.mayRename():
		return askRoomName(s.visit, s, s.back, r.Code), nil
	case name == "r" && len(s.emptySeats()) > 0:
		return s.releaseEmptySeat()
	case name == "m":
		return newRoomMenu(s), nil
	case s.onBoard() && s.entry.scroll(name), !s.onBoard() && s.scroll.Press(name):
		s.scrollToOwn = false
	default:
		s.guessing = s.view.Game != nil && key.Text != ""
		s.ignore(key, s.nextStep())
	}
	return s, nil
}

func (s *room) onBoard() bool { return s.view.Game != nil && !s.standings }

// nextStep says what happens next.
func (s *room) nextStep() string {
	r, now := s.view.Room, s.session.Now()
	switch {
	case r.Phase == rooms.Expired:
		return "This room was closed before it began."
	case s.rematchAsked():
		return joinNonEmpty(" ", phrase.If(r.Phase == rooms.Finished, phrase.Verdict(s.view)),
			s.opponent+" wants a rematch"+s.look.KeyTip(": press n")+".")
	case r.Phase == rooms.Finished && r.Rematch != "":
		return "A rematch is waiting" + s.look.KeyTip(": press n") + "."
	case r.Phase == rooms.Finished && phrase.Verdict(s.view) != "":
		return phrase.Verdict(s.view)
	case r.Hurried:
		return phrase.Hurry(s.view) + " The " + string(r.Kind) + " ends in " + countdownText(r.Deadline.Sub(now)) + "."
	case r.Phase == rooms.Finished:
		return "The " + string(r.Kind) + " is over." + winner(r) + phrase.If(r.Cancelled, " "+phrase.Cancelled(r))
	case r.Phase == rooms.Gathering && r.StartsWith > 0:
		return fmt.Sprintf("The rematch starts once %d have joined.", r.StartsWith)
	case s.mayStart():
		return s.look.KeyTip(fmt.Sprintf("Press Enter to start round %d.", r.Round+1))
	case r.Phase == rooms.Between && !now.Before(r.NextRoundAt) && !s.view.Entrant:
		return fmt.Sprintf("The host is away. Round %d waits for a player.", r.Round+1)
	case r.Phase == rooms.Between && !now.Before(r.HostAwayAt):
		return fmt.Sprintf("The host is away. Round %d starts in %s.", r.Round+1, countdownText(r.NextRoundAt.Sub(now)))
	case r.Phase != rooms.Running:
		return fmt.Sprintf("Waiting for the host to start round %d.", r.Round+1)
	case s.playing() && s.view.You >= 0:
		return s.look.KeyTip("Press t for your board.")
	case !r.SharedClock:
		return "The " + string(r.Kind) + " stays open."
	case s.view.Game != nil:
		return "Waiting for the others."
	case s.view.Entrant:
		return "You play from the next round."
	case r.GuessesShown:
		return "Each player has their own code." + s.look.KeyTip(" m shows their boards.")
	}
	return "Guesses stay hidden until the round is over."
}

// winner names the player who stands alone at the top, if one does.
func winner(r *rooms.Room) string {
	if len(r.Players) < 2 || r.Players[1].Rank == 1 || r.Players[0].Solved == 0 {
		return ""
	}
	return " " + playerName(r.Players[0]) + " wins!"
}
