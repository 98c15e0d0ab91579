package arena

import (
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

func TestUnfinishedGamesAreListedUpToABound(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("alice")
		var ids []string
		for range MostUnfinished + 1 {
			p := must(s.Start(Start{Rules: mastermind, Secret: "1234"}))
			w.ok(p.Guess("1111"))
			ids = append(ids, p.View().ID)
			w.clock.Advance(time.Millisecond)
		}
		listed := must(s.UnfinishedGames())
		equal(w, "listed", len(listed), MostUnfinished)
		equal(w, "counted", must(s.Lobby()).UnfinishedCount, MostUnfinished)
		equal(w, "the first listed", listed[0].ID, ids[MostUnfinished])
		equal(w, "its secret", listed[0].Secret, "")
		equal(w, "a bot's", len(must(w.bot("alice").UnfinishedGames())), 0)
		equal(w, "the one resumed", must(s.ResumeGame(ids[0])).View().ID, ids[0])
	})
}

func TestPlayingOnFromARankedGameIsPractice(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("alice")
		original := w.begin(s, 3)
		w.fails(problem.Refused, errorOf(Features.List(w.Context(), original.session, original.View())))
		w.fails(problem.Refused, errorOf(Features.Par(w.Context(), s, original.View())))
		w.fails(problem.Refused, errorOf(s.PlayOn(original.View().ID, 1)))
		w.ok(original.Quit())
		past, standing := original.View(), w.namesOn(ranked)

		must(s.PlayOn(past.ID, 3)).Close()
		p := must(s.ResumeGame(""))
		equal(w, "rows kept", len(p.View().Rows), 2)
		equal(w, "assisted", p.View().Assisted, true)
		w.ok(p.Guess(string(past.Secret)))
		equal(w, "outcome", p.View().Outcome, game.Won)
		equal(w, "the board", w.namesOn(ranked), standing)
		equal(w, "ranked wins", s.Top(ranked, 1).Own.Wins, 0)
	})
}
