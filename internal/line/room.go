package line

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/phrase"
)

func title(room *arena.Room) string {
	if room.Kind == arena.Challenge {
		return fmt.Sprintf("Room %s: a challenge in %s", room.Code, describe(room.Rules))
	}
	return fmt.Sprintf("Room %s: a race in %s; %s of %s", room.Code, describe(room.Rules), phrase.Plural(room.Rounds, "round"), phrase.Duration(room.RoundTime))
}

func (v *voice) invite(room *arena.Room) {
	v.Say("To join: %s", v.session.SSHLine("join "+room.Code, true))
}

func (v *voice) Seated(view arena.SeatView) {
	room := view.Room
	if v.rivals = v.Out; view.Entrant {
		v.rivals = v.Err
	}
	v.greet()
	v.Aside("%s", dialogue.Legend(room.Rules.Variant))
	v.Say("%s", title(room))
	if room.Phase != arena.Finished && (view.Host || !view.Entrant) {
		v.invite(room)
	}
	if len(room.Players) > 0 {
		names := make([]string, len(room.Players))
		for i, player := range room.Players {
			names[i] = player.Name + phrase.If(i == view.You, " (you)")
		}
		v.Say("Players: %s", strings.Join(names, ", "))
	}
	switch {
	case room.Phase == arena.Gathering:
		v.waitFor(view)
	case room.Phase == arena.Running && room.Round > 1:
		v.standings(room, view.You)
	}
}

func (v *voice) waitFor(view arena.SeatView) {
	if view.Host {
		v.Say("Press Enter or type /start to begin round %d.", view.Room.Round+1)
	} else {
		v.Say("Waiting for round %d to begin.", view.Room.Round+1)
	}
}

func (v *voice) Joined(player arena.RoomPlayer) {
	fmt.Fprintf(v.rivals, "%s has joined.\n", player.Name)
}

func (v *voice) Left(player arena.RoomPlayer) {
	fmt.Fprintf(v.rivals, "%s is out of the room.\n", player.Name)
}

func (v *voice) RoundBegan(view arena.SeatView, secret game.Code, left time.Duration) {
	room := view.Room
	switch {
	case room.Kind == arena.Race && left > 0:
		v.Say("\nRound %d of %d is on, with %s left.", room.Round, room.Rounds, phrase.Duration(left))
	case room.Kind == arena.Race:
		v.Say("\nRound %d of %d:", room.Round, room.Rounds)
	case left > 0:
		v.Say("It closes in %s.", phrase.Duration(left))
	}
	if secret != "" {
		v.Say("The secret is %s.", spell(room.Rules, secret))
	}
	if view.Entrant && view.Game == nil && left > 0 {
		v.Say("You play from the next round.")
	}
}

func (v *voice) RivalMoved(rules game.Rules, rival arena.RoomPlayer, turn int, row game.Row) {
	var guess string
	if row.Guess != "" {
		guess = spell(rules, row.Guess) + "  "
	}
	fmt.Fprintf(v.rivals, "%s, guess %d: %s%s\n", rival.Name, turn+1, guess, reply(rules, row.Feedback))
}

func (v *voice) RivalDone(rival arena.RoomPlayer) {
	how := map[game.Outcome]string{game.Won: "solved it in", game.Lost: "did not solve it in", game.Quit: "gave up after"}
	fmt.Fprintf(v.rivals, "%s %s %s.\n", rival.Name, how[rival.Outcome], phrase.Plural(len(rival.Rows), "guess"))
}

func (v *voice) RoundEnded(view arena.SeatView) {
	room := view.Room
	v.Say("\nRound %d is over. The secret was %s.", room.Round, spell(room.Rules, room.Secret))
	v.standings(room, view.You)
	if room.Phase == arena.Between {
		v.waitFor(view)
	}
}

func (v *voice) RoomEnded(view arena.SeatView) {
	switch room := view.Room; room.Phase {
	case arena.Expired:
		v.Say("Room %s has closed without a round.", room.Code)
		return
	case arena.Running: // a challenge, which goes on for others
		v.Say("\nThe standings so far:")
		v.standings(room, view.You)
	default:
		v.Say("The %s is over.", room.Kind)
	}
	v.Aside("To see the standings again: %s", v.command("results "+view.Room.Code))
}

// standings ends each row with the latest round's guesses, once they may be shown.
func (v *voice) standings(room *arena.Room, own int) {
	if len(room.Players) == 0 {
		v.Aside("Nobody has played yet.")
		return
	}
	rows := table{aligns: "rlrrrl"}
	rows.add("Rank", "Name", "Solved", "Guesses", "Seconds", phrase.If(room.Secret != "", fmt.Sprintf("Round %d", room.Round)))
	for i, player := range room.Players {
		var guesses []string
		for _, row := range player.Rows {
			guesses = append(guesses, string(row.Guess))
		}
		rows.add(player.Rank, player.Name+phrase.If(i == own, " (you)"), player.Solved, player.Guesses,
			fmt.Sprintf("%.1f", player.Time.Seconds()), strings.Join(guesses, " "))
	}
	rows.write(v.Out)
}

func (v *voice) Challenge(room *arena.Room) {
	v.Say("%s", title(room))
	v.invite(room)
	v.Aside("It is open for %s. To see how it goes: %s", phrase.Duration(room.ExpiresAt.Sub(v.session.Now())), v.command("results "+room.Code))
}

func (v *voice) Results(room *arena.Room) {
	if v.request.CSV {
		v.writeCSV(room.Players)
		return
	}
	v.Say("%s", title(room))
	switch {
	case room.Phase == arena.Finished:
		v.Say("Final standings:")
	case room.Kind == arena.Race:
		v.Say("Standings so far, with %d of %s begun:", room.Round, phrase.Plural(room.Rounds, "round"))
	default:
		v.Say("Standings so far; it closes in %s:", phrase.Duration(room.ExpiresAt.Sub(v.session.Now())))
	}
	v.standings(room, -1)
	if room.Secret != "" {
		v.Say("The secret of round %d: %s", room.Round, spell(room.Rules, room.Secret))
	}
}
