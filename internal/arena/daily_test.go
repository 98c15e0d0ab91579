package arena

import (
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

func TestDailyIsOneSecretAndOneTry(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		peek := must(alice.Daily(game.Mild))
		w.ok(peek.Quit())
		equal(w, "secret after a quit with no guess", peek.View().Secret, "")

		spare := must(w.enter("alice").Daily(game.Mild))
		first := must(alice.Daily(game.Mild))
		w.finish(first, 2)
		w.fails(problem.OutOfStep, spare.Guess(string(first.View().Secret)))
		again := must(w.bot("alice").Daily(game.Mild))
		w.fails(problem.Refused, again.Guess("0000"))
		equal(w, "guesses", len(again.View().Rows), 3)

		w.restart()
		for _, s := range []*Session{w.enter("bob"), w.guest("gus"), w.bot("robot")} {
			p := must(s.Daily(game.Mild))
			w.ok(p.Guess(string(first.View().Secret)))
			equal(w, "outcome", p.View().Outcome, game.Won)
		}
		equal(w, "players today", w.enter("bob").Top(first.View().Leaderboard(), 0).Leaderboard.Players, 2)
		equal(w, "the ordinary board", w.namesOn(leaderboard.Key{Rules: mild}), "")

		carol := must(w.enter("carol").Daily(game.Mild))
		w.ok(carol.Guess(miss(first.View().Secret)))
		w.fails(problem.Refused, errorOf(w.bot("carol").Daily(game.Mild)))
	})
}

func TestDailyBoardIsForPlayersWithAKey(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.finish(must(alice.Daily(game.Mild)), 10)
		w.ok(alice.Forget())
		code := must(alice.NewCode())
		w.ok(alice.Unlink("alice"))
		w.finish(must(must(w.try(Visitor{Code: code})).Daily(game.Mild)), 0)
		equal(w, "board", w.namesOn(alice.DailyLeaderboard(game.Mild, false)), "")
	})
}

func TestDailyBelongsToTheDayItBegan(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.clock.Advance(12*time.Hour - time.Minute)
		s := w.enter("alice")
		p, stale := must(s.Daily(game.Mastermind)), must(w.enter("bob").Daily(game.Mastermind))
		equal(w, "wait", must(s.DailyInfo(game.Mastermind)).Next.Sub(s.Now()), time.Minute)
		w.clock.Advance(2 * time.Minute)
		w.finish(p, 1)
		equal(w, "first day", w.namesOn(leaderboard.Key{Rules: mastermind, Day: "2030-03-09"}), "alice ")
		info := must(s.DailyInfo(game.Mastermind))
		equal(w, "the new day", info.Day+string(info.Outcome), "2030-03-10")
		equal(w, "streak", info.Streak, views.Streak{Current: 1, Best: 1})
		equal(w, "the new daily", must(s.Daily(game.Mastermind)).View().Outcome, game.Playing)

		w.clock.Advance(day)
		w.fails(problem.Refused, stale.Guess("1234"))
		w.sweep()
		w.restart()
		equal(w, "boards of past days", len(w.leaderboards.Keys()), 0)
	})
}

func TestStreaks(t *testing.T) {
	onEachStore(t, func(w *world) {
		play := func(misses int) { w.finish(must(w.enter("alice").Daily(game.Mastermind)), misses) }
		check := func(when string, want views.Streak) {
			w.Helper()
			equal(w, when, must(w.enter("alice").DailyInfo(game.Mastermind)).Streak, want)
		}
		for range 3 {
			play(1)
			w.clock.Advance(day)
		}
		w.restart()
		check("before today's game", views.Streak{Current: 3, Best: 3})
		w.clock.Advance(day)
		check("after a day skipped", views.Streak{Current: 0, Best: 3})
		play(0)
		check("after a new win", views.Streak{Current: 1, Best: 3})
		w.clock.Advance(day)
		play(10)
		check("after a loss", views.Streak{Current: 0, Best: 3})
		equal(w, "with the other daily still to play", must(w.enter("bob").Stats("alice")).Streak,
			views.Streak{Current: 1, Best: 3})
	})
}

func TestShareSpoilsNothing(t *testing.T) {
	onEachStore(t, func(w *world) {
		view := views.Game{Rules: mild, Day: "2030-03-09", Outcome: game.Won, Rows: []game.Row{
			{Guess: "5555", Feedback: game.Feedback{SVD: 7, HD: 3}}, {Guess: "5886"},
		}}
		equal(w, "text", w.enter("alice").Share(view, true),
			"Codebreaker Master Mild 2030-03-09 2/10\n#...\n####\nssh -p 2222 -t play.example daily mild")
	})
}
