package dialogue

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
)

// gameVoice reports on the player's own game, in a room or not.
type gameVoice interface {
	// Start opens a game, which may have rows already and may even be over.
	Start(view views.Game)
	Prompt(view views.Game)
	// Feedback answers the guess in view.Rows[turn]. advice may be nil.
	Feedback(view views.Game, turn int, advice *Advice)
	Hint(hint solver.Hint, rules game.Rules)
	// Board repeats the rows, and Codes lists what is still possible.
	Board(view views.Game)
	Codes(list solver.List)
	// Declined answers a line that changed nothing, because it was invalid, was
	// refused, or met a passing failure. The dialogue goes on.
	Declined(view views.Game, err error)
	End(view views.Game, ending Ending)
	Suspended(view views.Game)

	// With --games, NextGame comes before each Start, counting from 1. Summary comes last, even after a stop.
	NextGame(number int)
	Summary(run *arena.Run)
}

// Asker is a Voice that opens some variants with a question.
type Asker interface {
	Asks(variant game.Variant) bool
	AskRandom(rules game.Rules)
	AskGoal(rules game.Rules)
}

// Ending is what a finished game has led to.
type Ending struct {
	Top   views.Top // of a ranked game; otherwise its Leaderboard is nil
	Daily *Daily    // nil unless the game was a daily
}

// Daily is how a player stands after a daily.
type Daily struct {
	arena.DailyInfo
	Until  time.Duration // to the next one; not above 0 if it is open
	Share  string
	Others arena.DailyOthers
}

// roomVoice reports on a room.
type roomVoice interface {
	// Waiting comes before a duel for which there is no partner yet.
	Waiting(wait *arena.Wait)
	// Seated comes first. Any round that has begun is then reported from its start.
	Seated(view arena.SeatView)
	Joined(player rooms.Player)
	Left(player rooms.Player)
	// RoundBegan has the secret only for whoever may see it during the round.
	RoundBegan(view arena.SeatView, secret game.Code, left time.Duration)
	// Extended says that the running round's deadline has moved.
	Extended(room *rooms.Room, left time.Duration)
	// OpponentMoved gives the feedback to an opponent's guess, counted from 0. The
	// guess is "" for whoever may not see it during the round.
	OpponentMoved(rules game.Rules, opponent rooms.Player, turn int, row game.Row)
	OpponentDone(opponent rooms.Player)
	// Hurried says that the deadline has been brought forward.
	Hurried(view arena.SeatView, left time.Duration)
	RoundEnded(view arena.SeatView)
	// RoomEnded comes last: the room is over, or this player's challenge is.
	RoomEnded(view arena.SeatView)
}

// Advice is what an unranked game says after a guess.
type Advice struct {
	Remaining  *solver.Count // nil if the solver was too busy
	RuledOutBy int           // the earlier row, from 1, that ruled the guess out; 0 if none did
	Hinted     bool          // the guess was the hint
	Reason     string        // the coach's; "" for a hint, which is a good guess even if it cannot win
}

// Lines gives the advice in words, each line with its ending.
func (a Advice) Lines() string {
	var text string
	if a.Reason != "" {
		text = "Coach: that guess could not be the code; " + a.Reason + ".\n"
	}
	if a.Remaining != nil {
		text += "Still possible: " + phrase.Codes(*a.Remaining) + ".\n"
	}
	return text
}
