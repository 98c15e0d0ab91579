package phrase

import (
	"fmt"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/columns"
)

// Cancelled explains [rooms.Room.Cancelled].
func Cancelled(room *rooms.Room) string {
	return If(room.Cancelled, fmt.Sprintf("Round %d was cut short, and counts for nobody.", room.Round))
}

// Place says where someone came: "second of two", "joint 12th of 30". It is "" for no place.
func Place(place views.Place) string {
	counts := []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	ranks := []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
	switch joint := If(place.Tied, "joint "); {
	case place.Rank == 0:
		return ""
	case place.Of <= len(counts):
		return joint + ranks[place.Rank-1] + " of " + counts[place.Of-1]
	default:
		return fmt.Sprintf("%s%s of %d", joint, ordinal(place.Rank), place.Of)
	}
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

// Finish tells an entrant who has finished how they did and where they came: "Solved in 5,
// second of two." It is "" while they have no place.
func Finish(view arena.SeatView) string {
	room, place := view.Room, Place(view.Room.PlaceOf(view.You))
	if place == "" || view.Game != nil && view.Game.Outcome == game.Playing {
		return ""
	}
	own, result := room.Players[view.You], "Not solved"
	switch rounds := room.CountedRounds(); {
	case rounds > 1:
		result = fmt.Sprintf("Solved %d of %d", own.Solved, rounds)
	case own.Solved > 0:
		result = fmt.Sprint("Solved in ", own.Guesses)
	}
	return result + ", " + place + If(room.Phase != rooms.Finished, " so far") + "."
}

// PlayedBest names who did best with the luck taken out, or is "". own is the reader's index in the players, or -1.
func PlayedBest(room *rooms.Room, own int) string {
	best := room.PlayedBest()
	if best < 0 {
		return ""
	}
	who := Either(best == own, "you", Name(room.Players[best]))
	return fmt.Sprintf("With the luck taken out, %s played best: %s.", who, Guesses(room.Players[best].Skill.Mean))
}

// RankedFigure is the figure that a room ranks by. Adjusted guesses are "-" while they could reveal the secret.
func RankedFigure(room *rooms.Room, player rooms.Player) string {
	switch {
	case !room.RanksByAdjusted:
		return strconv.Itoa(player.Guesses)
	case player.Skill.Games == 0:
		return "-"
	}
	return Guesses(player.Skill.Mean)
}

// Name is a player's name for use in a sentence. It is isolated, so that a
// right-to-left name does not reorder the words around it.
func Name(player rooms.Player) string { return columns.Isolate(player.Label()) }

// Hurry says why a duel's deadline has been brought forward.
func Hurry(view arena.SeatView) string {
	for i, player := range view.Room.Players {
		switch {
		case player.Outcome != game.Playing:
		case i == view.You:
			return "Make a first guess, to show that you are there."
		case player.Seated:
			return Name(player) + " has not begun."
		default:
			return Name(player) + " has left."
		}
	}
	return ""
}

// Verdict tells an entrant who won a finished duel, and what decided it. It is "" for
// anyone else, and in any other room.
func Verdict(view arena.SeatView) string {
	players := view.Room.Players
	if !view.Room.Paired || view.Room.Cancelled || view.You < 0 || len(players) != 2 {
		return ""
	}
	how := " on guesses."
	switch {
	case players[1].Rank == 1:
		return "It is a draw."
	case players[1].Solved == 0, players[1].Removed:
		how = "."
	case view.Room.RanksByAdjusted:
		how = " on skill."
	case players[0].Guesses == players[1].Guesses:
		how = " on time, with as many guesses."
	}
	if view.You == 0 {
		return "You win" + how
	}
	return Name(players[0]) + " wins" + how
}
