package line

import (
	"fmt"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/console"
)

// printProgress is the standings of a room that is played alone, with how far
// each player has come. It marks the player at index own.
func printProgress(c *console.Console, room *rooms.Room, own int, now time.Time) {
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
	c.Aside("Adjusted is the mean of the guesses, %s. An unsolved or unplayed round counts as %d.",
		map[bool]string{
			true: "with the luck taken out", false: "with the luck left in on a board this large",
		}[skill.Measurable(room.Rules)], room.Rules.LossScore())
}

// seatedAlone is the rest of Seated, in a room that is played alone.
func (v *voice) seatedAlone(view arena.SeatView) {
	room := view.Room
	switch {
	case room.Phase == rooms.Finished:
	case view.Host || !view.Entrant:
		v.Say("To join: %s", v.session.SSHLine("join "+room.Code, true))
		printProgress(v.Console, room, view.You, v.session.Now())
		if view.Entrant {
			v.Aside("You are the host, and are ranked only if you guess. /help lists what you can type.")
		}
	default:
		v.Aside("You play as %s. Ctrl+D leaves, and you can go on another day; /quit gives a round up.",
			room.Players[view.You].Label())
		if v.session.GuestCode() != "" {
			v.Aside("You have no key, so keep the line with a sign-in code that you get on leaving.\n%s", phrase.WayBack)
		}
	}
}
