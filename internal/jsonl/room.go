package jsonl

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
)

// entrant names a player in a room. The seat lasts; the name can change.
type entrant struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
}

func entrantOf(p arena.RoomPlayer) entrant { return entrant{Seat: p.Seat, Name: p.Name} }

type standing struct {
	Rank    int     `json:"rank"`
	Name    string  `json:"name"`
	Solved  int     `json:"solved"`
	Guesses int     `json:"guesses"`
	Seconds float64 `json:"seconds"`
	Seat    int     `json:"seat"`
	Rows    []row   `json:"rows,omitzero"` // of the latest round, once its guesses may be shown
}

func standingsOf(room *arena.Room) []standing {
	return each(room.Players, func(p arena.RoomPlayer) standing {
		s := standing{Rank: p.Rank, Name: p.Name, Solved: p.Solved, Guesses: p.Guesses, Seconds: seconds(p.Time), Seat: p.Seat}
		if room.Secret != "" {
			s.Rows = each(p.Rows, func(r game.Row) row { return rowOf(room.Rules, r) })
		}
		return s
	})
}

type roomFacts struct {
	Room    string       `json:"room"`
	Kind    arena.Kind   `json:"kind"`
	Variant game.Variant `json:"variant"`
	Rules   rules        `json:"rules"`
	Join    string       `json:"join"`
}

func (v *voice) factsOf(room *arena.Room) roomFacts {
	return roomFacts{room.Code, room.Kind, room.Rules.Variant, rulesOf(room.Rules), v.session.SSHLine("join "+room.Code, true)}
}

func (v *voice) Seated(view arena.SeatView) {
	room, seat := view.Room, 0
	if view.You >= 0 && view.Entrant {
		seat = room.Players[view.You].Seat
	}
	var earlier []standing // what the events of the latest round will not tell
	if room.Phase == arena.Running && room.Round > 1 {
		earlier = standingsOf(room)
	}
	v.emit(struct {
		Event string `json:"event"`
		roomFacts
		Rounds       int         `json:"rounds"`
		RoundSeconds float64     `json:"round_seconds"`
		Phase        arena.Phase `json:"phase"`
		Round        int         `json:"round"`
		Host         bool        `json:"host"`
		Seat         int         `json:"seat,omitzero"`
		Players      []entrant   `json:"players"`
		Standings    []standing  `json:"standings,omitzero"`
	}{
		"room", v.factsOf(room), room.Rounds, seconds(room.RoundTime), room.Phase, room.Round,
		view.Host, seat, each(room.Players, entrantOf), earlier,
	})
}

type entrantEvent struct {
	Event string `json:"event"`
	entrant
}

func (v *voice) Joined(p arena.RoomPlayer) { v.emit(entrantEvent{"joined", entrantOf(p)}) }

func (v *voice) Left(p arena.RoomPlayer) { v.emit(entrantEvent{"removed", entrantOf(p)}) }

func (v *voice) RoundBegan(view arena.SeatView, secret game.Code, left time.Duration) {
	v.emit(struct {
		Event       string    `json:"event"`
		Round       int       `json:"round"`
		Deadline    string    `json:"deadline"`
		SecondsLeft float64   `json:"seconds_left"`
		Secret      game.Code `json:"secret,omitzero"`
	}{"round", view.Room.Round, stamp(view.Room.Deadline), seconds(left), secret})
}

func (v *voice) RivalMoved(rules game.Rules, rival arena.RoomPlayer, turn int, r game.Row) {
	v.emit(struct {
		entrantEvent
		Turn int `json:"turn"`
		row
	}{entrantEvent{"rival", entrantOf(rival)}, turn + 1, rowOf(rules, r)})
}

func (v *voice) RivalDone(rival arena.RoomPlayer) {
	v.emit(struct {
		entrantEvent
		Outcome game.Outcome `json:"outcome"`
		Guesses int          `json:"guesses"`
	}{entrantEvent{"rival_end", entrantOf(rival)}, rival.Outcome, len(rival.Rows)})
}

func (v *voice) RoundEnded(view arena.SeatView) {
	v.emit(struct {
		Event     string     `json:"event"`
		Round     int        `json:"round"`
		Secret    game.Code  `json:"secret"`
		Standings []standing `json:"standings"`
	}{"round_end", view.Room.Round, view.Room.Secret, standingsOf(view.Room)})
}

func (v *voice) RoomEnded(view arena.SeatView) {
	v.emit(struct {
		Event     string      `json:"event"`
		Room      string      `json:"room"`
		Phase     arena.Phase `json:"phase"`
		Standings []standing  `json:"standings"`
	}{"results", view.Room.Code, view.Room.Phase, standingsOf(view.Room)})
}

func (v *voice) Challenge(room *arena.Room) {
	v.emit(struct {
		roomFacts
		Expires string `json:"expires"`
	}{v.factsOf(room), stamp(room.ExpiresAt)})
}

func (v *voice) Results(room *arena.Room) {
	for _, s := range standingsOf(room) {
		v.emit(s)
	}
}
