package arena

import (
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

var (
	errCodeEnded = problem.New(problem.SignedOut, "this sign-in code no longer works; ask your teacher for a new one")
	errLeftClass = problem.New(problem.SignedOut, "you are no longer in this room's class")
)

// endIfShutOut ends a session whose player has just been read again, if a teacher has ended
// its pupil's code, or if it sits in the room of a class that the player has left.
func (s *Session) endIfShutOut(player store.Player, codeEnded bool) {
	if codeEnded {
		s.cancel(errCodeEnded)
	}
	if seat := s.seat.Load(); seat != nil && !s.mayEnter(seat.room.state.Load().Room, player) {
		s.cancel(errLeftClass)
	}
}

// pupilCodeEnded reports whether the session's pupil has had their code replaced, or been removed.
// It looks the pupil up by id, since the session's key no longer leads to them.
func (s *Session) pupilCodeEnded(tx *store.Tx) bool {
	last := s.currentAccount().player
	if !last.IsPupil() {
		return false
	}
	stored, _ := tx.Player(last.ID)
	return stored.CodeHash != last.CodeHash
}

// mayEnter keeps a class's room, and so its pupils' names, from all but the class and the admins.
func (s *Session) mayEnter(room store.Room, player store.Player) bool {
	return room.Class == "" || player.InClass(room.Class) || s.visitor.Admin
}

// notForPupils refuses what only a teacher may do to an account that a class owns.
func notForPupils(player store.Player, what string) error {
	if player.IsPupil() {
		return refused("this account belongs to your class, so only your teacher can %s", what)
	}
	return nil
}

// checkNotLastTeacher keeps a player's own erasure from leaving pupils with nobody who can erase them.
func checkNotLastTeacher(tx *store.Tx, player store.Player) error {
	for _, code := range player.Teaching {
		if len(tx.TeacherNames(code)) == 1 {
			return refused("%s is the only teacher of class %s; "+
				"first run class %[2]s delete, or class %[2]s teacher ACCOUNT", player.Name, code)
		}
	}
	return nil
}
