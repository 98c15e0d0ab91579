package rooms

import (
	"maps"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
)

// computerGames are those of a room's computer player. They are stored whole, and a
// state shows as much of the latest as had been played when it was read.
type computerGames struct {
	games  map[int]store.RivalGame // by round
	readAt time.Time
}

// readRival reads the latest round's game again, as ending a room cuts it short.
func (st *State) readRival(tx *store.Tx, last *State) {
	if st.Room.Rival == "" {
		return
	}
	st.rival = computerGames{games: map[int]store.RivalGame{}, readAt: tx.Now()}
	maps.Copy(st.rival.games, last.rival.games)
	for _, g := range tx.RivalGames(st.Room.Code, last.Round.Number) {
		st.rival.games[g.Round] = g
	}
}

// rivalGame is as far as it has come. A round that ends early, because every
// person has finished, lets it make at once the moves that it had time for.
func (st *State) rivalGame(round store.Round) store.RivalGame {
	until := round.Deadline
	if round.EndedAt.IsZero() && st.rival.readAt.Before(until) {
		until = st.rival.readAt
	}
	return st.rival.games[round.Number].Within(until.Sub(round.StartedAt))
}

// AwaitsRival reports whether the next round would begin now without the host,
// but for the computer's game, which has to be worked out first.
func (st *State) AwaitsRival(now time.Time) bool {
	return st.rivalRematchReady() || st.Room.Rival != "" && st.Phase() == Between && !now.Before(st.nextRoundAt())
}

func (st *State) rivalRematchReady() bool {
	if st.Room.Rival == "" || st.Phase() != Gathering || st.Room.StartsWith == 0 {
		return false
	}
	joined := 0
	for _, e := range st.records {
		if e.seated && !e.Removed {
			joined++
		}
	}
	return joined >= st.Room.StartsWith
}

// Due is [Progress.Due], or the computer's next move or rematch if that comes first.
func (st *State) Due(here Seated) time.Time {
	if here.Entrant && st.rivalRematchReady() {
		return st.Room.CreatedAt // which has passed
	}
	due, whole := st.Progress.Due(here), st.rival.games[st.Round.Number]
	if made := len(st.rivalGame(st.Round).Guesses); st.Phase() == Running && made < len(whole.Guesses) {
		if next := st.Round.StartedAt.Add(whole.After(made)); next.Before(due) {
			return next
		}
	}
	return due
}

// rivalRecord has the computer's games as an entrant's would be stored.
func (st *State) rivalRecord() *record {
	e := &record{Entrant: store.Entrant{Name: names.Computer(st.Room.Rival), FirstRound: 1}, seated: true}
	for _, round := range st.rounds {
		played := st.rivalGame(round)
		g := store.Game{
			Rules: st.Room.Rules, Secret: round.Secret, Round: round.Number, Guesses: played.Guesses, Bot: true,
			Outcome: game.Playing, PlayedAt: round.StartedAt,
		}
		made := len(g.Guesses)
		if made > 0 {
			g.PlayedAt = round.StartedAt.Add(played.After(made - 1))
		}
		switch {
		case made > 0 && game.Code(g.Guesses[made-1]) == round.Secret:
			g.Outcome = game.Won
		case made == g.Rules.Limit || !round.EndedAt.IsZero():
			g.Outcome = game.Lost
		}
		e.games = append(e.games, score(g))
	}
	return e
}

// listRival puts the computer among the people, as the first to have joined.
func (st *State) listRival(view *Room, a audience) {
	view.Rival = st.Room.Rival
	if view.Rival == "" {
		return
	}
	e := st.rivalRecord()
	p, at := st.standing(e, a.round), 0
	p.Computer = true
	if a.revealed {
		p.Rows = e.game(a.round).rows
	}
	for at < len(view.Players) && st.compare(&view.Players[at], &p) <= 0 {
		at++
	}
	for i, place := range view.places {
		if place >= at {
			view.places[i]++
		}
	}
	view.Players, view.places = slices.Insert(view.Players, at, p), slices.Insert(view.places, 0, at)
}
