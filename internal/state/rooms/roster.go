package rooms

import (
	"maps"
	"slices"
	"sync"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
)

// record is all that is known of one entrant. States share it, so a change is
// made to a copy.
type record struct {
	store.Entrant
	look     func() names.Look // of the name
	seated   bool              // on a node that is running
	games    []*scoredGame     // by round; nil where there was no move
	voided   bool              // an admin has voided every one of the games
	standing Player            // as of the latest round, with the guesses hidden
}

// game is nil for a round in which the entrant has made no move, and for no entrant.
func (r *record) game(round int) *scoredGame {
	if r == nil || round < 1 || round > len(r.games) {
		return nil
	}
	return r.games[round-1]
}

func (r *record) allVoided() (voided bool) {
	for _, g := range r.games {
		if g != nil && !g.stored.Voided {
			return false
		}
		voided = voided || g != nil
	}
	return voided
}

// Roster is a room's entrants at one version. The zero Roster has read nothing.
type Roster struct {
	version int64
	records []*record     // in the order of joining
	index   map[int64]int // player to place in records
}

// record is nil for a player who has no seat.
func (r Roster) record(player int64) *record {
	if i, found := r.index[player]; found {
		return r.records[i]
	}
	return nil
}

// Entrant finds a player's seat.
func (r Roster) Entrant(player int64) (store.Entrant, bool) {
	if own := r.record(player); own != nil {
		return own.Entrant, true
	}
	return store.Entrant{}, false
}

// Entrants lists the entrants in the order of joining, the removed ones too.
func (r Roster) Entrants() []store.Entrant {
	entrants := make([]store.Entrant, len(r.records))
	for i, own := range r.records {
		entrants[i] = own.Entrant
	}
	return entrants
}

// lookOf is [names.LookOf] an entrant's name, which is slow, worked out once.
func (r Roster) lookOf(e store.Entrant) names.Look {
	if own := r.record(e.Player); own != nil && own.Name == e.Name {
		return own.look()
	}
	return names.LookOf(e.Name)
}

// reread returns the roster of room as it is now. Where every change since is
// stamped on its row, it reads those rows alone. node is the caller's own.
func (r Roster) reread(tx *store.Tx, room store.Room, node string) Roster {
	if r.index != nil && r.version == room.RosterVersion {
		return r
	}
	next, since := Roster{version: room.RosterVersion, index: map[int64]int{}}, int64(-1)
	if r.index != nil && tx.StampedSince(room.Code, r.version) {
		next.records, next.index, since = slices.Clone(r.records), maps.Clone(r.index), r.version
	}
	changed := tx.EntrantsSince(room.Code, since)
	var others []store.Node
	if slices.ContainsFunc(changed, func(e store.Entrant) bool { return e.Node != "" && e.Node != node }) {
		others = tx.OtherNodes(node)
	}
	for _, e := range changed {
		own := &record{Entrant: e, look: sync.OnceValue(func() names.Look { return names.LookOf(e.Name) })}
		own.seated = e.Node == node || slices.ContainsFunc(others, func(n store.Node) bool { return n.ID == e.Node })
		if last := r.record(e.Player); last != nil && last.Number == e.Number && last.Retakes == e.Retakes {
			own.games = last.games
		}
		if i, found := next.index[e.Player]; found {
			next.records[i] = own
		} else {
			next.index[e.Player], next.records = len(next.records), append(next.records, own)
		}
	}
	return next
}
