package phrase

import (
	"codebreaker/game"
	"codebreaker/internal/arena"
)

// Hurry says why a duel's deadline has been brought forward.
func Hurry(view arena.SeatView) string {
	for i, player := range view.Room.Players {
		switch {
		case player.Outcome != game.Playing:
		case i == view.You:
			return "Make a first guess, to show that you are there."
		case player.Seated:
			return player.Label() + " has not begun."
		default:
			return player.Label() + " has left."
		}
	}
	return ""
}

// Verdict tells an entrant how a finished duel went, and by what. It is "" for
// anyone else, and in any other room.
func Verdict(view arena.SeatView) string {
	players := view.Room.Players
	if !view.Room.Paired || view.You < 0 || len(players) != 2 {
		return ""
	}
	how := " on guesses."
	switch {
	case players[1].Rank == 1:
		return "It is a draw."
	case players[1].Solved == 0:
		how = "."
	case players[0].Guesses == players[1].Guesses:
		how = " on time, with as many guesses."
	}
	if view.You == 0 {
		return "You win" + how
	}
	return players[0].Label() + " wins" + how
}
