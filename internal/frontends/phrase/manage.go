package phrase

import (
	"fmt"
	"time"

	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
)

// roomChanges holds a format for each action, of the room, a name, a deadline and a seat code.
var roomChanges = map[string]string{
	"lock":    "Room %[1]s is locked: no newcomer gets in, and those with a seat still do.",
	"unlock":  "Room %[1]s is open to newcomers.",
	"remove":  "%[2]s is out of room %[1]s.",
	"readmit": "%[2]s is back in room %[1]s, and can join again.",
	"rename":  "That player is now %[2]s in room %[1]s, and cannot change it.",
	"release": "This takes over the seat of %[2]s, once: join %[1]s --seat %[4]s",
	"extend":  "The deadline in room %[1]s is now %[3]s.",
	"retake":  "%[2]s starts afresh in room %[1]s. Only the new attempt counts, and the earlier games are kept.",
	"end":     "Room %[1]s is closed.",
}

// RoomChange confirms what a room's host has done.
func RoomChange(change rooms.OrderResult) string {
	switch d := change.Deletion; {
	case d != nil && d.Done:
		return "Erased " + Deletion(change.Room, *d) + "."
	case d != nil:
		return "This would erase " + Deletion(change.Room, *d) +
			". Nothing has changed. To go on, add --yes; it cannot be undone."
	case change.Action == "due":
		return deadlineChange(change)
	}
	name, deadline := columns.Isolate(change.Name), change.Deadline.Format(time.DateTime+" MST")
	return fmt.Sprintf(roomChanges[change.Action], change.Room, name, deadline, change.SeatCode) +
		If(change.Connected, "\n"+StillConnected)
}

// WhyLock explains [rooms.OrderResult.OfferLock].
func WhyLock(change rooms.OrderResult) string {
	return columns.Isolate(change.Name) + " has no key, so only a lock keeps them from joining under a new name."
}

// StillConnected explains [rooms.OrderResult.Connected].
const StillConnected = "Its owner is still connected: their next move cancels the release."

// SeatRenamed explains [arena.Seat.FormerName].
func SeatRenamed(former string) string {
	return "This was the seat of " + columns.Isolate(former) + ", and now has your name. " +
		"A key or sign-in code gets one seat, so if that is someone else, one of you needs another."
}
