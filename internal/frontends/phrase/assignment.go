package phrase

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
)

// Due gives a deadline in its own zone. Midnight counts as the end of the day before it.
func Due(deadline time.Time) string { return dueAt(deadline).Format("Mon 2006-01-02 15:04 MST") }

// DueInZone is Due with the zone's name, since an abbreviation can stand for several.
func DueInZone(deadline time.Time) string {
	zone := deadline.Location().String()
	return Due(deadline) + If(zone != "UTC", " ("+zone+")")
}

// DueShort is Due for a narrow place.
func DueShort(deadline time.Time) string { return dueAt(deadline).Format("Jan 2 15:04 MST") }

// DueDay is the day alone of Due.
func DueDay(deadline time.Time) string { return dueAt(deadline).Format("Jan 2") }

func dueAt(deadline time.Time) time.Time {
	if deadline.Day() != deadline.Add(-time.Microsecond).Day() {
		return deadline.Add(-time.Minute)
	}
	return deadline
}

// OwnRank is for a view of a room that lists only its own entrant, and is "" for any other.
func OwnRank(room *rooms.Room) string {
	if room.Entrants == 0 {
		return ""
	}
	return fmt.Sprintf("You are number %d of %d. Only the host sees the others' results.",
		room.Players[0].Rank, room.Entrants)
}

// Exceptions says how an entrant's terms differ from everyone's, or is "".
func Exceptions(w *rooms.Work) string {
	var parts []string
	if w.Attempt > 1 {
		parts = append(parts, fmt.Sprint("attempt ", w.Attempt))
	}
	if !w.OwnDue.IsZero() {
		parts = append(parts, "due "+DueShort(w.OwnDue))
	}
	return strings.Join(parts, ", ")
}

func deadlineChange(change rooms.OrderResult) string {
	whose := If(change.Name != "", " for "+columns.Isolate(change.Name))
	return fmt.Sprintf("Room %s is now due%s on %s.", change.Room, whose, DueInZone(change.Deadline)) +
		If(change.Later > 0, " A later deadline of their own stays for "+Plural(change.Later, "entrant")+".")
}

// Deletion says what a room's deletion takes.
func Deletion(code string, d rooms.Deletion) string {
	return fmt.Sprintf("room %s, with %s and %s", code, Plural(d.Seats, "seat"), Plural(d.Games, "game"))
}

// Statuses counts how the entrants of a room that is played alone are getting
// on: "2 stuck, 5 not started, 11 working, 12 done".
func Statuses(room *rooms.Room, now time.Time) string {
	var parts []string
	counts := room.Statuses(now)
	for _, status := range rooms.Statuses() {
		parts = append(parts, fmt.Sprint(counts[status], " ", status))
	}
	return strings.Join(parts, ", ") + If(room.Class != "", ", of those who joined")
}

// WayBack tells an entrant without a key what to do about a lost sign-in code.
const WayBack = "If you lose the code, ask the host to release your seat, and join with the seat code."

// PupilsAdded sums up a roster. Of the known pupils, some are completed with an id or an email.
func PupilsAdded(added, known, completed int) string {
	text := "Added " + Plural(added, "pupil") + "."
	if known > 0 {
		text += fmt.Sprintf(" The class had %d of the roster already.", known)
	}
	if completed > 0 {
		text += fmt.Sprintf(" Updated the id or email of %d.", completed)
	}
	return text
}
