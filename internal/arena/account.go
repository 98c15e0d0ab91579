package arena

import (
	"slices"
	"strings"
	"time"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

// Settings returns the saved settings.
func (s *Session) Settings() views.Settings {
	return views.Settings(s.currentAccount().player.Settings)
}

// SaveSettings replaces the saved settings; the zero value clears them.
func (s *Session) SaveSettings(settings views.Settings) error {
	for _, rules := range settings.Home {
		if err := checkRules(rules); err != nil {
			return err
		}
	}
	if settings.IsZero() && !s.Identity().Stored {
		return nil
	}
	return s.updatePlayer(func(t *transaction.Tx) error {
		t.Actor.Settings = store.Settings(settings)
		return nil
	})
}

func (s *Session) updatePlayer(change func(*transaction.Tx) error) error {
	return s.write(func(t *transaction.Tx) error {
		if err := s.enroll(t); err != nil {
			return err
		}
		if err := change(t); err != nil {
			return err
		}
		t.UpdatePlayer(t.Actor)
		return nil
	})
}

// Rename changes the player's name. A guest's keeps its mark; see Identity.
func (s *Session) Rename(name string) error {
	return s.updatePlayer(func(t *transaction.Tx) error {
		if err := notForPupils(t.Actor, "rename you"); err != nil {
			return err
		}
		return s.arena.rename(t, &t.Actor, name)
	})
}

func (a *Arena) rename(t *transaction.Tx, player *store.Player, name string) error {
	if err := codes.CheckName(name, t.CodeInUse); err != nil {
		return err
	}
	name, err := names.Chosen(name, player.Guest)
	if err != nil {
		return err
	}
	if err := a.checkWords("name", name); err != nil {
		return err
	}
	if t.NameTaken(name, player.ID) || t.NameRetired(name) {
		return problem.New(problem.NameTaken, "the name %s is taken", name)
	}
	player.Name = name
	return nil
}

// NewCode makes the player's sign-in code, and signs out the other sessions that depend
// on the earlier one. A code that comes with an error may have been stored, if only the
// commit's answer was lost. It is then a guest's one way back, so the error names it too.
func (s *Session) NewCode() (string, error) {
	code, tried := codes.SignIn(), false
	if s.Identity().Guest {
		code = codes.AskedSignIn()
	}
	err := s.updatePlayer(func(t *transaction.Tx) error {
		if err := notForPupils(t.Actor, "give you a new code"); err != nil {
			return err
		}
		t.Actor.CodeHash, tried = codes.Hash(code), true
		s.updateAccount(func(current *account) {
			const remembered = 8
			current.newCodes = append(current.newCodes[max(len(current.newCodes)-remembered, 0):], code)
		})
		return nil
	})
	if err != nil && (!tried || problem.CodeOf(err) != problem.Unavailable) {
		return "", err
	}
	if err != nil {
		err = problem.New(problem.Unavailable,
			"the database did not confirm the new code; "+
				"if your last one has stopped working, use %s", code)
	}
	return code, err
}

// playerWithCode is the one way to try a sign-in code, so all tries are counted.
func (s *Session) playerWithCode(tx *store.Tx, code string) (store.Player, error) {
	player, found := tx.PlayerByCode(codes.Hash(code))
	if player.IsPupil() { // a class shares one address, and its typing errors must not keep it out
		return player, s.checkBan(player.ID)
	}
	if err := s.attempt(s.arena.allowances.signIns, found); err != nil {
		return player, err
	}
	if !found {
		return player, problem.New(problem.WrongCode,
			"no player has that sign-in code; if you are a pupil, ask your teacher for a new one. "+
				"A newer code replaces the last one, and linking a key ends a guest's")
	}
	return player, s.checkBan(player.ID)
}

// SignIn makes this session the player who has the code, whatever its key.
func (s *Session) SignIn(code string) error {
	s.accountReload.Lock()
	defer s.accountReload.Unlock()
	var player store.Player
	err := s.arena.db.Read(func(tx *store.Tx) (err error) {
		player, err = s.playerWithCode(tx, code)
		return err
	})
	if err == nil {
		s.setPlayer(player)
		s.updateAccount(func(current *account) { current.byCode, current.givenCode = true, codes.TidySignIn(code) })
		s.noteSeen(player)
	}
	return err
}

// Key is one of a player's public keys.
type Key struct {
	Fingerprint string
	AddedAt     time.Time // zero for the key of someone who has only looked
	InUse       bool
}

// Keys lists the player's keys, oldest first.
func (s *Session) Keys() (keys []Key, err error) {
	err = s.read(func(tx *store.Tx, player int64) error {
		if player == 0 && s.visitor.Key != "" {
			keys = []Key{{Fingerprint: s.visitor.Key, InUse: true}}
		}
		for _, key := range tx.Keys(player) {
			keys = append(keys, Key{key.Fingerprint, key.AddedAt, key.Fingerprint == s.visitor.Key})
		}
		return nil
	})
	return keys, err
}

// Unlink takes a key from the player. The last key may go only if a sign-in
// code still leads to the account.
func (s *Session) Unlink(fingerprint string) error {
	const prefix = "SHA256:"
	return s.leaveAccount(func(t *transaction.Tx) error {
		keys := t.Keys(t.Actor.ID)
		at := slices.IndexFunc(keys, func(k store.Key) bool {
			return strings.TrimPrefix(k.Fingerprint, prefix) == strings.TrimPrefix(fingerprint, prefix)
		})
		if at < 0 {
			return problem.New(problem.NotFound, "you have no stored key with that fingerprint; keys lists yours")
		}
		if len(keys) == 1 && t.Actor.CodeHash == "" {
			return refused("that is your only key, so you would be locked out; " +
				"run code first, or forget --yes to erase the player")
		}
		spendKeys(t, t.Actor.ID, keys[at:at+1])
		t.DeleteKey(t.Actor.ID, keys[at].Fingerprint)
		return nil
	})
}

// leaveAccount runs a write after which the session may be someone else.
func (s *Session) leaveAccount(fn func(*transaction.Tx) error) error {
	err := s.arena.db.Write(func(t *transaction.Tx) error {
		t.Actor = s.findPlayer(t.Tx)
		if err := s.checkBan(t.Actor.ID); err != nil {
			return err
		}
		return fn(t)
	})
	if err != nil {
		return err
	}
	return s.reloadAccount()
}

// noteSeen keeps a guest who signs in, or a pupil's class, from being pruned.
func (s *Session) noteSeen(player store.Player) {
	unseenFor := min(s.Now().Sub(player.SeenAt), s.Now().Sub(player.CreatedAt))
	if (player.Guest || player.IsPupil()) && unseenFor > time.Minute {
		_ = s.arena.db.Update(func(t *transaction.Tx) { // logged; a game or the next visit counts as well
			t.MarkSeen(player.ID)
		})
	}
}
