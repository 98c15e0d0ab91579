package rooms

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/store"
)

// In a room that is played alone, all rounds are open until one deadline, and each
// entrant goes through them in order.

// StuckAfter is how long a round can lie half played before its player counts as stuck.
const StuckAfter = 10 * time.Minute

// Status is how an entrant is getting on, in a room that is played alone.
type Status string

// The statuses.
const (
	NotStarted Status = "not started"
	Stuck      Status = "stuck"
	Working    Status = "working"
	Done       Status = "done"
)

// Statuses lists those who may need the host first.
func Statuses() []Status { return []Status{Stuck, NotStarted, Working, Done} }

// Work is how far an entrant has come in a room that is played alone.
type Work struct {
	Grade   int       // from 0 to 100, with the rounds not yet played as unsolved
	Attempt int       // from 1
	OwnDue  time.Time // in the room's zone; zero for one who has everyone's deadline
	Done    int       // rounds finished
	Turns   int       // guesses in the round that is open
	MovedAt time.Time // zero before the first move

	left    int  // rounds
	failing bool // the last round was not solved, or this one is running out of guesses
}

// Status counts as stuck one who did not solve the last round, has used over
// two thirds of the guesses in this one, or has left it half played.
func (w *Work) Status(now time.Time) Status {
	switch {
	case w.MovedAt.IsZero():
		return NotStarted
	case w.left == 0:
		return Done
	case w.failing, w.Turns > 0 && now.Sub(w.MovedAt) >= StuckAfter:
		return Stuck
	}
	return Working
}

// Statuses counts the players of each status, in a room that is played alone.
func (r *Room) Statuses(now time.Time) map[Status]int {
	counts := map[Status]int{}
	for _, p := range r.Players {
		if !p.Removed {
			counts[p.Work.Status(now)]++
		}
	}
	return counts
}

func (st *State) work(e *record) *Work {
	w := &Work{Grade: st.scale.grade(st.skillUpTo(e, st.Room.Rounds).Mean), Attempt: e.Retakes + 1}
	if !e.OwnDueAt.IsZero() {
		w.OwnDue = st.deadlineOf(e.Entrant)
	}
	for _, g := range e.games {
		if g == nil {
			continue
		}
		w.MovedAt = g.stored.PlayedAt
		if g.stored.Outcome == game.Playing {
			w.Turns, w.failing = g.turns, w.failing || 3*g.turns > 2*st.Room.Rules.Limit
		} else {
			w.Done, w.failing = w.Done+1, g.stored.Outcome != game.Won
		}
	}
	w.left = st.Room.Rounds - w.Done
	return w
}

// inOwnRound is the room for an entrant who is in that round. Unless the room is
// played alone, everyone is in its latest.
func (p Progress) inOwnRound(round int) Progress {
	if p.Room.PlayedAlone() {
		p.Round.Number = round
	}
	return p
}

// playable is the number of rounds in which an entrant can have a game by now.
func (p Progress) playable() int { return p.inOwnRound(p.Room.Rounds).Round.Number }

// OwnRound is the first round that a player has not finished, or else the last.
func (st *State) OwnRound(player int64) int {
	e, round := st.record(player), 1
	for round < st.Room.Rounds && e.game(round) != nil && e.game(round).stored.Outcome != game.Playing {
		round++
	}
	return round
}

// OwnStanding is a room that is played alone, as one entrant may see it: their row, with its
// rank among all, and their deadline.
func (st *State) OwnStanding(player int64) *Room {
	view, e := st.withoutPlayers(st.Round.Number), st.record(player)
	if e == nil {
		return view
	}
	view.Phase, view.Deadline = st.forEntrant(e.Entrant).Phase(), st.deadlineOf(e.Entrant)
	own := e.standing
	own.Rank = 1
	for _, i := range st.order {
		other := st.records[i]
		if other != e && (other.voided || !st.lists(other.Entrant, other.game(1) != nil)) {
			continue
		}
		view.Entrants++
		if st.compare(&other.standing, &own) < 0 {
			own.Rank++
		}
	}
	view.Players, view.index, view.places = []Player{own}, map[int64]int{player: 0}, []int{0}
	return view
}

// OwnView is OwnStanding for an entrant in a round. It is Between once that round is finished.
func (st *State) OwnView(player int64, round int) *Room {
	view, e := st.OwnStanding(player), st.record(player)
	if view.Round = round; e == nil {
		return view
	}
	own := &view.Players[0]
	own.InRound, own.Outcome = true, st.outcome(e, round)
	if g := e.game(round); g != nil && g.stored.Outcome != game.Playing {
		own.Rows, view.GuessesShown = g.rows, true
		view.Secret = st.Game(player, round, false).Secret
		if view.Phase == Running {
			view.Phase = Between
		}
	}
	return view
}

// News is the part of a state that concerns one entrant. It can be compared, to see if that changed.
type News struct {
	own   *record
	round store.Round
}

// NewsFor is for an entrant who plays alone.
func (st *State) NewsFor(player int64) News { return News{st.record(player), st.Round} }

// readGames reads the games that have changed since a version. When it has to
// read all of a room in which entrants share neither clock nor secret, it leaves out
// the guesses that nobody will be shown, which are nearly all.
func (st *State) readGames(tx *store.Tx, since int64) []*scoredGame {
	var games []*scoredGame
	var whole []store.Game
	if since == 0 && st.Room.OwnWork() {
		whole = tx.RoomGamesInBrief(st.Room, func(g store.Game, turns int, adjusted skill.Thousandths) {
			games = append(games, &scoredGame{stored: g, turns: turns, adjusted: adjusted})
		})
	} else {
		whole = tx.RoomGames(st.Room.Code, since)
	}
	for _, g := range whole {
		games = append(games, score(g))
	}
	return games
}
