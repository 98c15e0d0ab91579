package phrase

import (
	"fmt"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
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
	own, how := room.Players[view.You], "Not solved"
	switch rounds := room.CountedRounds(); {
	case rounds > 1:
		how = fmt.Sprintf("Solved %d of %d", own.Solved, rounds)
	case own.Solved > 0:
		how = fmt.Sprint("Solved in ", own.Guesses)
	}
	return how + ", " + place + If(room.Phase != rooms.Finished, " so far") + "."
}

// PlayedBest names who did best with the luck taken out, or is "". own is the reader's index in the players, or -1.
func PlayedBest(room *rooms.Room, own int) string {
	best, who := room.PlayedBest(), "you"
	if best < 0 {
		return ""
	}
	if best != own {
		who = Name(room.Players[best])
	}
	return fmt.Sprintf("With the luck taken out, %s played best: %s.", who, Guesses(room.Players[best].Skill.Mean))
}

// RankedFigure is the figure that a room ranks by. Adjusted guesses are "-" while they would tell of the secret.
func RankedFigure(room *rooms.Room, player rooms.Player) string {
	switch {
	case !room.RanksByAdjusted:
		return strconv.Itoa(player.Guesses)
	case player.Skill.Games == 0:
		return "-"
	}
	return Guesses(player.Skill.Mean)
}
