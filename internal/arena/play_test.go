package arena

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

var ranked = leaderboard.Key{Rules: mastermind}

func TestLookingStoresNothing(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("alice")
		must(s.Lobby())
		must(s.Daily(game.Mild))
		p := w.begin(s, 0)
		w.fails(problem.Invalid, p.Guess("12"))
		w.ok(p.Quit())
		equal(w, "secret after quitting", p.View().Secret, p.held.Secret)
		w.ok(s.SaveSettings(views.Settings{}))
		w.fails(problem.NotFound, errorOf(w.enter("bob").Stats("alice")))
		equal(w, "identity", s.Identity(), Identity{Name: "alice", Key: "SHA256:alice"})
	})
}

func TestOnlyRandomGamesAreRankedAndOnlyTheOthersAssisted(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("alice")
		for _, start := range []Start{{Rules: mastermind, Practice: true}, {Rules: mastermind, Secret: "1234"}} {
			p := must(s.Start(start))
			equal(w, "codes left", must(Features.Remaining(w.Context(), p.session, p.View())),
				solver.Count{Codes: 1296, Exact: true})
			w.finish(p, 1)
		}
		equal(w, "board", w.namesOn(ranked), "")

		p := w.begin(s, 1)
		w.fails(problem.Refused, errorOf(Features.Hint(w.Context(), p.session, p.View())))
		w.fails(problem.Refused, errorOf(Features.Remaining(w.Context(), p.session, p.View())))
		_, coached := Features.Coach(p.View(), p.View().Rows[0].Guess)
		equal(w, "coached", coached, false)
		equal(w, "secret in play", p.View().Secret, "")
		equal(w, "secret at home", must(s.Lobby()).Unfinished.Secret, "")
		w.fails(problem.Refused, errorOf(s.Review(w.Context(), p.View().ID)))

		w.finish(p, 8)
		equal(w, "outcome of a right last guess", p.View().Outcome, game.Won)
		equal(w, "steps", len(must(s.Review(w.Context(), p.View().ID)).Steps), 10)
		w.fails(problem.NotFound, errorOf(w.enter("bob").Review(w.Context(), p.View().ID)))
		equal(w, "wins on the board", s.Top(ranked, 1).Own.Wins, 1)
		stats := must(s.Stats("")).Tally
		equal(w, "stats", fmt.Sprint(stats.Games, stats.Wins, stats.Histogram), "3 3 [0 2 0 0 0 0 0 0 0 1]")
	})
}

func TestAverageIsTheMeanOfTheLastTwentyGames(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.enter("alice")
		w.playRanked(s, 11)
		w.ok(w.begin(s, 1).Quit())
		equal(w, "a loss and a quit", s.Top(ranked, 0).Own.Average, 11)
		w.playRanked(s, slices.Repeat([]int{1}, 19)...)
		want := leaderboard.Row{Rank: 1, Player: s.playerID(), Name: "alice", Average: 1.5, Games: 21, Wins: 19}
		want.Skill = s.Top(ranked, 0).Own.Skill
		equal(w, "games in the skill", want.Skill.Games, 21)
		equal(w, "row", s.Top(ranked, 0).Own, want)
		w.restart()
		equal(w, "row after a restart", w.enter("alice").Top(ranked, 0).Own, want)
	})
}

func TestBoardOrder(t *testing.T) {
	onEachStore(t, func(w *world) {
		ten := slices.Repeat([]int{1}, 10)
		w.playRanked(w.guest("gus"), ten...)
		w.playRanked(w.enter("new"), 1)
		w.playRanked(w.enter("worse"), append(ten, 2)...)
		w.playRanked(w.enter("first"), ten...)
		w.playRanked(w.enter("second"), ten...)
		w.playRanked(w.enter("keen"), append(ten, 1)...)
		w.playRanked(w.bot("robot"), 1)
		equal(w, "people", w.namesOn(ranked), "keen first second worse guest-gus new ")
		equal(w, "bots", w.namesOn(leaderboard.Key{Rules: mastermind, Bots: true}), "robot ")
	})
}

func TestLeavingDodgesNoLoss(t *testing.T) {
	onEachStore(t, func(w *world) {
		id := w.begin(w.enter("alice"), 9).View().ID
		w.restart()
		equal(w, "rows with --json", len(w.begin(w.bot("alice"), 0).View().Rows), 0)
		w.fails(problem.NotFound, errorOf(w.bot("alice").ResumeGame("")))

		s := w.enter("alice")
		view := w.begin(s, 0).View()
		equal(w, "resumed", fmt.Sprint(view.ID, view.Resumed, view.GuessesLeft), fmt.Sprint(id, true, 1))
		view = must(s.Start(Start{Rules: mastermind, New: true})).View()
		equal(w, "guesses after --new", view.GuessesLeft, 10)
		equal(w, "the given-up game", s.Top(ranked, 0).Own.Average, 11)
		equal(w, "history", must(s.History(5))[0].Outcome, game.Quit)
	})
}

func TestNewerConnectionTakesOver(t *testing.T) {
	onEachStore(t, func(w *world) {
		older := w.enter("alice")
		old := w.begin(older, 2)
		taken := must(w.enter("alice").ResumeGame(""))
		w.await(older, "the takeover", func() bool { return old.Err() != nil })
		w.fails(problem.TakenOver, old.Guess("1234"))
		old.lost = nil // as on a node that has not heard yet
		w.fails(problem.TakenOver, old.Quit())
		equal(w, "secret for the older connection", old.View().Secret, "")
		w.finish(taken, 0)
		equal(w, "score", older.Top(ranked, 0).Own.Average, 3)
	})
}

func TestBoardsOpenedTogetherBecomeOneGame(t *testing.T) {
	onEachStore(t, func(w *world) {
		var plays []*Play
		for range 8 {
			plays = append(plays, w.begin(w.enter("alice"), 0))
		}
		results := make([]error, len(plays))
		var wg sync.WaitGroup
		for i, p := range plays {
			wg.Go(func() { results[i] = p.Guess(miss(p.held.Secret)) })
		}
		wg.Wait()
		counted := map[problem.Code]int{}
		for i, p := range plays {
			counted[problem.CodeOf(results[i])]++
			equal(w, "game", p.View().ID, plays[0].View().ID)
			equal(w, "rows", len(p.View().Rows), 1)
		}
		equal(w, "results", fmt.Sprint(counted), "map[:1 out_of_step:7]")
	})
}

func TestCommitWhoseAnswerWasLostCountsOnce(t *testing.T) {
	onEachStore(t, func(w *world) {
		s := w.guest("gus")
		p := must(s.Start(Start{Rules: mastermind, Secret: "1234"}))
		unheard := func(guess string) {
			held, who := p.held, s.currentAccount()
			w.ok(p.Guess(guess))
			p.show(held)
			p.writeFailed = true
			s.updateAccount(func(a *account) { a.player = who.player })
		}
		unheard("1111")
		w.ok(p.Guess("1111"))
		unheard("2222")
		w.fails(problem.OutOfStep, p.Guess("3333"))
		unheard("1234")
		w.fails(problem.OutOfStep, p.Quit())
		equal(w, "game", fmt.Sprint(p.View().Outcome, p.View().GuessesLeft), "won7")
		equal(w, "games", must(must(w.try(Visitor{Code: s.GuestCode()})).Stats("")).Tally.Games, 1)
	})
}

func TestFollowersShareOneBoardAndHearOnlyOfTheirOwn(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice, bob, other, player := w.enter("alice"), w.enter("bob"), w.enter("carol"), w.enter("dave")
		alice.Follow(ranked, 5, nil)
		bob.Follow(ranked, 5, nil)
		before := other.Follow(leaderboard.Key{Rules: mild}, 5, nil)
		w.playRanked(player, 3)
		w.await(alice, "the result", func() bool { return alice.Live().Leaderboard.Players == 1 })
		equal(w, "shared board", bob.Live().Leaderboard, alice.Live().Leaderboard)
		equal(w, "another board's follower", other.Live(), before)

		player.Leave()
		w.await(alice, "the departure", func() bool { return alice.Live().Crowd.Online == 3 })
		equal(w, "names", fmt.Sprint(alice.Live().Crowd.Names), "[carol bob alice]")
	})
}

func TestAnOpenScreenLearnsThatItsKeyHasPlayed(t *testing.T) {
	onEachStore(t, func(w *world) {
		looking := w.enter("alice")
		looking.Follow(ranked, 0, nil)
		w.playRanked(w.enter("alice"), 3)
		w.await(looking, "the own row", func() bool { return looking.Live().Own.Average == 3 })
	})
}
