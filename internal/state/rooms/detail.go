package rooms

import (
	"cmp"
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
	OfSeat  func(number int) []Result // one entrant's, with no reading of the others
	ForHost bool                      // the results have accounts and games

	// Close ends the reading. Until then, all who read the room share one copy of it.
	// Its error says that some results were incomplete.
	Close func() error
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
	Attempt   int // from 1; only the latest counts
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

	// These are for the host and admins, in a room that is played alone.
	Rows   []game.Row
	Secret game.Code // "" until the game is finished
}

// Reader is who reads a room's results round by round.
type Reader struct {
	Player   int64
	Accounts map[int64]string // nil for one who does not oversee the room
	// Games reads an entrant's games of every attempt, since a State has only those of the
	// latest, and may lack their guesses.
	Games func(player int64) []store.Game
}

// Results goes through the rounds of each entrant in standings, earlier attempts first.
func (st *State) Results(standings *Room, reader Reader) iter.Seq[Result] {
	return func(yield func(Result) bool) {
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
			for _, result := range st.resultsOf(e, reader) {
				if !yield(result) {
					return
				}
			}
		}
	}
}

// SeatResults is Results for the entrant who has a seat's number, if the standings list them.
func (st *State) SeatResults(standings *Room, reader Reader, number int) []Result {
	for _, e := range st.records {
		if e.Number == number && standings.Place(e.Player) >= 0 {
			return st.resultsOf(e, reader)
		}
	}
	return nil
}

func (st *State) resultsOf(e *record, reader Reader) (results []Result) {
	whole := reader.Accounts != nil && st.Room.PlayedAlone()
	add := func(round, retake int, g *scoredGame) {
		result := st.result(e, round, g, reader.Player)
		result.Attempt = retake + 1
		if account := reader.Accounts[e.Player]; account != "" && e.Name != "" {
			if result.Account = account; g != nil {
				result.Game = store.Entrant{Room: st.Room.Code, Player: e.Player, Retakes: retake}.GameID(round)
			}
		}
		if whole && g != nil && (!st.Room.SharedSecret || st.revealed(reader.Player, round)) {
			if result.Rows = g.rows; g.stored.Outcome != game.Playing {
				result.Secret = g.stored.Secret
			}
		}
		results = append(results, result)
	}
	latest := map[int]*scoredGame{}
	if whole && len(e.games) > 0 || e.Retakes > 0 {
		for _, g := range reader.Games(e.Player) {
			if g.Retake < e.Retakes {
				add(g.Round, g.Retake, score(g))
			} else if g.Retake == e.Retakes {
				latest[g.Round] = score(g)
			}
		}
	}
	for round := 1; round <= st.playable(); round++ {
		add(round, e.Retakes, cmp.Or(latest[round], e.game(round)))
	}
	return results
}

func (st *State) result(e *record, round int, g *scoredGame, viewer int64) Result {
	result := Result{Number: e.Number, Name: e.Name, Round: round, Outcome: Unplayed, Computer: e.Player == 0}
	result.Removed, result.Cancelled = e.Removed, st.Round.Cancelled && round == st.Round.Number
	if g != nil {
		result.Outcome, result.Guesses, result.Bot = g.stored.Outcome, g.turns, g.stored.Bot
		result.Time = st.timeTaken(e, g)
		if g.stored.Voided {
			result.Outcome = Voided
		}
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
