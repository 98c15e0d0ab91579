package dialogue

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/console"
	"codebreaker/internal/problem"
)

// room is a stay in a race or a challenge.
type room struct {
	board
	seat *arena.Seat
	seen arena.SeatView // as far as it has been told
	// held is a script's next line, which waits for the next round.
	held *entry
	gone bool // the player has left
	// tending is set for the host of a challenge who has played it before, and
	// so has come to look after it.
	tending bool
}

func (d *Dialogue) race() error {
	r := d.Request
	return d.sit(d.Session.OpenRace(arena.RaceOptions{Rules: r.Rules, Rounds: r.Rounds, RoundTime: r.Time, NoPlay: r.NoPlay, Name: r.RoomName}))
}

// sit stays in a room until it is over or the player leaves.
func (d *Dialogue) sit(seat *arena.Seat, err error) error {
	if err != nil {
		return err
	}
	r := &room{board: board{Dialogue: d}, seat: seat}
	defer func() { r.seat.Close() }()
	r.arrive(seat.View())
	for r.seen.Err == nil && !r.over() {
		r.prompt()
		if err := r.step(); err != nil || r.gone {
			return err
		}
		r.catchUp()
	}
	if r.seen.Err == nil {
		d.Voice.RoomEnded(r.seen)
	}
	return r.seen.Err
}

func (r *room) over() bool {
	room := r.seen.Room
	return room.Phase == arena.Finished || room.Phase == arena.Expired ||
		room.Kind == arena.Challenge && r.seen.Entrant && !r.playing() && !r.tending
}

// step waits for one line or one change.
func (r *room) step() error {
	if r.held != nil && !r.playing() {
		r.tellNews()
		return r.Console.Pause(r.Session.Context(), r.Session.Changed())
	}
	if e := r.held; e != nil {
		r.held = nil
		return r.decline(r.act(*e))
	}
	input, err := r.wait()
	switch {
	case err != nil, input.Kind == console.Woken:
		return err
	case input.Kind == console.End && !r.seen.Entrant:
		return r.lookOn()
	case leaves(input):
		if r.gone = true; r.playing() {
			r.Voice.Suspended(r.told)
		}
		return nil
	case !r.playing():
		// The line may have overtaken the wake for a round that has just begun.
		if r.catchUp(); r.seen.Err != nil || r.over() {
			return nil
		}
		r.prompt()
	}
	return r.decline(r.act(entryOf(input)))
}

// lookOn goes on without input. A host who can start no more rounds becomes a
// spectator, so that the race moves on by itself. One that has not begun never
// would, so its host leaves.
func (r *room) lookOn() error {
	if !r.seen.Host {
		return nil
	}
	if r.seen.Room.Phase == arena.Gathering {
		r.Console.Aside("Input has ended. To start the race, run: %s", r.Session.SSHLine("join "+r.seen.Room.Code, false))
		r.gone = true
		return nil
	}
	seat, err := r.Session.Watch(r.seen.Room.Code)
	if err == nil {
		r.seat = seat
	}
	return err
}

func (r *room) act(e entry) error {
	r.answered = true
	room := r.seen.Room
	switch {
	case e.word == startWord, e.text == "" && e.err == nil && r.seen.Host && room.Phase != arena.Running:
		return r.seat.Start()
	case e.word == removeWord && e.rest == "":
		return problem.New(problem.Refused, "say whom to remove: /remove NAME")
	case e.word == removeWord:
		return r.seat.Remove(e.rest)
	case e.word == endWord:
		return r.seat.End()
	case e.word == helpWord:
		r.Console.Aside("%s\n%s", gameHelp(room.Rules), roomHelp(r.seen.Host))
		return nil
	case r.playing():
		return r.take(e, r.seat)
	case e.word == hintWord:
		_, err := r.seat.Hint(r.Session.Context())
		return err
	case e.quits(room.Rules):
		r.gone = true
		return nil
	}
	return r.outOfTurn(e)
}

// outOfTurn deals with a guess for which there is no board. Piped guesses are
// meant for the round to come; typed ones are late, and must not cost a guess in it.
func (r *room) outOfTurn(e entry) error {
	room := r.seen.Room
	reason := "no round is on; wait for the host to start one"
	switch {
	case !r.seen.Entrant:
		reason = "you are only looking on"
	case r.seen.Host && room.Phase != arena.Running:
		reason = "no round is on; Enter or /start begins one"
	case !r.seen.Host && r.Console.Scripted():
		r.held, r.gone = &e, room.Round == room.Rounds
		return nil
	case room.Phase == arena.Running:
		reason = "the others are still playing this round"
	}
	return problem.New(problem.Refused, "%s (/help lists what you can type)", reason)
}

// arrive tells the room as it is found.
func (r *room) arrive(view arena.SeatView) {
	r.Voice.Seated(view)
	r.seen = view
	r.seen.Room = &arena.Room{Players: view.Room.Players, Phase: arena.Gathering}
	r.tell(view)
	if r.tending = view.Host && view.Room.Kind == arena.Challenge && !r.playing(); r.tending && !r.over() {
		r.Console.Aside("You have played your challenge. /end closes it, and /quit leaves it open.")
	}
}

// catchUp tells what has happened since the last look. Wakes are merged, so
// that may include the ends of rounds that are no longer the latest.
func (r *room) catchUp() {
	for {
		view, round := r.seat.View(), r.seen.Room.Round
		if r.seen.Room.Phase != arena.Running {
			round++
		}
		if view.Err != nil {
			r.seen.Err = view.Err
			return
		}
		if round >= view.Room.Round {
			r.tell(view)
			return
		}
		r.tell(r.seat.Past(round))
	}
}

func (r *room) tell(view arena.SeatView) {
	before, room := r.seen.Room, view.Room
	r.seen = view
	news := newsOf(before, room)
	for _, player := range news.left {
		r.Voice.Left(player)
	}
	for _, i := range news.joined {
		if i != view.You {
			r.Voice.Joined(room.Players[i])
		}
	}

	// A round that is already over is told as it would have been seen live.
	running := room.Phase == arena.Running
	began := room.Round > before.Round
	if began {
		secret, left := room.Secret, max(0, room.Deadline.Sub(r.Session.Now()))
		if !running {
			secret, left = "", 0
		}
		r.Voice.RoundBegan(view, secret, left)
	}
	if view.Game != nil && began {
		r.start(*view.Game)
	}
	for _, move := range news.moves {
		if move.player != view.You || !view.Entrant {
			r.tellMove(room, move)
		}
	}
	if view.Game != nil {
		r.show(*view.Game)
	}
	if !running && (began || before.Phase == arena.Running) {
		r.Voice.RoundEnded(view)
	}
}

func (r *room) tellMove(room *arena.Room, move move) {
	rival := room.Players[move.player]
	for turn := move.from; turn < len(rival.Rows); turn++ {
		row := rival.Rows[turn]
		if room.Phase != arena.Running {
			row.Guess = ""
		}
		r.Voice.RivalMoved(room.Rules, rival, turn, row)
	}
	if move.done {
		r.Voice.RivalDone(rival)
	}
}
