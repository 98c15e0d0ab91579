package line

import (
	"cmp"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/phrase"
)

func (v *voice) Waiting(wait *arena.Wait) {
	v.greet()
	v.Say("Waiting for %s in %s.", cmp.Or(wait.With, "an opponent"), Describe(wait.Rules))
	if wait.With != "" {
		invitation := v.session.Invitation("duel --with " + v.session.Identity().Name)
		v.Aside("%s sees this on the home screen and in menu, or can run: %s", wait.With, invitation)
		if url := invitation.URL(); url != "" {
			v.Aside("In a browser: %s", url)
		}
	}
	v.Aside("%s", dialogue.WaitingHelp())
}

func (v *voice) Hurried(view arena.SeatView, left time.Duration) {
	v.Aside("%s The %s ends in %s.", phrase.Hurry(view), view.Room.Kind, phrase.Duration(max(left, 0)))
}
