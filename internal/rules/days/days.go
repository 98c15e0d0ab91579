// Package days names the days by which dailies are reckoned. They are in UTC,
// and their names sort by date.
package days

import "time"

// Of is the day on which t falls, such as "2030-03-09".
func Of(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Before is the day before t's. Yesterday's daily still has a leaderboard, for
// the sake of games begun before midnight.
func Before(t time.Time) string { return Of(t.Add(-24 * time.Hour)) }
