package arena

import (
	"reflect"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// ErrSignedOut says that the session is no longer the player who began something.
var ErrSignedOut = problem.New(problem.SignedOut, "this connection is no longer signed in as that player")

// account is who a session is. Until the player is stored, its ID is 0 and its
// name is the one it would get.
type account struct {
	player    store.Player
	byCode    bool     // signed in with a code, so the key does not decide
	guestCode string   // the sign-in code made for a guest on this connection
	givenCode string   // the sign-in code that the visitor came in with
	newCodes  []string // the latest that NewCode made here, each of which may or may not have been stored
	nameSeed  uint64
}

// workingCode returns the player's sign-in code if that is first, or one that this session made in its place.
func (a account) workingCode(first string, player store.Player) string {
	if first == "" {
		return ""
	}
	for _, code := range append([]string{first}, a.newCodes...) {
		if player.CodeHash == codes.Hash(code) {
			return code
		}
	}
	return ""
}

// codeEnded reports whether the sign-in code that this session depends on has stopped working.
// A link leaves a guest with no code, and does not end the session in which the guest began.
func (a account) codeEnded(player store.Player) bool {
	if a.byCode {
		return a.workingCode(a.givenCode, player) == ""
	}
	return a.guestCode != "" && player.CodeHash != "" && a.workingCode(a.guestCode, player) == ""
}

// Identity is who a session is, for showing.
type Identity struct {
	Name       string
	RosterName string // a pupil's, which is for them and their class alone
	Guest      bool
	Key        string // fingerprint of the key that signed, if any
	Stored     bool   // false for someone who has only looked
}

// Identity can change during a session: a first guess may find the name taken.
func (s *Session) Identity() Identity {
	player := s.currentAccount().player
	return Identity{
		Name: player.Name, RosterName: player.RosterName, Guest: player.Guest,
		Key: s.visitor.Key, Stored: player.ID != 0,
	}
}

// GuestCode is the sign-in code that a guest was given on this connection, or
// "". It appears with the first thing stored for the guest, and goes once it no
// longer signs in as the session's player.
func (s *Session) GuestCode() string {
	current := s.currentAccount()
	return current.workingCode(current.guestCode, current.player)
}

// AskForCode stands after --as for a code that is to be read from the input.
const AskForCode = "-"

// OwnCode is the sign-in code without which another connection would not be this
// player, or "" if the key is enough. A code that was not on the command line is AskForCode.
func (s *Session) OwnCode() string {
	if given := s.GivenCode(); given != "" {
		if codes.Hash(given) != codes.Hash(s.visitor.Code) || s.visitor.CodeHidden {
			return AskForCode
		}
		return given
	}
	return s.GuestCode()
}

// GivenCode is the sign-in code that the session has signed in with, while it works, or "". It is not for showing.
func (s *Session) GivenCode() string {
	if current := s.currentAccount(); current.byCode {
		return current.workingCode(current.givenCode, current.player)
	}
	return ""
}

// OwnInvitation is Invitation for words that must run as this same player.
func (s *Session) OwnInvitation(words string) views.Invitation {
	if s.visitor.Browser {
		i := s.Invitation(words)
		i.OwnBrowser = true
		return i
	}
	if code := s.OwnCode(); code != "" {
		words += " --as " + code
	}
	return s.Invitation(words)
}

func (s *Session) currentAccount() account {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.account
}

// playerID is 0 until the player is stored.
func (s *Session) playerID() int64 { return s.currentAccount().player.ID }

func (s *Session) updateAccount(change func(*account)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.account)
}

// findPlayer looks the session's player up afresh; the ID is 0 if there is none.
func (s *Session) findPlayer(tx *store.Tx) (player store.Player) {
	current, found := s.currentAccount(), false
	switch {
	case current.player.ID != 0 && (current.byCode || s.visitor.Key == ""):
		player, found = tx.Player(current.player.ID)
		// The account is taken again, since this session may have made a new code during the read.
		if s.currentAccount().codeEnded(player) {
			player, found = store.Player{}, false
		}
	case current.guestCode != "":
		// The write that stored this guest may have committed, though it reported a failure.
		player, found = tx.PlayerByCode(codes.Hash(current.guestCode))
	}
	if !found && s.visitor.Key != "" {
		player, _ = tx.PlayerByKey(s.visitor.Key)
	}
	return player
}

// newPlayer is the player that this session would be stored as.
func (s *Session) newPlayer(tx *store.Tx) store.Player {
	guest := s.visitor.Key == ""
	return store.Player{Name: s.freeName(tx, s.visitor.User, guest), Guest: guest}
}

func (s *Session) freeName(tx *store.Tx, wanted string, guest bool) string {
	wanted, seed := names.WithoutDomain(wanted), s.currentAccount().nameSeed
	// A variation of a retired name would be just as rude.
	plain := names.Free(wanted, guest, seed, func(string) bool { return false })
	if codes.CheckName(wanted, tx.CodeInUse) != nil || tx.NameRetired(plain) {
		wanted = ""
	}
	taken := func(name string) bool { return tx.NameTaken(name, 0) || tx.NameRetired(name) }
	// Making a name of it can both hide a word, by cutting it short, and bring one out.
	const searched = 100 // bytes, of a user name of any length
	name := names.Free(wanted, guest, seed, taken)
	if !s.arena.blocks(wanted[:min(len(wanted), searched)]) && !s.arena.blocks(name) {
		return name
	}
	return names.Free("", guest, seed, taken)
}

// reloadAccount reads the account again.
func (s *Session) reloadAccount() error {
	s.accountReload.Lock()
	defer s.accountReload.Unlock()
	var codeEnded bool
	player, err := transaction.Fetch(s.arena.db, func(tx *store.Tx) store.Player {
		codeEnded = s.pupilCodeEnded(tx)
		if player := s.findPlayer(tx); player.ID != 0 {
			return player
		}
		return s.newPlayer(tx)
	})
	if err == nil {
		s.endIfShutOut(player, codeEnded)
		s.setPlayer(player)
	}
	return err
}

// setPlayer is called with s.accountReload held.
func (s *Session) setPlayer(player store.Player) {
	last := s.currentAccount().player
	if reflect.DeepEqual(last, player) {
		return
	}
	replaced := last.ID != 0 && last.ID != player.ID
	s.updateAccount(func(current *account) {
		current.player = player
		if replaced {
			current.byCode, current.guestCode = false, ""
		}
	})
	if p := s.play.Load(); p != nil && replaced {
		p.interrupt(ErrSignedOut)
	}
	if s.arena.roster.Update(s, player.ID, player.Name) {
		s.arena.followers.CrowdChanged()
		wake.Nudge(s.changed)
	}
}

// notePlayerStored gives a session its player once that is found in the store. Later
// changes to the player arrive through reloadAccount.
func (s *Session) notePlayerStored(player store.Player) {
	s.accountReload.Lock()
	defer s.accountReload.Unlock()
	if player.ID != 0 && s.playerID() == 0 {
		s.setPlayer(player)
	}
}

// read runs fn with the player's id, which is 0 and matches no row if the
// player is not stored.
func (s *Session) read(fn func(tx *store.Tx, player int64) error) error {
	player := s.currentAccount().player
	known := player.ID != 0
	err := s.arena.db.Read(func(tx *store.Tx) error {
		if !known {
			player = s.findPlayer(tx) // another connection with this key may have played since
		}
		return fn(tx, player.ID)
	})
	if !known {
		s.notePlayerStored(player)
	}
	return err
}

// writeFunc runs a transaction, as write or writeMove does.
type writeFunc func(fn func(*transaction.Tx) error) error

// write runs fn as the session's player.
func (s *Session) write(fn func(*transaction.Tx) error) error {
	return s.writeAsPlayer(s.arena.db.Write, fn)
}

// writeMove is write for a move, which goes ahead of other writes.
func (s *Session) writeMove(fn func(*transaction.Tx) error) error {
	return s.writeAsPlayer(s.arena.db.WriteMove, fn)
}

func (s *Session) writeAsPlayer(write writeFunc, fn func(*transaction.Tx) error) error {
	known := s.playerID() != 0
	var player store.Player
	err := write(func(t *transaction.Tx) error {
		t.Actor = s.findPlayer(t.Tx)
		err := fn(t)
		player = t.Actor
		return err
	})
	if err == nil && !known {
		s.notePlayerStored(player)
	}
	return err
}

// enroll stores the session's player, unless that has been done.
func (s *Session) enroll(t *transaction.Tx) error {
	if t.Actor.ID != 0 {
		return nil
	}
	if err := s.spend(s.arena.allowances.players); err != nil {
		return err
	}
	t.Actor = s.newPlayer(t.Tx)
	if t.Actor.Guest {
		code := codes.SignIn()
		s.updateAccount(func(current *account) { current.guestCode = code })
		t.Actor.CodeHash = codes.Hash(code)
	}
	t.AddPlayer(&t.Actor)
	if !t.Actor.Guest {
		t.AddKey(t.Actor.ID, s.visitor.Key)
	}
	return nil
}
