package line

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/phrase"
)

func (v *voice) Waiting(rules game.Rules) {
	v.greet()
	v.Say("Waiting for an opponent in %s.", Describe(rules))
	v.Aside("%s", dialogue.WaitingHelp())
}

func (v *voice) Hurried(view arena.SeatView, left time.Duration) {
	v.Aside("%s The %s ends in %s.", phrase.Hurry(view), view.Room.Kind, phrase.Duration(max(left, 0)))
}
