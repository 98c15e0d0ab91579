package line

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/console"
)

// RoomTitle gives a room's code, kind and rules.
func RoomTitle(room *rooms.Room) string {
	if room.PlayedAlone {
		return fmt.Sprintf("Room %s: an %s%s in %s; %s, due %s",
			room.Code, room.Kind,
			phrase.If(room.Title != "", `, "`+columns.Isolate(room.Title)+`",`),
			Describe(room.Rules), phrase.Plural(room.Rounds, "round"), phrase.DueInZone(room.Deadline))
	}
	clock := "; " + phrase.Plural(room.Rounds, "round") + " of " + phrase.Duration(room.RoundTime)
	return fmt.Sprintf("Room %s: a %s in %s%s",
		room.Code, room.Kind, Describe(room.Rules), phrase.If(room.SharedClock, clock))
}

// NoteOwnNames says on stderr which of the players go by their account's name.
// Any other name in a room is whatever its player typed.
func NoteOwnNames(c *console.Console, players ...rooms.Player) {
	var names []string
	for _, player := range players {
		if player.OwnName {
			names = append(names, phrase.Name(player))
		}
	}
	if names != nil {
		c.Aside("Signed in under their own name: %s", strings.Join(names, ", "))
	}
}

func (v *voice) Seated(view arena.SeatView) {
	room := view.Room
	v.opponents = v.Out
	if view.Entrant {
		v.opponents = v.Err
	}
	v.greet()
	v.Aside("%s", room.Rules.Variant.Legend())
	v.Say("%s", RoomTitle(room))
	if room.PlayedAlone {
		v.seatedAlone(view)
		return
	}
	if room.Phase != rooms.Finished && !room.Paired && (view.Host || !view.Entrant) {
		SayHowToJoin(v.Console, v.session, room.Code)
	}
	if len(room.Players) > 0 {
		names := make([]string, len(room.Players))
		for i, player := range room.Players {
			names[i] = phrase.Name(player) + phrase.If(i == view.You, " (you)") +
				phrase.If(player.Removed, " (removed)")
		}
		v.Say("Players: %s", strings.Join(names, ", "))
	}
	if hasCompany(view) {
		NoteOwnNames(v.Console, room.Players...)
	}
	switch {
	case room.Phase == rooms.Gathering:
		v.waitFor(view)
	case room.Phase == rooms.Running && room.Round > 1:
		v.standings(view)
	}
}

// hasCompany reports whether anyone plays but the viewer and the computer.
func hasCompany(view arena.SeatView) bool {
	for i, player := range view.Room.Players {
		if i != view.You && !player.Computer {
			return true
		}
	}
	return false
}

func (v *voice) standings(view arena.SeatView) {
	PrintStandings(v.Console, view.Room, slices.Values(view.Room.Players), view.You, v.session.Now())
}

func (v *voice) waitFor(view arena.SeatView) {
	if view.Host {
		v.Say("Press Enter or type /start to begin round %d.", view.Room.Round+1)
	} else {
		v.Say("Waiting for round %d to begin.", view.Room.Round+1)
	}
}

func (v *voice) Joined(player rooms.Player) {
	fmt.Fprintf(v.opponents, "%s has joined.\n", phrase.Name(player))
	NoteOwnNames(v.Console, player)
}

func (v *voice) Left(player rooms.Player) {
	fmt.Fprintf(v.opponents, "%s is out of the room.\n", phrase.Name(player))
}

func (v *voice) RoundBegan(view arena.SeatView, secret game.Code, left time.Duration) {
	room := view.Room
	switch {
	case room.SharedClock && left > 0:
		v.Say("\nRound %d of %d is on, with %s left.", room.Round, room.Rounds, phrase.Duration(left))
	case room.SharedClock, room.PlayedAlone && view.Entrant:
		v.Say("\nRound %d of %d:", room.Round, room.Rounds)
	case left > 0 && !room.PlayedAlone:
		v.Say("It closes in %s.", phrase.Duration(left))
	}
	if secret != "" {
		v.Say("The code is %s.", room.Rules.FormatCode(secret))
	}
	if view.Entrant && view.Game == nil && left > 0 {
		v.Say("You play from the next round.")
	}
}

func (v *voice) Extended(room *rooms.Room, left time.Duration) {
	if room.PlayedAlone {
		v.Aside("It is now due %s, in %s.", phrase.DueInZone(room.Deadline), phrase.Duration(left))
		return
	}
	v.Aside("There is more time: %s left.", phrase.Duration(left))
}

func (v *voice) OpponentMoved(rules game.Rules, opponent rooms.Player, turn int, row game.Row) {
	guess := phrase.If(row.Guess != "", rules.FormatCode(row.Guess)+"  ")
	fmt.Fprintf(v.opponents, "%s, guess %d: %s%s\n",
		phrase.Name(opponent), turn+1, guess, rules.FormatFeedback(row.Feedback))
}

func (v *voice) OpponentDone(opponent rooms.Player) {
	how := map[game.Outcome]string{
		game.Won: "solved it in", game.Lost: "did not solve it in", game.Quit: "gave up after",
	}
	fmt.Fprintf(v.opponents, "%s %s %s.%s\n",
		phrase.Name(opponent), how[opponent.Outcome], phrase.Plural(len(opponent.Rows), "guess"),
		phrase.If(opponent.Secret != "", " Their code was "+string(opponent.Secret)+"."))
}

func (v *voice) RoundEnded(view arena.SeatView) {
	room := view.Room
	if room.PlayedAlone {
		if view.Entrant && room.Phase != rooms.Finished {
			v.Say("Round %d is over: %d solved so far, %d to go.",
				room.Round, room.Players[0].Solved, room.Rounds-room.Round)
		}
		return
	}
	v.Say("\nRound %d is over.%s",
		room.Round, phrase.If(view.Secret() != "", " The code was "+room.Rules.FormatCode(view.Secret())+"."))
	v.standings(view)
	if room.Phase == rooms.Between {
		v.waitFor(view)
	}
}

func (v *voice) RoomEnded(view arena.SeatView) {
	switch room := view.Room; {
	case room.Phase == rooms.Expired:
		v.Say("Room %s has closed without a round.", room.Code)
		return
	case room.Phase == rooms.Running: // it goes on for others
		v.Say("\nThe standings so far:")
		v.standings(view)
	case room.PlayedAlone:
		v.Say("\nThe %s is over.", room.Kind)
		v.standings(view)
	default:
		v.Say("%s", strings.TrimSpace(fmt.Sprintf("The %s is over. %s", room.Kind, phrase.Verdict(view))))
	}
	SayAny(v.Out, phrase.Finish(view))
	SayAny(v.Out, phrase.PlayedBest(view.Room, view.You))
}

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
			v.Aside("You have no key, so keep the line with a sign-in code that you get on leaving.\n%s",
				phrase.WayBack)
		}
	}
}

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
