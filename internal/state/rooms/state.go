package rooms

import (
	"slices"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// State is everything stored about a room at one version, secrets included.
// It never changes, and only its views go to a front end.
type State struct {
	Progress
	Roster
	hostName string
	scale    gradeScale // zero unless the room is played alone
	computer computerGames
	rounds   []store.Round
	order    []int // places in records, in the order of the standings

	mu     sync.Mutex
	cached map[audience]*Room
}

// scoredGame is an entrant's game, scored once for all who will look at it.
type scoredGame struct {
	stored   store.Game
	turns    int
	adjusted skill.Thousandths
	rows     []game.Row
	masked   []game.Row // the feedback without the guesses
}

// Read reads what has changed since last, which may be nil. The queries see
// no one snapshot, but each sees at least the room's version, and whatever is
// newer is read again next time. node is the caller's own.
func Read(tx *store.Tx, code, node string, last *State) *State {
	if last == nil {
		last = &State{}
	}
	next := &State{hostName: last.hostName}
	next.Room, _ = tx.Room(code)
	next.rounds = tx.Rounds(code)
	if len(next.rounds) > 0 {
		next.Round = next.rounds[len(next.rounds)-1]
	}
	if next.Phase() == Between && next.Round.Number == next.Room.Rounds {
		next.Room.EndedAt = next.Round.EndedAt // the room ended between the two queries
	}
	next.readStandings(tx, node, last)
	if last.index == nil || next.version != last.version {
		host, _ := tx.Player(next.Room.Host)
		next.hostName = host.Name
	}
	next.readComputer(tx, last)
	return next
}

// readStandings reads the entrants and the games that have changed since last, and ranks them.
func (st *State) readStandings(tx *store.Tx, node string, last *State) {
	st.Roster = last.reread(tx, st.Room, node)
	st.records = slices.Clone(st.records)
	if st.scale = last.scale; st.Room.PlayedAlone() && st.scale == (gradeScale{}) {
		st.scale = scaleOf(st.Room.Rules)
	}
	st.addGames(st.readGames(tx, last.Room.Version))
	st.rank(last)
}

// addGames skips a game whose round or entrant is too new to have been read, and one of another attempt.
func (st *State) addGames(games []*scoredGame) {
	copied := map[int]bool{}
	for _, g := range games {
		i, seated := st.index[g.stored.Player]
		if !seated || g.stored.Round > st.playable() || g.stored.Retake != st.records[i].Retakes {
			continue
		}
		if !copied[i] {
			own := *st.records[i]
			own.games = make([]*scoredGame, st.playable())
			copy(own.games, st.records[i].games)
			st.records[i], copied[i] = &own, true
		}
		st.records[i].games[g.stored.Round-1] = g
	}
}

func score(g store.Game) *scoredGame {
	rows := g.Rows()
	masked := slices.Clone(rows)
	for i := range masked {
		masked[i].Guess = ""
	}
	return &scoredGame{stored: g, turns: len(g.Guesses), adjusted: g.Adjusted(), rows: rows, masked: masked}
}

// Game is a player's own game in a round, or nil for one who is not in it.
func (st *State) Game(player int64, round int, bot bool) *views.Game {
	e := st.record(player)
	if e == nil || e.FirstRound > round {
		return nil
	}
	var own store.Game
	if g := e.game(round); g != nil {
		own = g.stored
	} else {
		own = st.inRound(round).freshGame(e.Entrant, bot)
	}
	own.Outcome = st.outcome(e, round)
	view := views.OfGame(own, st.roundFor(player, round))
	played := st.inRound(round).Round
	view.MayPass = e.game(round) == nil && mayPass(st.Room, e.Entrant, round)
	view.RoomClosed = st.Ended() && played.EndedAt.Equal(st.Room.EndedAt) && played.EndedAt.Before(played.Deadline)
	if e.game(round) == nil && !st.Room.SharedSecret && played.Seed == "" {
		view.Secret = "" // none was drawn
	}
	return &view
}

// stillPlaying names an entrant, other than one player, who has yet to finish
// the latest round; 0 if there is none.
func (st *State) stillPlaying(but int64) int64 {
	for _, e := range st.records {
		if e.Player != but && !e.Removed && e.standing.Outcome == game.Playing {
			return e.Player
		}
	}
	return 0
}

func (st *State) roundFor(player int64, round int) views.Round {
	return views.Round{Room: st.Room, Over: !st.inRound(round).Round.EndedAt.IsZero(), Setter: st.IsSetter(player)}
}

// inRound is the room in a round that has begun.
func (st *State) inRound(round int) Progress {
	return Progress{st.Room, st.rounds[min(round, len(st.rounds))-1]}.inOwnRound(round)
}

// Stored is a player's game in a round, secret and all, so not for a front end.
// It is zero before the round has begun.
func (st *State) Stored(player int64, round int) store.Game {
	if round < 1 || round > st.playable() {
		return store.Game{}
	}
	if g := st.record(player).game(round); g != nil {
		return g.stored
	}
	e, _ := st.Entrant(player)
	e.Room, e.Player = st.Room.Code, player
	return st.inRound(round).freshGame(e, false)
}
