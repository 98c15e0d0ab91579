package phrase

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/internal/state/rooms"
)

// Due gives a deadline in UTC. Midnight counts as the end of the day before it.
func Due(deadline time.Time) string { return dueAt(deadline).Format("Mon 2006-01-02 15:04 UTC") }

// DueDay is the day alone of Due.
func DueDay(deadline time.Time) string { return dueAt(deadline).Format("Jan 2") }

func dueAt(deadline time.Time) time.Time {
	if deadline.Equal(deadline.Truncate(24 * time.Hour)) {
		deadline = deadline.Add(-time.Minute)
	}
	return deadline.UTC()
}

// Statuses counts how the entrants of a room that is played alone are getting
// on: "2 stuck, 5 not started, 11 working, 12 done".
func Statuses(room *rooms.Room, now time.Time) string {
	var parts []string
	counts := room.Statuses(now)
	for _, status := range rooms.Statuses() {
		parts = append(parts, fmt.Sprint(counts[status], " ", status))
	}
	return strings.Join(parts, ", ")
}

// WayBack tells an entrant without a key what to do about a lost sign-in code.
const WayBack = "If you lose the code, ask the host to release your seat, and join with the seat code."
