package rooms

import (
	"iter"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// Detail is a room's results, round by round.
type Detail struct {
	Room    *Room
	Results iter.Seq[Result]
	ForHost bool // the results have accounts and games

	// Close ends the reading. Until then, all who read the room share one copy of it.
	Close func()
}

// Unplayed is the outcome of a round in which an entrant has made no move.
const Unplayed game.Outcome = "unplayed"

// Voided is the outcome of a game that an admin has voided. It counts as unplayed.
const Voided game.Outcome = "voided"

// Result is how one entrant did in one round.
type Result struct {
	Number    int // the entrant's
	Name      string
	Round     int
	Outcome   game.Outcome
	Guesses   int
	Adjusted  *skill.Thousandths // nil while the game is on, or the viewer may not see its secret
	Time      time.Duration
	Bot       bool
	Computer  bool
	Removed   bool // the entrant has been
	Cancelled bool // the round counts for nobody

	// These are for the host and admins, and "" for an erased player.
	Account string
	Game    string // "" if Unplayed
}

// Results goes through the rounds of each entrant, in the order of the standings.
// accounts is nil for a viewer who may not know them.
func (st *State) Results(viewer int64, accounts map[int64]string) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		standings := st.View(viewer, st.Round.Number, false)
		listed := make([]*record, len(standings.Players)) // nil for the computer
		for _, e := range st.records {
			if place := standings.Place(e.Player); place >= 0 {
				listed[place] = e
			}
		}
		for _, e := range listed {
			if e == nil {
				e = st.computerRecord(true)
			}
			for round := 1; round <= st.playable(); round++ {
				result := st.result(e, round, viewer)
				if account := accounts[e.Player]; account != "" && e.Name != "" {
					result.Account = account
					if result.Outcome != Unplayed {
						result.Game = store.RoomGameID(st.Room.Code, round, e.Player)
					}
				}
				if !yield(result) {
					return
				}
			}
		}
	}
}

func (st *State) result(e *record, round int, viewer int64) Result {
	g := e.game(round)
	result := Result{Number: e.Number, Name: e.Name, Round: round, Outcome: Unplayed, Computer: e.Player == 0}
	result.Removed, result.Cancelled = e.Removed, st.Round.Cancelled && round == st.Round.Number
	if g != nil {
		result.Outcome, result.Guesses, result.Time, result.Bot = g.stored.Outcome, g.turns, st.timeTaken(e, g), g.stored.Bot
	}
	if g != nil && g.stored.Voided {
		result.Outcome = Voided
	}
	switch {
	case result.Outcome == game.Playing, st.Room.SharedSecret && !st.revealed(viewer, round):
	case g == nil || g.stored.Voided || st.Room.RanksByAdjusted:
		result.Adjusted = new(st.graded(g))
	default:
		result.Adjusted = new(g.adjusted)
	}
	return result
}

// revealed reports whether a player may see the others' guesses in a round, and any shared secret.
func (st *State) revealed(player int64, round int) bool {
	if st.Room.SharedClock && !st.Room.SharedSecret && st.record(player) == nil {
		return true // guesses at one's own secret tell nothing of another's
	}
	var own store.Game
	if g := st.record(player).game(round); g != nil && st.Room.SharedSecret {
		own = g.stored
	}
	return views.MaySeeSecret(own, st.roundFor(player, round))
}
