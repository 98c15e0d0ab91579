package arena

import (
	"reflect"
	"testing"
	"time"

	"codebreaker/internal/state/views"
)

func TestHistoryGoesOnFromAnyGame(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann := w.enter("ann")
		for i := range 7 { // most end in the same instant as another
			w.finish(w.begin(ann, 0), 0)
			if i%3 == 0 {
				w.clock.Advance(time.Microsecond)
			}
		}
		whole := must(ann.History(10))
		equal(w, "games", len(whole), 7)
		for i := range len(whole) - 2 {
			equal(w, "the next two", reflect.DeepEqual(must(Features.HistoryAfter(ann, whole[i], 2)), whole[i+1:i+3]),
				true)
		}
		equal(w, "after the last", len(must(Features.HistoryAfter(ann, whole[6], 2))), 0)
	})
}

func TestAPoorWinComesBeforeGivingUp(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := must(w.enter("host").OpenChallenge(mild, "")).Code
		quitter := must(w.enter("quitter").Join(code, ""))
		w.ok(quitter.Guess(miss(quitter.secret())))
		w.ok(quitter.Quit())
		slow := must(w.enter("slow").Join(code, ""))
		w.clock.Advance(time.Minute)
		w.solve(slow, mild.Limit-1)

		players := must(slow.session.Results(code)).Players
		equal(w, "the win's adjusted guesses", players[0].Skill.Mean, players[1].Skill.Mean)
		equal(w, "the leader", players[0].Name, "slow")
		equal(w, "the quitter's rank", players[1].Rank, 2)
	})
}

func TestHistoryFollowsTheStandingsOfAChallenge(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := must(w.enter("setter").OpenChallenge(mild, "0395")).Code
		ann, bob := w.enter("ann"), w.enter("bob")
		placeOf := func(s *Session) views.Place { return must(s.History(1))[0].Place }
		w.solve(must(ann.Join(code, "")), 2)
		equal(w, "alone", placeOf(ann), views.Place{})

		w.solve(must(bob.Join(code, "")), 3)
		equal(w, "ann", placeOf(ann), views.Place{Rank: 1, Of: 2})
		equal(w, "bob", placeOf(bob), views.Place{Rank: 2, Of: 2})

		w.solve(must(w.enter("cy").Join(code, "")), 1)
		equal(w, "ann, overtaken", placeOf(ann), views.Place{Rank: 2, Of: 3})
	})
}
