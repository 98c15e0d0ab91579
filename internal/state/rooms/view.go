package rooms

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// Room is a room as one audience may see it. It is shared and never changes.
type Room struct {
	Code  string
	Title string // any script, but no control characters; may be ""
	Class string // the code of the class that it is for, or ""
	Kind  kinds.Kind
	kinds.Choices
	Paired, PlayedAlone, Rematches bool // see [store.Room]

	Rules         game.Rules
	Host          string // "" if the host has been erased
	Rounds        int
	RoundTime     time.Duration
	Locked        bool   // no newcomer gets in
	Listed        bool   // in public
	ComputerLevel string // the level of its computer player, or ""

	Phase     Phase
	Round     int       // the latest to begin; 0 before the first
	Deadline  time.Time // of that round, in the room's zone; an entrant's own in a view that is theirs alone
	Hurried   bool      // Deadline has been brought forward, for a player who is away
	Cancelled bool      // that round was cut short by the end of the room, and counts for nobody
	ExpiresAt time.Time // of a lobby or a challenge
	// In phase Between, once HostAwayAt has passed the host is gone, and the
	// next round starts by itself at NextRoundAt.
	HostAwayAt  time.Time
	NextRoundAt time.Time
	StartsWith  int    // a rematch starts by itself once this many have joined
	Rematch     string // the code of the rematch, once someone has asked for one

	GuessesShown bool // the players' rows of that round have their guesses

	Secret   game.Code // the shared one of that round; "" while this audience may not see it
	Players  []Player  // in the order of the standings
	Entrants int       // how many the standings have, in a view that lists only its own player
	Memo     views.Memo

	index  map[int64]int // player to place in places
	places []int         // in Players, by the order of joining; -1 for one who is not listed
}

// Place is a player's index in Players, or -1.
func (r *Room) Place(player int64) int {
	if i, found := r.index[player]; found {
		if r.ComputerLevel != "" {
			i++ // the computer comes first
		}
		return r.places[i]
	}
	return -1
}

// audience is everyone who sees the same: one round, with or without its secret.
type audience struct {
	round     int
	revealed  bool
	listsHost bool // even before the host has guessed
}

// View is the room as a player may see it, at the end of a round or during the
// latest. player is 0 for someone who is not stored.
func (st *State) View(player int64, round int, seated bool) *Room {
	a := audience{round: round, listsHost: seated && player == st.Room.Host && !st.Room.SharedClock}
	a.revealed = round > 0 && st.revealed(player, round)
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.cached[a] == nil {
		if st.cached == nil {
			st.cached = map[audience]*Room{}
		}
		st.cached[a] = st.buildView(a)
	}
	return st.cached[a]
}

// withoutPlayers is the view of the room in a round, before its players are added.
func (st *State) withoutPlayers(round int) *Room {
	room := st.Room
	view := &Room{
		Code: room.Code, Title: room.Title, Class: room.Class, Kind: room.Kind, Rules: room.Rules, Host: st.hostName,
		Choices: room.Choices, Paired: room.Paired, PlayedAlone: room.PlayedAlone(), Rematches: room.Rematches(),
		Rounds: room.Rounds, RoundTime: room.RoundTime, Phase: st.Phase(), Round: round, ExpiresAt: room.ExpiresAt,
		StartsWith: room.StartsWith, Rematch: room.Rematch, Locked: room.Locked, Listed: room.Listed,
	}
	if round > 0 {
		view.Deadline = st.inRound(round).deadlineOf(store.Entrant{})
		view.Cancelled = st.inRound(round).Round.Cancelled
		view.Hurried = view.Paired && view.Phase == Running && view.Deadline.Before(room.ExpiresAt)
	}
	return view
}

func (st *State) buildView(a audience) *Room {
	view := st.withoutPlayers(a.round)
	view.GuessesShown = a.revealed && !view.PlayedAlone
	if a.revealed && view.SharedSecret {
		view.Secret = st.rounds[a.round-1].Secret
	}
	if a.round < st.Round.Number {
		view.Phase = Between
	}
	if view.Phase == Between {
		view.HostAwayAt, view.NextRoundAt = st.Room.HostUntil, st.nextRoundAt()
	}

	st.list(view, a)
	st.listComputer(view, a)
	for i := range view.Players {
		p := &view.Players[i]
		p.Rank = i + 1
		if i > 0 && st.compare(&view.Players[i-1], p) == 0 {
			p.Rank = view.Players[i-1].Rank
		}
	}
	if view.SharedSecret && !a.revealed { // adjusted guesses follow from the secret, so could reveal it
		for i := range view.Players {
			view.Players[i].Skill = skill.Summary{}
		}
	}
	return view
}

// list fills in the standings. Only an earlier round's have to be worked out.
func (st *State) list(view *Room, a audience) {
	records, order := st.records, st.order
	if a.round < st.Round.Number {
		records = make([]*record, len(st.records))
		for i, e := range st.records {
			then := *e
			then.standing = st.standing(e, a.round)
			records[i] = &then
		}
		order = st.sorted(records, order)
	}
	view.Players, view.places, view.index = make([]Player, 0, len(records)), make([]int, len(records)), st.index
	for _, i := range order {
		e, place := records[i], len(view.Players)
		// A host who has joined to play is listed before the first guess, until the room ends.
		meansToPlay := (a.listsHost || e.Name != st.hostName) && !st.Ended() && !view.PlayedAlone
		view.places[i] = -1
		if e.voided || !st.lists(e.Entrant, meansToPlay || e.game(1) != nil) {
			continue
		}
		view.places[i], view.Players = place, append(view.Players, e.standing)
		if p := &view.Players[place]; a.revealed && p.Rows != nil {
			p.Rows = e.game(a.round).rows
		}
	}
}
