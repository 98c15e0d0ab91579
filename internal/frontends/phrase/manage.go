package phrase

import (
	"fmt"
	"time"

	"codebreaker/internal/arena"
)

// roomChanges holds a format for each action, of the room, a name and a deadline.
var roomChanges = map[string]string{
	"lock":    "Room %[1]s is locked: no newcomer gets in, and those with a seat still do.",
	"unlock":  "Room %[1]s is open to newcomers.",
	"remove":  "%[2]s is out of room %[1]s.",
	"readmit": "%[2]s is back in room %[1]s, and can join again.",
	"rename":  "That player is now %[2]s in room %[1]s, and cannot change it.",
	"release": "The seat is free for whoever next runs: join %[1]s --name %[2]s",
	"extend":  "The deadline in room %[1]s is now %[3]s UTC.",
	"end":     "Room %[1]s is closed.",
}

// RoomChange confirms what a room's host has done.
func RoomChange(change arena.RoomChange) string {
	return fmt.Sprintf(roomChanges[change.Action], change.Room, change.Name, change.Deadline.Format(time.DateTime)) +
		If(change.Connected, "\n"+StillConnected)
}

// WhyLock explains [arena.RoomChange.OfferLock].
func WhyLock(change arena.RoomChange) string {
	return change.Name + " has no key, so only a lock keeps them from joining under a new name."
}

// LeftInRooms says what stays when a player is erased.
const LeftInRooms = "Games in rooms stay, without the name, and so does a hosted room that has begun."

// StillConnected explains [arena.RoomChange.Connected].
const StillConnected = "Its owner is still connected: their next move cancels the release."
