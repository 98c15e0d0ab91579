package phrase

import (
	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
)

// Name is a player's name as it stands in a sentence, where one that runs from
// right to left must not draw its neighbors along.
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

// Verdict tells an entrant how a finished duel went, and by what. It is "" for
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
