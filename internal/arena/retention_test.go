package arena

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/poll"
	"codebreaker/internal/tools/problem"
)

func (w *world) export() string {
	var out strings.Builder
	w.ok(w.store.Export(w.Context(), &out, func(int) {}))
	return out.String()
}

func TestRetentionTakesOnlyWhatIsOldAndUnused(t *testing.T) {
	onEachStore(t, func(w *world) {
		const retain = 30 * day
		practice := func(s *Session) string {
			p := must(s.Start(Start{Rules: mild, Secret: "0395"}))
			w.ok(p.Guess("0000"))
			return p.View().ID
		}
		guestCodes := map[string]string{}
		for _, name := range []string{"gone", "back", "online", "pupil"} {
			s := w.guest(name)
			w.playRanked(s, 3)
			guestCodes[name] = s.GuestCode()
		}
		signIn := func(name string) *Session { return must(w.try(Visitor{Code: guestCodes[name]})) }
		keyed := w.enter("keyed")
		w.playRanked(keyed, 4)
		kept := []string{w.begin(keyed, 1).View().ID, `"keyed"`, "guest-back", "guest-online", "guest-pupil",
			practice(signIn("online"))}
		finished := must(keyed.Start(Start{Rules: mild, Secret: "0395"}))
		w.ok(finished.Guess("0395"))
		old, watched := must(keyed.OpenChallenge(mild, "0395")).Code, must(keyed.OpenChallenge(mild, "")).Code
		erased := w.enter("erased")
		w.solve(must(erased.Join(old, "")), 0)
		w.ok(erased.Forget())
		w.solve(must(signIn("gone").Join(old, "")), 1)
		recent := must(keyed.OpenChallenge(mild, "")).Code
		must(signIn("pupil").Join(recent, ""))
		must(keyed.ManageRoom(recent, rooms.Order{Action: "extend", By: 20 * day}))
		gone := []string{practice(keyed), old, "guest-gone", `"name":"#`}
		kept = append(kept, finished.View().ID, watched, recent)

		w.restart()
		signIn("online")
		must(w.guest("fan").Watch(watched))
		w.clock.Advance(20 * day)
		signIn("back").Leave()
		w.clock.Advance(18 * day)
		w.ok(w.jobs.Prune(w.Context(), retain))

		export := w.export()
		for _, text := range kept {
			equal(w, text+" is kept", strings.Contains(export, text), true)
		}
		for _, text := range gone {
			equal(w, text+" is kept", strings.Contains(export, text), false)
		}
		equal(w, "the board", w.namesOn(leaderboard.Key{Rules: mastermind}),
			"guest-back guest-online guest-pupil keyed ")
		w.fails(problem.NotFound, errorOf(w.enter("keyed").Results(old)))
		w.ok(must(store.Open(w.Context(), store.Config{Location: "memory"})).Import(w.Context(),
			strings.NewReader(export), func(int) {}))
	})
}

func TestALargeErasureIsFinishedAfterARestart(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("hoarder")
		w.playRanked(s, 2)
		id := s.playerID()
		w.ok(w.db.Write(func(t *transaction.Tx) error {
			for range 300 {
				t.AddGame(store.Game{ID: codes.GameID(), Player: id, Kind: kinds.Solo, Rules: mild, Secret: "0395",
					Outcome: game.Quit, StartedAt: noon, PlayedAt: noon})
			}
			BeginErasure(t, id) // as if the server had died straight after
			return nil
		}))
		equal(w, "the board", w.namesOn(leaderboard.Key{Rules: mastermind}), "")
		equal(w, "stored", w.enter("hoarder").Identity().Stored, false)
		w.restart()
		poll.Until(w, "the erasure to finish", func() bool { return !strings.Contains(w.export(), fmt.Sprint(id)) })
	})
}
