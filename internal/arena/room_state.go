package arena

import (
	"maps"
	"slices"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/store"
)

// roomState is everything stored about a room at one version, secrets included.
// It never changes, and never leaves this package.
type roomState struct {
	progress
	hostName string
	rounds   []store.Round
	entrants []store.Entrant
	byPlayer map[int64]store.Entrant
	games    []map[int64]*roomGame // by round, then by player

	mu    sync.Mutex
	views map[audience]*Room
}

// roomGame is an entrant's game, scored once for all who will look at it.
type roomGame struct {
	stored store.Game
	view   GameView
	masked []game.Row // the feedback without the guesses
}

// readRoom reads what has changed since last, which may be nil. The queries see
// no one snapshot, but each sees at least the room's version, and whatever is
// newer is read again next time.
func readRoom(tx *store.Tx, code string, last *roomState) *roomState {
	if last == nil {
		last = &roomState{progress: progress{room: store.Room{RosterVersion: -1}}}
	}
	next := &roomState{hostName: last.hostName, entrants: last.entrants, byPlayer: last.byPlayer}
	next.room, _ = tx.Room(code)
	if next.rounds = tx.Rounds(code); len(next.rounds) > 0 {
		next.round = next.rounds[len(next.rounds)-1]
	}
	if next.phase() == Between && next.round.Number == next.room.Rounds {
		next.room.EndedAt = next.round.EndedAt // the room ended between the two queries
	}
	if next.room.RosterVersion != last.room.RosterVersion {
		host, _ := tx.Player(next.room.Host)
		next.hostName, next.entrants, next.byPlayer = host.Name, tx.Entrants(code), map[int64]store.Entrant{}
		for _, e := range next.entrants {
			next.byPlayer[e.Player] = e
		}
	}

	next.games = make([]map[int64]*roomGame, len(next.rounds))
	copy(next.games, last.games)
	copied := map[int]bool{}
	for _, g := range tx.RoomGames(code, last.room.Version) {
		i := g.Round - 1
		if i >= len(next.games) {
			continue
		}
		if !copied[i] {
			games := make(map[int64]*roomGame, len(next.games[i])+1)
			maps.Copy(games, next.games[i])
			next.games[i], copied[i] = games, true
		}
		next.games[i][g.Player] = newRoomGame(g)
	}
	return next
}

func newRoomGame(g store.Game) *roomGame {
	view := viewOf(g)
	masked := slices.Clone(view.Rows)
	for i := range masked {
		masked[i].Guess = ""
	}
	return &roomGame{stored: g, view: view, masked: masked}
}

// freshGame is an entrant's game in a round, before its first move.
func freshGame(room store.Room, round store.Round, player int64, bot bool) store.Game {
	return store.Game{
		ID: store.RoomGameID(room.Code, round.Number, player), Player: player, Kind: room.Kind, Rules: room.Rules,
		Secret: round.Secret, Bot: bot, Room: room.Code, Round: round.Number, Outcome: game.Playing,
	}
}

// audienceOf decides whether a player may see a round's secret and everyone's
// guesses. Nothing else decides it.
func (st *roomState) audienceOf(player int64, round int) audience {
	if round == 0 {
		return audience{}
	}
	own := st.games[round-1][player]
	over := !st.rounds[round-1].EndedAt.IsZero()
	return audience{round: round, revealed: over || st.isSetter(player) || own != nil && earnedSecret(own.stored)}
}
