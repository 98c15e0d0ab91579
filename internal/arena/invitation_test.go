package arena

import (
	"testing"

	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/tools/problem"
)

// stored enters as a player whom others can name.
func (w *world) stored(name string) *Session {
	s := w.enter(name)
	w.begin(s, 1).Close()
	return s
}

func (w *world) seesInvitation(s *Session, from string) {
	w.Helper()
	s.Follow(leaderboard.Key{}, 0, nil)
	w.await(s, "an invitation from "+from, func() bool {
		s.Live()
		offers := s.Waiting()
		return len(offers) > 0 && offers[0].Invites && offers[0].Name == from
	})
}

func TestAnInvitationWaitsForOnePlayer(t *testing.T) {
	onEachStore(t, func(w *world) {
		other := w.otherNode()
		bob := other.stored("bob")
		ann := must(w.enter("ann").DuelWith(mild, "BOB"))
		other.seesInvitation(bob, "ann")
		cy := must(w.enter("cy").Duel(mild, ""))
		w.seesWaiting("cy")
		equal(w, "ann's seat before bob comes", must(ann.Seat()), nil)
		w.fails(problem.Refused, errorOf(other.bot("bob").DuelWith(mild, "ann")))

		seat := other.seatOf(must(bob.DuelWith(mastermind, "ann")))
		equal(w, "bob's opponent", seat.Opponent(), "ann")
		equal(w, "the rules, which ann chose", seat.View().Room.Rules, mild)
		equal(w, "ann's opponent", w.seatOf(ann).Opponent(), "bob")
		equal(w, "cy's seat", must(cy.Seat()), nil)

		again := must(must(other.enter("bob").DuelWith(mastermind, "ann")).Seat())
		equal(w, "the duel that bob gets back", again.View().Room.Code, seat.View().Room.Code)
	})
}

func TestAnInvitationMeetsItsPlayerInTheOpenQueue(t *testing.T) {
	onEachStore(t, func(w *world) {
		must(w.enter("bob").Duel(mastermind, ""))
		ann := w.stored("ann")
		w.fails(problem.NotFound, errorOf(ann.DuelWith(mastermind, "nobody")))
		w.fails(problem.Refused, errorOf(ann.DuelWith(mastermind, "ann")))
		equal(w, "ann's opponent", partnerOf(w.seatOf(must(ann.DuelWith(mastermind, "bob")))), "bob")
	})
}
