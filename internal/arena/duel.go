package arena

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

const (
	// returnTime is how long one who has finished a duel waits for one who is away.
	returnTime = 20 * time.Second
	// firstGuessTime is how far into a duel one who has not guessed counts as there.
	firstGuessTime = time.Minute
)

var errWaitTakenOver = problem.New(problem.TakenOver, "a newer connection of yours has taken over this wait for a duel")

// Wait is a session's wait for a duel. Changed fires when it may be over.
type Wait struct {
	Rules game.Rules

	session *Session
	ticket  *pairing.Ticket
}

// Duel asks for a duel: with the computer at once if given a level, or else with
// whoever has waited longest. One who has a duel with a person to finish under
// these rules gets that back. The caller must Close the wait.
func (s *Session) Duel(rules game.Rules, rival string) (*Wait, error) {
	if err := cmp.Or(checkRules(rules), checkRival(rival)); err != nil {
		return nil, err
	}
	if err := s.spend(s.arena.allowances.duels); err != nil {
		return nil, err
	}
	computer, err := s.playRival(rules, rival)
	if err != nil {
		return nil, err
	}
	w := &Wait{Rules: rules, session: s, ticket: s.arena.waiting.Add(s.ctx, s.changed)}
	var player int64
	var room string
	err = s.write(func(t *txn) error {
		if err := s.enroll(t); err != nil {
			return err
		}
		player = t.Actor.ID
		if t.CountOpenDuels(player) >= s.arena.config.Limits.OpenDuels {
			s.arena.meter.Refused("open_duels")
			return refused("you have %d duels open, which is the limit; finish one, or wait for its time to run out",
				s.arena.config.Limits.OpenDuels)
		}
		if rival != "" {
			room = t.startDuel(rules, computer, t.Actor)
			return nil
		}
		t.EndWait(player) // which lets a pairing that is under way commit
		room, _ = t.UnfinishedDuel(player, rules)
		if room == "" {
			t.PutWaiter(store.Waiter{
				Player: player, Ticket: w.ticket.ID, Rules: rules, Bot: s.visitor.Bot, Node: s.arena.store.Node(), Since: t.EndOfQueue(),
			})
		}
		return nil
	})
	defer s.arena.waiting.Wake()
	switch {
	case err != nil:
		w.withdraw()
		return nil, err
	case room != "":
		w.ticket.End(room)
	default:
		w.ticket.MarkStored(player)
	}
	s.setWait(w)
	return w, nil
}

// setWait makes w the session's one wait.
func (s *Session) setWait(w *Wait) {
	if last := s.wait.Swap(w); last != nil {
		last.withdraw()
	}
}

// Seat ends the wait with a seat in the duel. It is nil while there is none.
func (w *Wait) Seat() (*Seat, error) {
	room, ended := w.ticket.Room()
	if !ended {
		return nil, nil
	}
	defer w.Close()
	switch {
	case room != "":
		return w.session.Join(room, "")
	case w.session.playerID() != w.ticket.Player():
		return nil, errSignedOut
	}
	return nil, errWaitTakenOver
}

// TakeComputer settles for the computer, unless a person has just turned up.
// Either way, Seat then has the duel.
func (w *Wait) TakeComputer(level string) error {
	level = cmp.Or(level, DefaultRival)
	if err := checkRival(level); err != nil {
		return refused("%s", problem.Message(err))
	}
	computer, err := w.session.playRival(w.Rules, level)
	if err != nil {
		return err
	}
	var own store.Waiter
	err = w.session.write(func(t *txn) error {
		switch own, _ = t.Waiter(t.Actor.ID); {
		case own.Ticket != w.ticket.ID:
			own.Room = ""
		case own.Room == "":
			own.Room = t.startDuel(w.Rules, computer, t.Actor)
			t.PutWaiter(own)
		}
		return nil
	})
	if err == nil {
		w.ticket.End(own.Room)
	}
	return err
}

// Close gives the wait up.
func (w *Wait) Close() {
	if w.session.wait.CompareAndSwap(w, nil) {
		w.withdraw()
	}
}

func (w *Wait) withdraw() { w.session.arena.waiting.Withdraw(w.ticket) }

// Waiting lists the other people who are waiting for a game: for duels first,
// and then in open races, each the longest first. It reads no store, and a
// follower of no rows is woken when it changes.
func (s *Session) Waiting() []pairing.Offer {
	own := s.playerID()
	return slices.DeleteFunc(slices.Clone(*s.arena.waiting.Offers()), func(o pairing.Offer) bool { return o.Player == own })
}

// duelTime grows with the board, since nobody is asked for it.
func duelTime(rules game.Rules) time.Duration {
	const eachPeg, longest = 7500 * time.Millisecond, 30 * time.Minute
	return min(max((eachPeg*time.Duration(rules.Length*rules.Limit)).Round(time.Minute), DefaultRoundTime), longest)
}

// startDuel opens a room for these players and starts its round. It has no host,
// so neither side has any power over the other. computer is nil between two people.
func (t *txn) startDuel(rules game.Rules, computer *rivalRound, players ...store.Player) (code string) {
	var rival string
	if computer != nil {
		rival = computer.level
	}
	r := t.addRoom(store.Room{
		Kind: kinds.Duel, Choices: kinds.Duel.Preset().Choices, Paired: true,
		Rules: rules, Rival: rival, Rounds: 1, RoundTime: duelTime(rules), ExpiresAt: t.Now(), HostUntil: t.Now(),
	})
	var entrants []store.Entrant
	for i, player := range players {
		e := store.Entrant{Room: r.Room.Code, Player: player.ID, Number: i + 1, FirstRound: 1, JoinedAt: t.Now()}
		e.Name = r.distinctName(r.personalName(player.Name), entrants)
		entrants = append(entrants, e)
		r.putEntrant(e)
	}
	r.startNextRound(computer)
	r.UpdateRoom(r.Room)
	return r.Room.Code
}

// hurryAbsentees brings a round's deadline forward while those who have finished
// wait only for someone who is away, and puts it back if that player returns.
func (r roomTxn) hurryAbsentees() {
	if !r.Room.Paired || r.Room.Rival != "" || r.Phase() != rooms.Running {
		return
	}
	var awaited, attended bool
	cutOff := r.Now().Add(returnTime)
	for _, a := range r.Attendance(r.Room.Code, r.Round.Number, r.arena.store.Node()) {
		switch silentUntil := r.Round.StartedAt.Add(firstGuessTime); {
		case a.Finished:
			awaited = true
		case a.Seated && a.Begun:
			attended = true
		case a.Seated && silentUntil.After(cutOff):
			cutOff = silentUntil
		}
	}
	deadline := r.Room.ExpiresAt // of a room's last round, unless that is hurried
	if awaited && !attended {
		deadline = r.Round.Deadline
		if cutOff.Before(deadline) {
			deadline = cutOff
		}
	}
	if !deadline.Equal(r.Round.Deadline) {
		r.Round.Deadline = deadline
		r.UpdateRound(r.Round)
	}
}
