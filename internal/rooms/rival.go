package rooms

import (
	"maps"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/names"
	"codebreaker/internal/store"
)

// rival is the computer player of a room. Its games are stored whole, and a
// state shows as much of the latest as had been played when it was read.
type rival struct {
	games  map[int]store.RivalGame // by round; a node of the first release stores none
	readAt time.Time
}

// readRival reads the latest round's game again, as ending a room cuts it short.
func (st *State) readRival(tx *store.Tx, last *State) {
	if st.Room.Rival == "" {
		return
	}
	st.rival = rival{games: map[int]store.RivalGame{}, readAt: tx.Now()}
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

// Due is [Progress.Due], or the computer's next move if that comes first.
func (st *State) Due(here Seated) time.Time {
	due, whole := st.Progress.Due(here), st.rival.games[st.Round.Number]
	if made := len(st.rivalGame(st.Round).Guesses); st.Phase() == Running && made < len(whole.Guesses) {
		if next := st.Round.StartedAt.Add(whole.After(made)); next.Before(due) {
			return next
		}
	}
	return due
}

func (st *State) rivalStanding(a audience) Player {
	rules := st.Room.Rules
	p := Player{Name: names.Computer(st.Room.Rival), Computer: true, Seated: !st.Ended(), InRound: a.round > 0}
	for _, round := range st.rounds[:a.round] {
		g := st.rivalGame(round)
		made := len(g.Guesses)
		switch {
		case made > 0 && game.Code(g.Guesses[made-1]) == round.Secret:
			p.Outcome, p.Solved, p.Guesses, p.Time = game.Won, p.Solved+1, p.Guesses+made, p.Time+g.After(made-1)
		case made == rules.Limit || !round.EndedAt.IsZero():
			p.Outcome, p.Guesses, p.Time = game.Lost, p.Guesses+rules.Limit+1, p.Time+st.Room.RoundTime
		default:
			p.Outcome = game.Playing
		}
		if round.Number == a.round {
			scored := score(store.Game{Rules: rules, Secret: round.Secret, Guesses: g.Guesses, Outcome: game.Playing})
			p.Rows = scored.masked
			if a.revealed {
				p.Rows = scored.rows
			}
		}
	}
	return p
}

// listRival puts the computer among the people, as the first to have joined.
func (st *State) listRival(view *Room, a audience) {
	view.Rival = st.Room.Rival
	if view.Rival == "" {
		return
	}
	p, at := st.rivalStanding(a), 0
	for at < len(view.Players) && st.compare(&view.Players[at], &p) <= 0 {
		at++
	}
	p.Rank = at + 1
	if at > 0 && st.compare(&view.Players[at-1], &p) == 0 {
		p.Rank = view.Players[at-1].Rank
	}
	for i := at; i < len(view.Players); i++ {
		view.Players[i].Rank++
	}
	for i, place := range view.places {
		if place >= at {
			view.places[i]++
		}
	}
	view.Players, view.places = slices.Insert(view.Players, at, p), slices.Insert(view.places, 0, at)
}
