package rooms

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/kinds"
	"codebreaker/internal/store"
	"codebreaker/internal/views"
)

// Room is a room as one audience may see it. It is shared and never changes.
type Room struct {
	Code string
	Kind kinds.Kind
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

	Secret  game.Code // of that round; "" while this audience may not see it
	Players []Player  // in the order of the standings
	Memo    views.Memo

	index map[int64]int // player to place in Players
}

// Place is a player's index in Players, or -1.
func (r *Room) Place(player int64) int {
	if i, listed := r.index[player]; listed {
		return i
	}
	return -1
}

// Player is an entrant's standing, and their board in the latest round.
type Player struct {
	Number  int    // counts in the order of joining, and tells entrants apart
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
func (p Player) Label() string { return cmp.Or(p.Name, "(erased)") }

// audience is everyone who sees the same: one round, with or without its secret.
type audience struct {
	round     int
	revealed  bool
	listsHost bool // even before the host has guessed
}

// View is the room as a player may see it, at the end of a round or during the
// latest. player is 0 for someone who is not stored.
func (st *State) View(player int64, round int, seated bool) *Room {
	a := audience{round: round, listsHost: seated && player == st.Room.Host && !st.Room.Kind.Traits().SharedClock}
	if round > 0 {
		var own store.Game
		if g := st.games[round-1][player]; g != nil && st.Room.Kind.Traits().SharedSecret {
			own = g.stored
		}
		a.revealed = views.MaySeeSecret(own, st.roundFor(player, round))
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.drawn[a] == nil {
		if st.drawn == nil {
			st.drawn = map[audience]*Room{}
		}
		st.drawn[a] = st.draw(a)
	}
	return st.drawn[a]
}

func (st *State) draw(a audience) *Room {
	room := st.Room
	view := &Room{
		Code: room.Code, Kind: room.Kind, Traits: room.Kind.Traits(), Rules: room.Rules, Host: st.hostName, HostPlays: room.HostPlays,
		Rounds: room.Rounds, RoundTime: room.RoundTime, Phase: st.Phase(), Round: a.round, ExpiresAt: room.ExpiresAt,
		StartsWith: room.StartsWith, Rematch: room.Rematch, index: map[int64]int{},
	}
	if a.round > 0 {
		view.Deadline = st.rounds[a.round-1].Deadline
	}
	if a.revealed && view.SharedSecret {
		view.Secret = st.rounds[a.round-1].Secret
	}
	if a.round < st.Round.Number {
		view.Phase = Between
	}
	if view.Phase == Between {
		view.HostAwayAt, view.NextRoundAt = room.HostUntil, st.NextRoundAt()
	}

	players := map[int]int64{}
	for _, e := range st.entrants {
		// Taking a name is as good as a guess, for as long as one can follow.
		intends := (a.listsHost || e.Name != st.hostName) && room.EndedAt.IsZero()
		if st.Lists(e, intends || a.round > 0 && st.games[0][e.Player] != nil) {
			view.Players = append(view.Players, st.standing(e, a))
			players[e.Number] = e.Player
		}
	}
	slices.SortStableFunc(view.Players, compareStandings)
	for i := range view.Players {
		p := &view.Players[i]
		p.Rank = i + 1
		if i > 0 && compareStandings(view.Players[i-1], *p) == 0 {
			p.Rank = view.Players[i-1].Rank
		}
		view.index[players[p.Number]] = i
	}
	return view
}

func compareStandings(a, b Player) int {
	return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Guesses, b.Guesses), cmp.Compare(a.Time, b.Time))
}

func (st *State) standing(e store.Entrant, a audience) Player {
	p := Player{Number: e.Number, Name: e.Name, OwnName: e.OwnName, InRound: e.FirstRound <= a.round}
	for i, round := range st.rounds[:a.round] {
		g := st.games[i][e.Player]
		if st.Room.Kind.Traits().SharedClock && e.FirstRound <= round.Number && st.outcome(e.Player, round.Number) == game.Playing {
			continue
		}
		if g == nil || g.stored.Outcome != game.Won {
			p.Guesses += st.Room.Rules.Limit + 1
			if st.Room.Kind.Traits().SharedClock {
				p.Time += st.Room.RoundTime
			}
			continue
		}
		began := round.StartedAt
		if !st.Room.Kind.Traits().SharedClock {
			began = e.JoinedAt
		}
		p.Solved++
		p.Guesses += len(g.stored.Guesses)
		p.Time += max(0, g.stored.PlayedAt.Sub(began))
	}
	if p.InRound {
		p.Outcome = st.outcome(e.Player, a.round)
		if g := st.games[a.round-1][e.Player]; g != nil && a.revealed {
			p.Rows = g.rows
		} else if g != nil {
			p.Rows = g.masked
		}
	}
	return p
}

// outcome is Lost for an entrant whom the end of the round caught unfinished.
func (st *State) outcome(player int64, round int) game.Outcome {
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
