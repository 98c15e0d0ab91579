package arena

import (
	"cmp"
	"errors"
	"fmt"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// mostKeys bounds the work of banning or erasing a player, which goes through the keys in one transaction.
const mostKeys = 100

var errKeyHasResults = refused("this key has results of its own")

// LinkCostError refuses to link a key that has results of its own, and says what LinkAnyway would drop.
type LinkCostError struct{ Cost string }

func (e *LinkCostError) Error() string { return e.Cost }

// Unwrap gives the refusal as the command line words it.
func (e *LinkCostError) Unwrap() error {
	return refused("%s; to go on, run link again with --yes", e.Cost)
}

// Link adds the key in use to the player who has the code. If the key has results, the error is a *LinkCostError.
func (s *Session) Link(code string) error {
	err := s.link(code, false)
	if !errors.Is(err, errKeyHasResults) {
		return err
	}
	found, failed := transaction.Fetch(s.arena.db, func(tx *store.Tx) []store.Footprint {
		return tx.Footprints(tx.KeyOwner(s.visitor.Key))
	})
	if len(found) == 0 {
		return cmp.Or(failed, err)
	}
	return &LinkCostError{linkCost(found[0])}
}

func linkCost(f store.Footprint) string {
	if f.Keys > 1 {
		return fmt.Sprintf("this key plays as %s, and linking would take it from %[1]s, "+
			"who keeps all results and any other key", f.Name)
	}
	cost := fmt.Sprintf("this key plays as %s, and linking would erase %[1]s for good, "+
		"with all ranks, puzzles and games outside rooms (%d)", f.Name, f.Games)
	if f.Seats > 0 {
		cost += fmt.Sprintf("; the seats in rooms (%d) would lose their name", f.Seats)
	}
	if f.OpenRooms > 0 {
		cost += fmt.Sprintf("; the open rooms (%d) would lose their host", f.OpenRooms)
	}
	return cost
}

// LinkAnyway is Link at the cost that Link names. The key's tries at dailies and in rooms stay used.
func (s *Session) LinkAnyway(code string) error { return s.link(code, true) }

func (s *Session) link(code string, anyway bool) error {
	key := s.visitor.Key
	if key == "" {
		return refused("this connection has no key to link; connect with one, or sign in with --as CODE")
	}
	var erasure store.Job
	err := s.arena.db.Write(func(t *transaction.Tx) error {
		erasure = store.Job{}
		player, err := s.playerWithCode(t.Tx, code)
		if err != nil {
			return err
		}
		owner, owned := t.PlayerByKey(key)
		switch {
		case owned && owner.ID == player.ID:
			return nil
		case len(t.Keys(player.ID)) >= mostKeys:
			return refused("%s has %d keys, which is the limit; unlink one first", player.Name, mostKeys)
		case owned && len(owner.Teaching) > 0 && len(t.Keys(owner.ID)) == 1:
			return refused("this key is the only one of %s, who teaches a class; "+
				"to come in as another player, use --as CODE", owner.Name)
		case owned && !anyway && !owner.IsPupil() && t.HasPlayed(owner.ID):
			return errKeyHasResults
		case owned:
			if err := s.checkBan(owner.ID); err != nil {
				return err
			}
			spendKeys(t, owner.ID, []store.Key{{Fingerprint: key}})
			// Before the erasure, which would have a private server forget the key.
			t.DeleteKey(owner.ID, key)
			if len(t.Keys(owner.ID)) == 0 && !owner.IsPupil() { // a pupil's code still leads to the account
				erasure = BeginErasure(t, owner.ID)
			}
		}
		t.AddKey(player.ID, key)
		if player.Guest {
			wanted := cmp.Or(names.WithoutMark(player.Name), s.visitor.User)
			player.Name, player.Guest = s.freeName(t.Tx, wanted, false), false
			if !codes.WasAsked(code) { // it was printed on every terminal that the guest played at
				player.CodeHash = ""
			}
			t.UpdatePlayer(player)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if erasure.Player != 0 {
		_ = s.arena.jobs.FinishErasure(erasure) // the link holds, and a job that is cut short finishes by itself
	}
	s.updateAccount(func(current *account) { current.byCode = false })
	return s.reloadAccount()
}
