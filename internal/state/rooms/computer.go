package rooms

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/recent"
)

// computerGames are those of a room's computer player. They are stored whole, and a
// state shows as much of the latest as had been played when it was read.
type computerGames struct {
	games  map[int]store.ComputerGame // by round
	readAt time.Time
}

// readComputer reads the latest round's game again, as ending a room cuts it short.
func (st *State) readComputer(tx *store.Tx, last *State) {
	if st.Room.ComputerLevel == "" {
		return
	}
	st.computer = computerGames{games: map[int]store.ComputerGame{}, readAt: tx.Now()}
	maps.Copy(st.computer.games, last.computer.games)
	for _, g := range tx.ComputerGames(st.Room.Code, last.Round.Number) {
		st.computer.games[g.Round] = g
	}
}

// computerGame is the computer's moves so far. If a round ends early because every
// person has finished, it gets all the moves that it would have made by the deadline.
func (st *State) computerGame(round store.Round) store.ComputerGame {
	until := round.Deadline
	if round.EndedAt.IsZero() && st.computer.readAt.Before(until) {
		until = st.computer.readAt
	}
	return st.computer.games[round.Number].Within(until.Sub(round.StartedAt))
}

// AwaitsComputer reports whether the next round is due to begin without the host,
// and waits only for the computer's game to be worked out.
func (st *State) AwaitsComputer(now time.Time) bool {
	return st.computerRematchReady() ||
		st.Room.ComputerLevel != "" && st.Phase() == Between && !now.Before(st.nextRoundAt())
}

func (st *State) computerRematchReady() bool {
	if st.Room.ComputerLevel == "" || st.Phase() != Gathering || st.Room.StartsWith == 0 {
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
	if here.Entrant && st.computerRematchReady() {
		return st.Room.CreatedAt // a time in the past, so at once
	}
	due, whole := st.Progress.Due(here), st.computer.games[st.Round.Number]
	if made := len(st.computerGame(st.Round).Guesses); st.Phase() == Running && made < len(whole.Guesses) {
		if next := st.Round.StartedAt.Add(whole.After(made)); next.Before(due) {
			return next
		}
	}
	return due
}

// computerAdjusted keeps the adjusted guesses of the computer's games, which are not stored and are slow to work out.
var computerAdjusted = recent.New[string, skill.Thousandths](1024)

// computerRecord has the computer's games as an entrant's would be stored.
func (st *State) computerRecord(withAdjusted bool) *record {
	e := &record{Entrant: store.Entrant{Name: names.Computer(st.Room.ComputerLevel), FirstRound: 1}, seated: true}
	for _, round := range st.rounds {
		played := st.computerGame(round)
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
		if withAdjusted && g.Outcome != game.Playing {
			key := fmt.Sprint(g.Rules, g.Secret, g.Guesses)
			g.StoredAdjusted = computerAdjusted.Get(key, func() skill.Thousandths {
				return skill.Adjusted(g.Rules, g.Rows())
			})
		}
		e.games = append(e.games, score(g))
	}
	return e
}

// listComputer puts the computer among the people, as the first to have joined.
func (st *State) listComputer(view *Room, a audience) {
	view.ComputerLevel = st.Room.ComputerLevel
	if view.ComputerLevel == "" {
		return
	}
	e := st.computerRecord(st.Room.RanksByAdjusted || a.revealed && st.needsAdjusted())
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
