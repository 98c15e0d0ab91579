package rooms

import (
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/recent"
)

// decided reports whether a race or a duel is over, with a round that counts.
func (r *Room) decided() bool {
	return r.SharedClock && r.Phase == Finished && r.CountedRounds() > 0
}

// CountedRounds is how many rounds the standings of a race or a duel cover.
func (r *Room) CountedRounds() int {
	if r.Cancelled {
		return r.Round - 1
	}
	return r.Round
}

// PlaceOf is where the player at an index of Players came, or stands so far in a challenge. It is
// zero for -1, with nobody to compare with, in a race that is not decided and in a room that is played alone.
func (r *Room) PlaceOf(at int) views.Place {
	if at < 0 || len(r.Players) < 2 || r.PlayedAlone || r.SharedClock && !r.decided() {
		return views.Place{}
	}
	rank := r.Players[at].Rank
	tied := rank <= at || at+1 < len(r.Players) && r.Players[at+1].Rank == rank
	return views.Place{Rank: rank, Of: len(r.Players), Tied: tied}
}

// PlayedBest is the index in Players of whoever has the lowest adjusted guesses in a decided race
// or duel. It is -1 if nobody has solved a round, or the luck cannot be taken out.
func (r *Room) PlayedBest() int {
	best := -1
	if !r.decided() || len(r.Players) < 2 || !skill.Measurable(r.Rules) {
		return best
	}
	for i, p := range r.Players {
		if p.Solved > 0 && (best < 0 || p.Skill.Mean < r.Players[best].Skill.Mean) {
			best = i
		}
	}
	return best
}

// AddPlaces says where a player came in the room of each of their games.
func AddPlaces(tx *store.Tx, player int64, games []views.Game) {
	for i, g := range games {
		if g.Room == "" || g.PlayedAlone {
			continue
		}
		room, found := tx.Room(g.Room)
		if undecided := room.SharedClock && room.EndedAt.IsZero(); found && !undecided {
			places := knownPlaces.Get(room, func() map[int64]views.Place { return readPlaces(tx, g.Room) })
			games[i].Place = places[player]
		}
	}
}

// knownPlaces holds every player's place in a room, so that the whole room is not read again for each
// history that has a game in it. The key has the room's version, which any change to the standings raises.
var knownPlaces = recent.New[store.Room, map[int64]views.Place](1024)

func readPlaces(tx *store.Tx, code string) map[int64]views.Place {
	st := Read(tx, code, "", nil)
	standings := st.buildView(audience{round: st.Round.Number})
	places := make(map[int64]views.Place, len(st.records))
	for _, e := range st.records {
		places[e.Player] = standings.PlaceOf(standings.Place(e.Player))
	}
	return places
}
