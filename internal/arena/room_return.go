package arena

import (
	"strings"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/typed"
)

// checkSamePerson refuses another name for a seat that is in use. It most likely
// comes from a second person with the same key, who would play in the first one's place.
func (s *Session) checkSamePerson(r *roomTxn, name string) error {
	code := r.Room.Code
	e, returning := r.Entrant(code, r.Actor.ID)
	if !returning || e.Removed || name == "" || names.Same(name, e.Name) {
		return nil
	}
	own := s.seat.Load()
	sitsHere := own != nil && own.room.code == code && own.claim == e.Claim
	takenElsewhere := !sitsHere && r.Seated(code, e.Player, r.arena.store.Node())
	if !takenElsewhere && !r.HasGamesIn(code, e.Player) {
		return nil
	}
	withoutKey := strings.Replace(s.SSHLine("join "+code, true), "ssh ", "ssh -o PubkeyAuthentication=no ", 1)
	return refused("this key or sign-in code has the seat of %s in room %s. If that is you, leave out --name. "+
		"For a seat of your own, use a key of your own, or add --name and your name to: %s",
		typed.QuoteUpTo(e.Name, len(e.Name)), code, withoutKey)
}

// checkSameMode keeps a game with the bot or the person who began it, since its
// result is marked as the one's or the other's.
func (s *Session) checkSameMode(r *roomTxn) error {
	g, unfinished := r.UnfinishedGameIn(r.Room.Code, r.Actor.ID)
	switch {
	case !unfinished || g.Bot == s.visitor.Bot:
		return nil
	case g.Bot:
		return refused("your game in room %s began with --json, so it resumes only with --json", r.Room.Code)
	}
	return refused("your game in room %s began without --json, so it resumes only without it", r.Room.Code)
}
