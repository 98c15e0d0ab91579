package jsonl

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
)

func (v *voice) Waiting(rules game.Rules) { v.event("waiting", Game(rules)) }

func (v *voice) Hurried(view arena.SeatView, left time.Duration) {
	v.event("hurried", "round", view.Room.Round,
		"deadline", Time(view.Room.Deadline), "seconds_left", Seconds(max(left, 0)))
}
