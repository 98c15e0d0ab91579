package jsonl

import (
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
)

// entrant names a player in a room. The seat lasts; the name can change.
func entrant(p rooms.Player) Object {
	return Object{"seat", p.Number, "name", p.Name, Optional("computer", p.Computer)}
}

func markedEntrant(p rooms.Player) Object {
	return Object{entrant(p), Optional("own_name", p.OwnName)}
}

func (v *voice) Seated(view arena.SeatView) {
	room, seat := view.Room, 0
	if view.You >= 0 && view.Entrant {
		seat = room.Players[view.You].Number
	}
	var earlier []Object // what the events of the latest round will not tell
	if room.Phase == rooms.Running && room.Round > 1 {
		earlier = standings(room)
	}
	present := slices.DeleteFunc(slices.Clone(room.Players), func(p rooms.Player) bool { return p.Removed })
	v.event("room", Room(v.session, room), "rounds", room.Rounds,
		"round_seconds", Seconds(room.RoundTime), "phase", room.Phase,
		"round", room.Round, "host", view.Host, Optional("seat", seat),
		"players", List(present, markedEntrant), Optional("standings", earlier))
}

func (v *voice) Joined(p rooms.Player) { v.event("joined", markedEntrant(p)) }

func (v *voice) Left(p rooms.Player) { v.event("removed", entrant(p)) }

func (v *voice) RoundBegan(view arena.SeatView, secret game.Code, left time.Duration) {
	v.event("round", "round", view.Room.Round, "deadline", Time(view.Room.Deadline),
		"seconds_left", Seconds(left), Optional("secret", secret))
}

func (v *voice) Extended(room *rooms.Room, left time.Duration) {
	v.event("extended", "round", room.Round, "deadline", Time(room.Deadline), "seconds_left", Seconds(left))
}

func (v *voice) OpponentMoved(rules game.Rules, opponent rooms.Player, turn int, row game.Row) {
	v.event("rival", entrant(opponent), "turn", turn+1, Row(rules, row))
}

func (v *voice) OpponentDone(opponent rooms.Player) {
	v.event("rival_end", entrant(opponent), "outcome", opponent.Outcome, "guesses", len(opponent.Rows),
		Optional("secret", opponent.Secret))
}

func (v *voice) RoundEnded(view arena.SeatView) {
	v.event("round_end", "round", view.Room.Round, "secret", view.Secret(), "standings", standings(view.Room),
		Optional("cancelled", view.Room.Cancelled))
}

func (v *voice) RoomEnded(view arena.SeatView) {
	room := view.Room
	var best Object
	if at := room.PlayedBest(); at >= 0 {
		best = Object{entrant(room.Players[at]), Adjusted(&room.Players[at].Skill.Mean)}
	}
	v.event("results", "room", room.Code, "phase", room.Phase, "standings", standings(room),
		Optional("played_best", best))
}

func (v *voice) Waiting(wait *arena.Wait) {
	v.event("waiting", Game(wait.Rules), Optional("with", wait.With),
		Optional("url", v.session.Invitation("duel").URL()))
}

func (v *voice) Hurried(view arena.SeatView, left time.Duration) {
	v.event("hurried", "round", view.Room.Round,
		"deadline", Time(view.Room.Deadline), "seconds_left", Seconds(max(left, 0)))
}
