package arena

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/kinds"
	"codebreaker/internal/store"
)

// Room is a room as one audience may see it. It is shared and never changes.
type Room struct {
	Code string
	Kind Kind
	kinds.Traits
	Rules     game.Rules
	Host      string // "" if the host has been erased
	HostPlays bool
	Rounds    int
	RoundTime time.Duration

	Phase     Phase
	Round     int       // the latest to begin; 0 before the first
	Deadline  time.Time // of that round
	ExpiresAt time.Time // of a lobby or a challenge
	// In phase Between, once HostAwayAt has passed the host is gone, and the
	// next round starts by itself at NextRoundAt.
	HostAwayAt  time.Time
	NextRoundAt time.Time
	StartsWith  int    // a rematch starts by itself once this many have joined
	Rematch     string // the code of the rematch, once someone has asked for one

	Secret  game.Code    // of that round; "" while this audience may not see it
	Players []RoomPlayer // in the order of the standings
	Memo    Memo

	index map[int64]int // player to place in Players
}

// RoomPlayer is an entrant's standing, and their board in the latest round.
type RoomPlayer struct {
	Seat    int    // counts in the order of joining, and tells entrants apart
	Name    string // any script, but no control characters; "" once erased
	OwnName bool   // Name is that of the player's own account, which has a key

	// A round that is not solved counts as the limit plus one, and in a race as
	// its whole time. A race's round counts once the player can play it no more.
	Rank    int // equal standings share one
	Solved  int
	Guesses int
	Time    time.Duration

	InRound bool         // false in the lobby, and for one who joined during the round
	Outcome game.Outcome // "" unless InRound
	Rows    []game.Row   // each Guess is "" while the secret is
}

// Label is the name to show.
func (p RoomPlayer) Label() string { return cmp.Or(p.Name, "(erased)") }

// audience is everyone who sees the same: one round, with or without its secret.
type audience struct {
	round     int
	revealed  bool
	listsHost bool // even before the host has guessed
}

func (st *roomState) view(a audience) *Room {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.views[a] == nil {
		if st.views == nil {
			st.views = map[audience]*Room{}
		}
		st.views[a] = st.draw(a)
	}
	return st.views[a]
}

func (st *roomState) draw(a audience) *Room {
	room := st.room
	view := &Room{
		Code: room.Code, Kind: room.Kind, Traits: room.Kind.Traits(), Rules: room.Rules, Host: st.hostName, HostPlays: room.HostPlays,
		Rounds: room.Rounds, RoundTime: room.RoundTime, Phase: st.phase(), Round: a.round, ExpiresAt: room.ExpiresAt,
		StartsWith: room.StartsWith, Rematch: room.Rematch, index: map[int64]int{},
	}
	if a.round > 0 {
		view.Deadline = st.rounds[a.round-1].Deadline
	}
	if a.revealed {
		view.Secret = st.rounds[a.round-1].Secret
	}
	if a.round < st.round.Number {
		view.Phase = Between
	}
	if view.Phase == Between {
		view.HostAwayAt, view.NextRoundAt = room.HostUntil, st.nextRoundAt()
	}

	players := map[int]int64{}
	for _, e := range st.entrants {
		// Taking a name is as good as a guess, for as long as one can follow.
		means := (a.listsHost || e.Name != st.hostName) && room.EndedAt.IsZero()
		if st.lists(e, means || a.round > 0 && st.games[0][e.Player] != nil) {
			view.Players = append(view.Players, st.standing(e, a))
			players[e.Seat] = e.Player
		}
	}
	slices.SortStableFunc(view.Players, compareStandings)
	for i := range view.Players {
		p := &view.Players[i]
		if p.Rank = i + 1; i > 0 && compareStandings(view.Players[i-1], *p) == 0 {
			p.Rank = view.Players[i-1].Rank
		}
		view.index[players[p.Seat]] = i
	}
	return view
}

func compareStandings(a, b RoomPlayer) int {
	return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Guesses, b.Guesses), cmp.Compare(a.Time, b.Time))
}

func (st *roomState) standing(e store.Entrant, a audience) RoomPlayer {
	p := RoomPlayer{Seat: e.Seat, Name: e.Name, OwnName: e.OwnName, InRound: e.FirstRound <= a.round}
	for i, round := range st.rounds[:a.round] {
		g := st.games[i][e.Player]
		if st.room.Kind.Traits().SharedClock && e.FirstRound <= round.Number && st.outcome(e.Player, round.Number) == game.Playing {
			continue
		}
		if g == nil || g.stored.Outcome != game.Won {
			p.Guesses += st.room.Rules.Limit + 1
			if st.room.Kind.Traits().SharedClock {
				p.Time += st.room.RoundTime
			}
			continue
		}
		began := round.StartedAt
		if !st.room.Kind.Traits().SharedClock {
			began = e.JoinedAt
		}
		p.Solved++
		p.Guesses += len(g.stored.Guesses)
		p.Time += max(0, g.stored.PlayedAt.Sub(began))
	}
	if p.InRound {
		p.Outcome = st.outcome(e.Player, a.round)
		if g := st.games[a.round-1][e.Player]; g != nil && a.revealed {
			p.Rows = g.view.Rows
		} else if g != nil {
			p.Rows = g.masked
		}
	}
	return p
}

// outcome is Lost for an entrant whom the end of the round caught unfinished.
func (st *roomState) outcome(player int64, round int) game.Outcome {
	if g := st.games[round-1][player]; g != nil && g.stored.Outcome != game.Playing {
		return g.stored.Outcome
	}
	switch {
	case !st.rounds[round-1].EndedAt.IsZero():
		return game.Lost
	case st.byPlayer[player].Name == "":
		return game.Quit
	}
	return game.Playing
}
