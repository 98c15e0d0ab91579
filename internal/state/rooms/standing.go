package rooms

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/views"
)

// Player is an entrant's standing, and their board in the latest round.
type Player struct {
	Number   int    // counts in the order of joining, and tells entrants apart
	Name     string // any script, but no control characters; "" once erased
	OwnName  bool   // Name is that of the player's own account, which has a key
	Computer bool   // is the room's computer player, whose Number is 0
	Seated   bool   // is in the room now; false once it has ended
	Removed  bool   // by the host, after a move; such a player comes last
	Renamed  bool   // by the host, after a move

	// A round that is not solved counts as the limit plus one. On a shared clock it also
	// counts as its whole time, and is left out of Guesses while the player can still play it.
	Rank    int // equal standings share one
	Solved  int
	Guesses int
	Time    time.Duration
	Skill   skill.Summary // of the adjusted guesses; zero unless the room ranks by them, or is a finished race
	Work    *Work         // nil unless the room is played alone

	InRound bool         // false in the lobby, and for one who joined during the round
	Outcome game.Outcome // "" unless InRound
	Rows    []game.Row   // each Guess is "" unless the room's view has GuessesShown
	Secret  game.Code    // the player's own, once they have finished; "" where the secret is shared
}

// Label is the name to show.
func (p Player) Label() string { return cmp.Or(p.Name, "(erased)") }

// rank works out the standings that have changed since the last state, and then the order.
// All of them change when a round begins, ends or gets a new deadline.
func (st *State) rank(last *State) {
	allChanged := st.Round.Number != last.Round.Number || !st.Round.EndedAt.Equal(last.Round.EndedAt) ||
		st.Ended() != last.Ended() || !st.Round.Deadline.Equal(last.Round.Deadline)
	moved := len(st.records) != len(last.records)
	for i, e := range st.records {
		known := i < len(last.records)
		if !allChanged && known && e == last.records[i] {
			continue
		}
		own := *e
		own.voided = e.allVoided()
		own.standing = st.standing(e, st.Round.Number)
		st.records[i] = &own
		moved = moved || !known || st.compare(&own.standing, &last.records[i].standing) != 0
	}
	st.order = last.order
	if moved {
		st.order = st.sorted(st.records, last.order)
	}
}

// sorted starts from an earlier order, which a move or an arrival barely changes.
func (st *State) sorted(records []*record, earlier []int) []int {
	order := slices.DeleteFunc(slices.Clone(earlier), func(i int) bool { return i >= len(records) })
	for len(order) < len(records) {
		order = append(order, len(order))
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(st.compare(&records[i].standing, &records[j].standing), i-j)
	})
	return order
}

// compare orders two standings, the better first.
func (st *State) compare(a, b *Player) int {
	bySkill, byTime := cmp.Compare(a.Skill.Mean, b.Skill.Mean), cmp.Compare(a.Time, b.Time)
	bySolved := cmp.Compare(b.Solved, a.Solved)
	switch {
	case a.Removed && !b.Removed:
		return 1
	case b.Removed && !a.Removed:
		return -1
	case !st.Room.RanksByAdjusted:
		return cmp.Or(bySolved, cmp.Compare(a.Guesses, b.Guesses), byTime)
	case st.Room.PlayedAlone(): // nobody is racing
		return bySkill
	}
	// A poor win counts as much as a loss, which takes no time, and must not come after one.
	return cmp.Or(bySkill, bySolved, byTime)
}

// standing is an entrant's at the end of a round, or during the latest.
func (st *State) standing(e *record, upTo int) Player {
	p := Player{
		Number: e.Number, Name: e.Name, OwnName: e.OwnName, Seated: e.seated && !st.Ended(),
		InRound: e.FirstRound <= upTo, Removed: e.Removed, Renamed: e.FormerName != "",
	}
	if st.Room.PlayedAlone() {
		p.Work, p.InRound, upTo = st.work(e), false, st.Room.Rounds
	}
	counted := upTo
	if st.Round.Cancelled { // only the latest round can be
		counted = min(upTo, st.Round.Number-1)
	}
	if st.needsAdjusted() {
		p.Skill = st.skillUpTo(e, counted)
	}
	for round := 1; round <= counted; round++ {
		switch g := e.game(round); {
		case st.Room.SharedClock && e.FirstRound <= round && st.outcome(e, round) == game.Playing:
		case g == nil || g.stored.Outcome != game.Won || g.stored.Voided:
			p.Guesses += st.Room.Rules.LossScore()
			if st.Room.SharedClock {
				given := st.rounds[round-1]
				p.Time += max(st.Room.RoundTime, given.Deadline.Sub(given.StartedAt)) // it may have been extended
			}
		default:
			p.Solved++
			p.Guesses += g.turns
			p.Time += st.timeTaken(e, g)
		}
	}
	if p.InRound {
		p.Outcome = st.outcome(e, upTo)
		if g := e.game(upTo); g != nil {
			p.Rows = g.masked
		}
		if !st.Room.SharedSecret {
			p.Secret = st.ownSecret(e, upTo)
		}
	}
	return p
}

func (st *State) skillUpTo(e *record, round int) skill.Summary {
	scores := make([]skill.Thousandths, round)
	for i := range scores {
		scores[i] = st.graded(e.game(i + 1))
	}
	return skill.Summarize(scores)
}

// needsAdjusted reports whether the standings go by adjusted guesses, or say who played best by them.
func (st *State) needsAdjusted() bool {
	return st.Room.RanksByAdjusted || st.Room.SharedClock && st.Ended() && skill.Measurable(st.Room.Rules)
}

// ownSecret is an entrant's, in a room where each has their own. It is "" until
// they have finished, for everyone, since any viewer could be that entrant.
func (st *State) ownSecret(e *record, round int) game.Code {
	if st.outcome(e, round) == game.Playing {
		return ""
	}
	if g := e.game(round); g != nil {
		return g.stored.Secret
	}
	return st.inRound(round).freshGame(e.Entrant, false).Secret
}

// graded is a round's adjusted guesses in the standings. g is nil for an unplayed round.
func (st *State) graded(g *scoredGame) skill.Thousandths {
	if g == nil || g.stored.Voided {
		return views.Graded(st.Room.Rules, game.Lost, 0)
	}
	return views.Graded(st.Room.Rules, g.stored.Outcome, g.adjusted)
}

// timeTaken runs to a game's last move.
func (st *State) timeTaken(e *record, g *scoredGame) time.Duration {
	began := e.JoinedAt
	switch {
	case st.Room.SharedClock:
		began = st.rounds[g.stored.Round-1].StartedAt
	case st.Room.PlayedAlone(): // days may lie between rounds
		began = g.stored.StartedAt
	}
	return max(0, g.stored.PlayedAt.Sub(began))
}

// outcome is Lost for an entrant who had not finished when the round ended.
func (st *State) outcome(e *record, round int) game.Outcome {
	if g := e.game(round); g != nil && g.stored.Outcome != game.Playing {
		return g.stored.Outcome
	}
	switch {
	case !st.rounds[min(round, len(st.rounds))-1].EndedAt.IsZero(), st.closedEarlyFor(e.Entrant):
		return game.Lost
	case e.Name == "":
		return game.Quit
	}
	return game.Playing
}
