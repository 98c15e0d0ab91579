package store

import (
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

// ComputerGame is the computer player's whole game in a round, stored as the round begins.
type ComputerGame struct {
	Room    string
	Round   int
	Guesses []string
	Millis  []int // when each guess is made, from the start of the round
}

// After is how long into the round a guess, counted from 0, is made.
func (g ComputerGame) After(turn int) time.Duration {
	return time.Duration(g.Millis[turn]) * time.Millisecond
}

// Within is the game as far as it gets in that time.
func (g ComputerGame) Within(d time.Duration) ComputerGame {
	made, _ := slices.BinarySearch(g.Millis, int(d.Milliseconds())+1)
	g.Guesses, g.Millis = g.Guesses[:made], g.Millis[:made]
	return g
}

// ComputerGames lists the computer's games in a room, from a round on.
func (tx *Tx) ComputerGames(room string, from int) []ComputerGame {
	return all[ComputerGame](tx, selectFrom[ComputerGame]("rival_games")+`
		WHERE room = $1 AND round >= $2 ORDER BY round`, room, from)
}

// PutComputerGame adds a game or stores a changed one.
func (tx *Tx) PutComputerGame(g ComputerGame) { tx.put("rival_games", &g, "room, round") }

// checkComputerRoom is the part of checkRoom that concerns the computer player.
func (im *importer) checkComputerRoom(r Room) {
	if r.ComputerLevel != "" {
		im.require(slices.Contains(kinds.ComputerLevels(), r.ComputerLevel),
			"rival must be empty or one of %v, not %.40q", kinds.ComputerLevels(), r.ComputerLevel)
		im.require(r.SharedClock, "a %s has no rival", r.Kind)
	}
}

func (im *importer) checkComputerGame(g ComputerGame) {
	room, _ := im.room(g.Room)
	im.require(room.ComputerLevel != "", "room %s has no rival", g.Room)
	im.within("round", g.Round, 1, room.Rounds)
	im.within("the number of guesses", len(g.Guesses), 0, room.Rules.Limit)
	im.require(len(g.Millis) == len(g.Guesses), "millis must have a number for each of the %d guesses", len(g.Guesses))
	if im.failed() {
		return
	}
	round, begun := im.tx.round(g.Room, g.Round)
	im.require(begun, "round %d of room %s is not on an earlier line", g.Round, g.Room)
	earliest := 0
	for i, guess := range g.Guesses {
		im.code("guess", room.Rules, game.Code(guess))
		im.require(game.Code(guess) != round.Secret || i == len(g.Guesses)-1,
			"guess %d comes after the game was won", i+2)
		im.within("a number in millis", g.Millis[i], earliest, largestCount)
		earliest = g.Millis[i]
	}
}
