package line

import (
	"fmt"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/console"
	"codebreaker/internal/phrase"
	"codebreaker/internal/rooms"
	"codebreaker/internal/skill"
)

// PrintProgress is the standings of a room that is played alone, with how far
// each player has come. It marks the player at index own.
func PrintProgress(c *console.Console, room *rooms.Room, own int, now time.Time) {
	if len(room.Players) == 0 {
		c.Aside("Nobody has joined yet.")
		return
	}
	rows := Table{Aligns: "rlrrrrrl"}
	rows.Add("Rank", "Name", "Adjusted", "Margin", "Solved", "Guesses", "Rounds", "Status")
	for i, p := range room.Players {
		score := p.Work.Skill
		rows.Add(p.Rank, p.Label()+phrase.If(i == own, " (you)"), phrase.Guesses(score.Mean),
			phrase.If(score.HasMargin(), phrase.Guesses(score.Margin)), p.Solved, p.Guesses,
			fmt.Sprint(p.Work.Done, "/", room.Rounds), phrase.If(room.Phase != rooms.Finished, string(p.Work.Status(now))))
	}
	rows.Print(c.Out)
	if room.Phase != rooms.Finished {
		c.Say("%s.", phrase.Statuses(room, now))
	}
	c.Aside("Adjusted is the mean of the guesses, %s. An unplayed round counts as %d.",
		map[bool]string{true: "with the luck taken out", false: "with the luck left in on a board this large"}[skill.Measurable(room.Rules)], room.Rules.Limit+1)
}

// aloneVoice tells of a room that is played alone, where that differs.
type aloneVoice struct{ *voice }

func (v aloneVoice) Seated(view arena.SeatView) {
	room := view.Room
	v.rivals = v.Out
	v.greet()
	v.Aside("%s", room.Rules.Variant.Legend())
	v.Say("%s", RoomTitle(room))
	switch {
	case room.Phase == rooms.Finished:
	case view.Host || !view.Entrant:
		v.Say("To join: %s", v.session.SSHLine("join "+room.Code, true))
		PrintProgress(v.Console, room, view.You, v.session.Now())
		if view.Entrant {
			v.Aside("You are the host, and are ranked only if you guess. /help lists what you can type.")
		}
	default:
		v.Aside("You play as %s. Ctrl+D leaves, and you can go on another day; /quit gives a round up.", room.Players[view.You].Label())
		if code := v.session.GuestCode(); code != "" {
			v.Aside("You have no key, so keep this line to come back: %s\n%s", v.command("join "+room.Code+" --as "+code), phrase.WayBack)
		}
	}
}

func (v aloneVoice) RoundBegan(view arena.SeatView) {
	if view.Entrant {
		v.Say("\nRound %d of %d:", view.Room.Round, view.Room.Rounds)
	}
}

func (v aloneVoice) RoundEnded(view arena.SeatView) {
	if room := view.Room; view.Entrant && room.Phase != rooms.Finished {
		v.Say("Round %d is over: %d solved so far, %d to go.", room.Round, room.Players[0].Solved, room.Rounds-room.Round)
	}
}

func (v aloneVoice) RoomEnded(view arena.SeatView) {
	if view.Room.Phase == rooms.Finished {
		v.Say("\nThe %s is over.", view.Room.Kind)
	} else {
		v.Say("\nThe standings so far:")
	}
	PrintProgress(v.Console, view.Room, view.You, v.session.Now())
	v.Aside("To see the standings again: %s", v.command("results "+view.Room.Code))
}
