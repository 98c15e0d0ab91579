package arena

import (
	"cmp"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

var errWaitTakenOver = problem.New(problem.TakenOver, "a newer connection of yours has taken over this wait for a duel")

// Wait is a session's wait for a duel. Changed fires when it may be over.
type Wait struct {
	Rules game.Rules
	With  string // the name of the one player who is waited for; "" for whoever comes

	session *Session
	ticket  *pairing.Ticket
}

// Duel asks for a duel: with the computer at once if given a level, or else with
// whoever has waited longest. One who has a duel with a person to finish under
// these rules gets that back. The caller must Close the wait.
func (s *Session) Duel(rules game.Rules, level string) (*Wait, error) {
	return s.duel(rules, level, store.Player{})
}

// DuelWith is Duel with the named player, and nobody else. If that player has asked
// first, the duel has their rules.
func (s *Session) DuelWith(rules game.Rules, name string) (*Wait, error) {
	var opponent store.Player
	err := s.read(func(tx *store.Tx, player int64) (err error) {
		if opponent, err = PlayerNamed(tx, name); err != nil {
			return problem.New(problem.NotFound, "%v; someone who is new here must play a game first", err)
		}
		if opponent.ID == player {
			return refused("%s is you; name the player whom you want to duel", opponent.Name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, invitation := range s.arena.waiting.Offers(s.playerID()) {
		switch {
		case !invitation.Invites || invitation.Player != opponent.ID:
		case invitation.Bot != s.visitor.Bot:
			return nil, refused("%s is waiting for you, but only one of you has --json, and bots meet only bots",
				opponent.Name)
		default:
			rules = invitation.Rules
		}
	}
	return s.duel(rules, "", opponent)
}

func (s *Session) duel(rules game.Rules, level string, opponent store.Player) (*Wait, error) {
	if err := cmp.Or(checkRules(rules), rooms.CheckLevel(level)); err != nil {
		return nil, err
	}
	if err := s.spend(s.arena.allowances.duels); err != nil {
		return nil, err
	}
	computer, err := s.playComputer(rules, level)
	if err != nil {
		return nil, err
	}
	w := &Wait{Rules: rules, With: opponent.Name, session: s, ticket: s.arena.waiting.Add(s.ctx, s.changed)}
	var player int64
	var room string
	err = s.write(func(t *transaction.Tx) error {
		if err := s.enroll(t); err != nil {
			return err
		}
		player = t.Actor.ID
		if t.CountOpenDuels(player) >= s.arena.config.Limits.OpenDuels {
			s.arena.meter.Refused("open_duels")
			return refused("you have %d duels open, which is the limit; finish one, or wait for its time to run out",
				s.arena.config.Limits.OpenDuels)
		}
		if level != "" {
			room = s.arena.writer.StartDuel(t, rules, s.visitor.Bot, computer, t.Actor)
			return nil
		}
		t.EndWait(player) // which lets a pairing that is under way commit
		room, _ = t.UnfinishedDuel(player, opponent.ID, rules)
		if room == "" {
			t.PutWaiter(store.Waiter{
				Player: player, Ticket: w.ticket.ID, Rules: rules, Bot: s.visitor.Bot,
				Node: s.arena.store.Node(), Since: t.EndOfQueue(), Opponent: opponent.ID,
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
		return nil, ErrSignedOut
	}
	return nil, errWaitTakenOver
}

// TakeComputer settles for the computer, unless a person has just turned up.
// Either way, Seat then has the duel.
func (w *Wait) TakeComputer(level string) error {
	level = cmp.Or(level, rooms.DefaultLevel)
	if err := rooms.CheckLevel(level); err != nil {
		return refused("%s", problem.Message(err))
	}
	computer, err := w.session.playComputer(w.Rules, level)
	if err != nil {
		return err
	}
	var own store.Waiter
	err = w.session.write(func(t *transaction.Tx) error {
		switch own, _ = t.Waiter(t.Actor.ID); {
		case own.Ticket != w.ticket.ID:
			own.Room = ""
		case own.Room == "":
			own.Room = w.session.arena.writer.StartDuel(t, w.Rules, own.Bot, computer, t.Actor)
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

// Waiting lists the other people who are waiting for a game: for this player first, then for any
// duel, and then in open races, each the longest first. It reads no store, and a
// follower of no rows is woken when it changes.
func (s *Session) Waiting() []pairing.Offer {
	own := s.playerID()
	return slices.DeleteFunc(s.arena.waiting.Offers(own),
		func(o pairing.Offer) bool { return o.Player == own || o.Invites && o.Bot != s.visitor.Bot })
}

// Opponent is the account of the other person in the player's duel, for a rematch. It is "" in
// any other room, and once that account is erased.
func (seat *Seat) Opponent() (name string) {
	view := seat.View()
	if !view.Room.Paired || !view.Entrant || view.Room.ComputerLevel != "" {
		return ""
	}
	_ = seat.session.read(func(tx *store.Tx, player int64) error { // logged, and only the rematch is lost
		for id, account := range tx.EntrantAccounts(view.Room.Code) {
			if id != player && names.WellFormed(account) {
				name = account
			}
		}
		return nil
	})
	return name
}
