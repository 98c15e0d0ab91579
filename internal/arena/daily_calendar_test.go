package arena

import (
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/tools/problem"
)

func TestAnEarlierDailyIsPracticeOnceItHasClosed(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann := w.enter("ann")
		date, played := ann.Now(), must(ann.Daily(game.Mild))
		w.finish(played, 2)
		for range 2 {
			w.fails(problem.Refused, errorOf(ann.PastDaily(game.Mild, date)))
			w.clock.Advance(day)
		}
		w.fails(problem.Refused, errorOf(ann.PastDaily(game.Mild, date.AddDate(1, 0, 0))))
		w.fails(problem.Refused, errorOf(ann.PastDaily(game.Mild, date.AddDate(-100, 0, 0))))

		practice := must(w.enter("bob").PastDaily(game.Mild, date))
		w.ok(practice.Guess(string(played.View().Secret)))
		equal(w, "the outcome with that day's code", practice.View().Outcome, game.Won)
		equal(w, "ranked", practice.View().Ranked, false)
		equal(w, "bob's dailies", must(w.enter("bob").DailyInfo(game.Mild)).Tally.Games, 0)

		unplayed := func(s *Session) game.Code { return must(s.PastDaily(game.Mild, date.Add(-day))).held.Secret }
		equal(w, "the code of a day that nobody played", unplayed(w.guest("cy")), unplayed(ann))

		calendar := must(w.enter("ann").DailyInfo(game.Mild)).Calendar
		equal(w, "the calendar's first day", calendar[0].Date.Weekday().String(), "Monday")
		entry := calendar[len(calendar)-3]
		equal(w, "the day before yesterday", days.Of(entry.Date), days.Of(date))
		equal(w, "its entry", entry, DailyDay{Date: entry.Date, Outcome: game.Won, Guesses: 3, Practice: true})
		equal(w, "yesterday is practice", calendar[len(calendar)-2].Practice, false)
	})
}

func TestADailyIsComparedWithEveryone(t *testing.T) {
	onEachStore(t, func(w *world) {
		play := func(s *Session, misses int) DailyOthers {
			p := must(s.Daily(game.Mastermind))
			w.finish(p, misses)
			return must(s.DailyOthers(p.View()))
		}
		equal(w, "the first", play(w.enter("ann"), 8), DailyOthers{})
		equal(w, "a bot", play(w.bot("bot"), 1), DailyOthers{})
		equal(w, "a guest who lost", play(w.guest("bob"), 10), DailyOthers{Players: 1, Solved: 1, Average: 9})
		equal(w, "the best", play(w.enter("cy"), 1), DailyOthers{Players: 2, Solved: 1, Average: 9, Beaten: 2})
	})
}
