package arena

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
)

// firstDaily bounds the codes that practice can add to the store.
const firstDaily = "2000-01-01"

// DailyDay is one day of a player's calendar.
type DailyDay struct {
	Date     time.Time
	Outcome  game.Outcome // "" unless the player has finished that daily
	Guesses  int
	Practice bool // PastDaily opens it
}

// calendarOf reads results that are oldest first.
func calendarOf(results []store.DailyResult, now time.Time, variant game.Variant) (calendar []DailyDay) {
	today := now.UTC().Truncate(day)
	sinceMonday := (int(today.Weekday()) + 6) % 7
	for date := today.AddDate(0, 0, -3*7-sinceMonday); !date.After(today); date = date.Add(day) {
		name := days.Of(date)
		entry := DailyDay{Date: date, Practice: name < days.Before(now)}
		for ; len(results) > 0 && results[0].Day <= name; results = results[1:] {
			if r := results[0]; r.Day == name && r.Rules.Variant == variant {
				entry.Outcome, entry.Guesses = r.Outcome, r.Turns
			}
		}
		calendar = append(calendar, entry)
	}
	return calendar
}

// PastDaily opens a practice game on the code of a daily that nobody can still be playing. A day
// that nobody played gets its code now, and keeps it for whoever asks next.
func (s *Session) PastDaily(variant game.Variant, date time.Time) (*Play, error) {
	g := s.newGame(game.Default(variant), "")
	if err := checkRules(g.Rules); err != nil {
		return nil, err
	}
	name := days.Of(date)
	err := s.write(func(t *transaction.Tx) error {
		switch {
		case name < firstDaily:
			return refused("the dailies go back only to %s", firstDaily)
		case name >= days.Before(t.Now()):
			return refused("the daily of %s opens for practice on %s (UTC), once nobody can still be playing it; "+
				"daily alone plays today's", name, days.Of(date.Add(2*day)))
		}
		g.Secret = t.DailySecret(name, g.Rules, codes.Secret(g.Rules))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.newPlay(g, false), nil
}

// DailyOthers is how everyone else has done at a daily so far, guests too.
type DailyOthers struct {
	Players, Solved int
	Average         float64 // guesses, of those who solved it
	Beaten          int     // those whom the player is ahead of, with the luck taken out
}

// DailyOthers compares the player's finished daily with everyone else's. Bots are compared with bots.
func (s *Session) DailyOthers(view views.Game) (others DailyOthers, err error) {
	err = s.read(func(tx *store.Tx, player int64) error {
		own, played := tx.DailyGame(player, view.Day, view.Rules)
		if !played || !views.MaySeeSecret(own, views.Round{}) || own.Voided {
			return nil
		}
		counts := tx.DailyCounts(own.Day, own.Rules, own.Bot, own.Adjusted())
		others = DailyOthers{Players: counts.Games - 1, Solved: counts.Wins}
		if own.Outcome == game.Won {
			others.Solved--
			others.Beaten = counts.Games - counts.Wins + counts.WinsBehind
			counts.WinTurns -= len(own.Guesses)
		}
		others.Average = float64(counts.WinTurns) / float64(max(others.Solved, 1))
		return nil
	})
	return others, err
}
