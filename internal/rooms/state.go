package rooms

import (
	"maps"
	"slices"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/store"
	"codebreaker/internal/views"
)

// State is everything stored about a room at one version, secrets included.
// It never changes, and only its views go to a front end.
type State struct {
	Progress
	hostName string
	rounds   []store.Round
	entrants []store.Entrant
	byPlayer map[int64]store.Entrant
	games    []map[int64]*scoredGame // by round, then by player

	mu    sync.Mutex
	drawn map[audience]*Room
}

// scoredGame is an entrant's game, scored once for all who will look at it.
type scoredGame struct {
	stored store.Game
	rows   []game.Row
	masked []game.Row // the feedback without the guesses
}

// Read reads what has changed since last, which may be nil. The queries see
// no one snapshot, but each sees at least the room's version, and whatever is
// newer is read again next time.
func Read(tx *store.Tx, code string, last *State) *State {
	if last == nil {
		last = &State{Progress: Progress{Room: store.Room{RosterVersion: -1}}}
	}
	next := &State{hostName: last.hostName, entrants: last.entrants, byPlayer: last.byPlayer}
	next.Room, _ = tx.Room(code)
	next.rounds = tx.Rounds(code)
	if len(next.rounds) > 0 {
		next.Round = next.rounds[len(next.rounds)-1]
	}
	if next.Phase() == Between && next.Round.Number == next.Room.Rounds {
		next.Room.EndedAt = next.Round.EndedAt // the room ended between the two queries
	}
	if next.Room.RosterVersion != last.Room.RosterVersion {
		host, _ := tx.Player(next.Room.Host)
		next.hostName, next.entrants, next.byPlayer = host.Name, tx.Entrants(code), map[int64]store.Entrant{}
		for _, e := range next.entrants {
			next.byPlayer[e.Player] = e
		}
	}

	next.games = make([]map[int64]*scoredGame, len(next.rounds))
	copy(next.games, last.games)
	copied := map[int]bool{}
	for _, g := range tx.RoomGames(code, last.Room.Version) {
		i := g.Round - 1
		if i >= len(next.games) {
			continue
		}
		if !copied[i] {
			games := make(map[int64]*scoredGame, len(next.games[i])+1)
			maps.Copy(games, next.games[i])
			next.games[i], copied[i] = games, true
		}
		next.games[i][g.Player] = score(g)
	}
	return next
}

func score(g store.Game) *scoredGame {
	rows := views.OfGame(g, views.Round{}).Rows
	masked := slices.Clone(rows)
	for i := range masked {
		masked[i].Guess = ""
	}
	return &scoredGame{stored: g, rows: rows, masked: masked}
}

// Entrant finds a player's seat.
func (st *State) Entrant(player int64) (store.Entrant, bool) {
	e, found := st.byPlayer[player]
	return e, found
}

// Playing counts the entrants who have not been removed.
func (st *State) Playing() (count int) {
	for _, e := range st.entrants {
		if !e.Removed {
			count++
		}
	}
	return count
}

// Game is a player's own game in a round, or nil for one who is not in it.
func (st *State) Game(player int64, round int, bot bool) *views.Game {
	if e, found := st.byPlayer[player]; !found || e.FirstRound > round {
		return nil
	}
	var own store.Game
	if g := st.games[round-1][player]; g != nil {
		own = g.stored
	} else {
		own = Progress{st.Room, st.rounds[round-1]}.FreshGame(player, bot)
	}
	own.Outcome = st.outcome(player, round)
	return new(views.OfGame(own, st.roundFor(player, round)))
}

func (st *State) roundFor(player int64, round int) views.Round {
	return views.Round{Over: !st.rounds[round-1].EndedAt.IsZero(), Setter: st.IsSetter(player)}
}
