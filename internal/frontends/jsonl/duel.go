package jsonl

import (
	"time"

	"codebreaker/internal/arena"
)

func (v *voice) Waiting(wait *arena.Wait) {
	v.event("waiting", Game(wait.Rules), Optional("with", wait.With), Optional("url", v.session.Invitation("duel").URL()))
}

func (v *voice) Hurried(view arena.SeatView, left time.Duration) {
	v.event("hurried", "round", view.Room.Round,
		"deadline", Time(view.Room.Deadline), "seconds_left", Seconds(max(left, 0)))
}
