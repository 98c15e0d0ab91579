package line

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

// seatedAlone is the rest of Seated, in a room that is played alone.
func (v *voice) seatedAlone(view arena.SeatView) {
	room := view.Room
	switch {
	case room.Phase == rooms.Finished:
	case view.Host || !view.Entrant:
		SayHowToJoin(v.Console, v.session, room.Code)
		v.standings(view)
		if view.Entrant {
			v.Aside("You are the host, and are ranked only if you guess. /help lists what you can type.")
		}
	default:
		v.Aside("You play as %s. Ctrl+D leaves, and you can go on another day; /quit gives a round up.",
			phrase.Name(room.Players[view.You]))
		if v.session.GuestCode() != "" {
			v.Aside("You have no key, so keep the line with a sign-in code that you get on leaving.\n%s", phrase.WayBack)
		}
	}
}
