package dialogue

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// room is the dialogue of a player, host or spectator in a room.
type room struct {
	board
	seat *arena.Seat
	seen arena.SeatView // the room as it was last reported
	// pending is a script's next line, which waits for the next round.
	pending *inputLine
	gone    bool // the player has left
	// managing is set for a host who has already played the challenge, and has come back to manage it.
	managing bool
	// cutShort is when the player was told that time ran out on their last game; zero if it did not.
	cutShort time.Time
	started  bool // the round to come was started by this player, whose next lines are meant for it
}

func (d *Dialogue) race() error { return d.runRoom(d.Session.OpenRace(d.Request.RaceOptions())) }

func (d *Dialogue) join() error {
	r := d.Request
	if r.SeatCode != "" {
		return d.runRoom(d.Session.JoinReleased(r.Room, r.SeatCode))
	}
	return d.runRoom(d.Session.Join(r.Room, r.RoomName))
}

// runRoom stays in a room until it is over or the player leaves.
func (d *Dialogue) runRoom(seat *arena.Seat, err error) error {
	if err != nil {
		return err
	}
	return d.runRoomFrom(seat, nil)
}

// runRoomFrom is runRoom with a script's line, if one has been read ahead.
func (d *Dialogue) runRoomFrom(seat *arena.Seat, pending *inputLine) error {
	r := &room{board: board{Dialogue: d}, seat: seat, pending: pending}
	defer func() { r.seat.Close() }()
	if d.Request.RoomName != "" && seat.NameFixed() {
		d.Console.Aside("The host has chosen your name in this room, so --name changes nothing.")
	}
	if former := seat.FormerName(); former != "" {
		d.Console.Aside("%s", phrase.SeatRenamed(former))
	}
	r.showArrival(seat.View())
	defer r.offerWayBack()
	for r.seen.Err == nil && !r.over() {
		d.notePlace(command.RoomWords(r.seen.Room.Code, r.seen.Entrant || r.seen.Host))
		r.prompt()
		if err := r.step(); err != nil || r.gone {
			return err
		}
		r.catchUp()
	}
	if r.seen.Err == nil {
		d.Voice.RoomEnded(r.withEveryone(r.seen))
	}
	return r.seen.Err
}

func (r *room) offerWayBack() {
	switch room := r.seen.Room; {
	case r.seen.Err != nil, room.Phase == rooms.Expired:
	case r.over():
		r.offer("To see the standings again", "results "+room.Code)
	case r.seen.Entrant, r.seen.Host:
		r.offer("Your place is kept. To come back", "join "+room.Code)
	}
}

func (r *room) over() bool {
	room := r.seen.Room
	return room.Phase == rooms.Finished || room.Phase == rooms.Expired ||
		!room.SharedClock && r.seen.Entrant && !r.playing() && !r.managing
}

// step waits for one line or one change.
func (r *room) step() error {
	if r.pending != nil && !r.playing() {
		return r.pause()
	}
	if line := r.pending; line != nil {
		r.pending = nil
		return r.decline(r.shown, r.handleLine(*line))
	}
	line, err := r.wait()
	switch {
	case err != nil, line.Kind == console.Woken:
		return err
	case line.Kind == console.End && !r.seen.Entrant:
		return r.spectate()
	case line.endsInput():
		r.gone = true
		if r.playing() {
			r.Voice.Suspended(r.shown)
		}
		return nil
	case !r.playing():
		// The line may have arrived before the wake for a round that has just begun.
		last := r.shown.ID
		r.catchUp()
		if r.seen.Err != nil || r.over() {
			return nil
		}
		r.prompt()
		line.Early = last != "" && r.shown.ID != last
	}
	if r.isLate(line) {
		return r.decline(r.shown,
			problem.New(problem.Refused, "that was sent before round %d began, so it did not count", r.shown.Round))
	}
	return r.decline(r.shown, r.handleLine(line))
}

// isLate reports whether a line would be a move in this round, but was meant for the last.
func (r *room) isLate(line inputLine) bool {
	moves := r.quits(line, r.shown.Rules) || line.Text != "" && !line.isCommand()
	return line.Early && line.err == nil && line.round == 0 && moves && r.playing() && !r.scripted()
}

// scripted reports whether the lines come from a file, and so are meant for
// whichever round they reach. Time never runs out on a file.
func (r *room) scripted() bool { return r.cutShort.IsZero() && r.Console.Scripted() }

// spectate goes on after input has ended. The host can start no more rounds and becomes a
// spectator, so that the race moves on by itself. If the race has not begun it never would, so the
// host leaves.
func (r *room) spectate() error {
	switch room := r.seen.Room; {
	case !r.seen.Host:
	case !room.SharedClock: // the host would wait for days
		r.gone = true
	case room.Phase == rooms.Gathering:
		r.Console.Aside("Input has ended. To start the %s, join it again.", room.Kind)
		r.gone = true
	default:
		seat, err := r.Session.Watch(room.Code)
		if err != nil {
			return err
		}
		r.seat = seat
	}
	return nil
}

func (r *room) handleLine(line inputLine) error {
	r.answered = true
	room := r.seen.Room
	switch {
	case line.word == startWord, line.Text == "" && line.err == nil && r.seen.Host && room.Phase != rooms.Running:
		err := r.seat.Start()
		r.started = err == nil
		return err
	case line.manages():
		return r.manage(line)
	case line.word == helpWord:
		r.Console.Aside("%s\n%s", r.gameHelp(room.Rules), roomHelp(r.seen.Host))
		return nil
	case r.playing(), line.word == hintWord, line.word == codesWord, line.word == boardWord && r.shown.ID != "":
		return r.handleGameLine(line, r.seat)
	case line.word == boardWord:
		return problem.New(problem.Refused, "you have no board yet")
	case r.quits(line, room.Rules):
		r.gone = true
		return nil
	}
	return r.outOfTurn(line)
}

// outOfTurn deals with a guess for which there is no board. Piped guesses are
// meant for the round to come; typed ones are late, and must not cost a guess in it.
func (r *room) outOfTurn(line inputLine) error {
	room := r.seen.Room
	reason := "no round is on; wait for the host to start one"
	switch {
	case !r.seen.Entrant:
		reason = "you are only looking on"
	case r.seen.Host && room.Phase != rooms.Running:
		reason = "no round is on; Enter or /start begins one"
	case !r.seen.Host && r.scripted():
		r.pending, r.gone = &line, room.Round == room.Rounds
		return nil
	case room.Phase == rooms.Running:
		reason = "the others are still playing this round"
	}
	return problem.New(problem.Refused, "%s (/help lists what you can type)", reason)
}

// showArrival reports the room as the player finds it.
func (r *room) showArrival(view arena.SeatView) {
	if view.Host {
		r.Voice.Seated(r.withEveryone(view))
	} else {
		r.Voice.Seated(view)
	}
	r.seen = view
	r.seen.Room = view.Room.BeforeRounds()
	r.showRoom(view)
	r.managing = view.Host && !view.Room.SharedClock && !r.playing()
	if r.managing && !r.over() {
		played := phrase.Either(view.Entrant, "have played", "are managing")
		r.Console.Aside("You %s your %s. /end closes it, and /quit leaves it open.", played, view.Room.Kind)
	}
}

// withEveryone returns a view with all players, if the given one lists only the seat's own.
func (r *room) withEveryone(view arena.SeatView) arena.SeatView {
	if view.Room.PlayedAlone && view.Entrant {
		return r.seat.Standings()
	}
	return view
}

// catchUp reports what has happened since the last look. Wakes are merged, so that may include the
// ends of rounds that are no longer the latest.
func (r *room) catchUp() {
	for {
		view, round := r.seat.View(), r.seen.Room.Round
		if r.seen.Room.Phase != rooms.Running {
			round++
		}
		if view.Err != nil {
			r.seen.Err = view.Err
			return
		}
		if round < view.Room.Round {
			r.showRoom(r.seat.Past(round))
			continue
		}
		r.showRoom(view)
		if r.playing() || !r.seat.NextRound() {
			return
		}
	}
}

func (r *room) showRoom(view arena.SeatView) {
	before, you, room := r.seen.Room, r.seen.You, view.Room
	r.seen = view
	r.seat.Acknowledge(view)
	changed := room.Since(before)
	players := changed.Players()
	for _, player := range players.Left {
		// A host who never guessed drops off the list when the room ends.
		if you < 0 || player.Number != before.Players[you].Number {
			r.Voice.Left(player)
		}
	}
	for _, i := range players.Joined {
		if i != view.You {
			r.Voice.Joined(room.Players[i])
		}
	}

	// A round that is already over is reported as it would have been seen live.
	if changed.RoundBegan {
		if view.Game != nil && r.shown.ID != "" && !r.started {
			r.Console.MarkEarly(r.cutShort.Add(views.LateGuessTime))
		}
		r.started = false
		secret, left := room.Secret, max(0, room.Deadline.Sub(r.Session.Now()))
		if changed.RoundEnded {
			secret, left = "", 0
		}
		r.Voice.RoundBegan(view, secret, left)
	}
	if changed.Extended {
		r.Voice.Extended(room, room.Deadline.Sub(r.Session.Now()))
	}
	if view.Game != nil && changed.RoundBegan {
		r.start(*view.Game)
	}
	for _, move := range players.Moves {
		if move.Player != view.You || !view.Entrant {
			r.showMove(view, move)
		}
	}
	if view.Game != nil {
		r.showGame(*view.Game)
	}
	if changed.Hurried {
		r.Voice.Hurried(view, room.Deadline.Sub(r.Session.Now()))
	}
	if changed.RoundEnded {
		r.Voice.RoundEnded(view)
	}
}

func (r *room) showGame(view views.Game) {
	if r.playing() && view.Outcome != game.Playing {
		r.cutShort = time.Time{}
		if view.CutShort() {
			r.cutShort = time.Now()
		}
	}
	r.show(view)
}

func (r *room) showMove(view arena.SeatView, move rooms.Move) {
	room := view.Room
	opponent := room.Players[move.Player]
	for turn := move.FirstRow; turn < len(opponent.Rows); turn++ {
		row := opponent.Rows[turn]
		if room.Phase != rooms.Running && (view.Entrant || room.SharedSecret) { // as it would have been seen live
			row.Guess = ""
		}
		r.Voice.OpponentMoved(room.Rules, opponent, turn, row)
	}
	if move.Finished {
		r.Voice.OpponentDone(opponent)
	}
}
