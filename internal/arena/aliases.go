package arena

import "codebreaker/internal/state/rooms"

// The names by which the front ends still know these values of package rooms.
type (
	RoomChange  = rooms.OrderResult
	RaceOptions = rooms.RaceOptions
)
