package views

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
)

// Tally sums up finished games.
type Tally struct {
	Games     int
	Wins      int
	Average   float64 // guesses; a loss or a quit counts as the limit plus one
	Histogram []int   // Histogram[i] games were won in i+1 guesses; it ends at the longest win
}

// TallyOf sums up the games of one variant, or of any if it is "". It leaves out voided games.
func TallyOf(counts []store.ResultCount, variant game.Variant) (t Tally) {
	total := 0
	for _, c := range counts {
		if c.Voided || variant != "" && c.Rules.Variant != variant {
			continue
		}
		t.Games += c.Games
		total += c.Games * leaderboard.Score(c.Rules, c.Outcome, c.Turns)
		if c.Outcome == game.Won {
			t.Wins += c.Games
			t.Histogram = append(t.Histogram, make([]int, max(0, c.Turns-len(t.Histogram)))...)
			t.Histogram[c.Turns-1] += c.Games
		}
	}
	t.Average = float64(total) / float64(max(t.Games, 1))
	return t
}

// Streak counts days in a row with a daily won.
type Streak struct{ Current, Best int }

// StreakOf reads results, oldest first, of one variant or of any if it is "".
// A streak lasts through today until today's daily is lost.
func StreakOf(results []store.DailyResult, now time.Time, variant game.Variant) (s Streak) {
	var lastWon string
	lostToday := 0
	for _, result := range results {
		switch {
		case variant != "" && result.Rules.Variant != variant, result.Day == lastWon:
		case result.Outcome == game.Won:
			if date, _ := time.Parse(time.DateOnly, result.Day); lastWon != days.Before(date) {
				s.Current = 0
			}
			s.Current++
			s.Best, lastWon = max(s.Best, s.Current), result.Day
		case result.Day == days.Of(now):
			lostToday++
		}
	}
	noChanceLeft := lostToday == len(game.Variants()) || lostToday > 0 && variant != ""
	if lastWon < days.Before(now) || lastWon < days.Of(now) && noChanceLeft {
		s.Current = 0
	}
	return s
}
