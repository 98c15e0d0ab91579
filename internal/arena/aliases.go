package arena

import "codebreaker/internal/state/rooms"

// The names by which the front ends still know these values of package rooms.
type (
	RoomOrder         = rooms.Order
	RoomChange        = rooms.OrderResult
	RoomRow           = rooms.Listing
	SeatState         = rooms.SeatState
	Detail            = rooms.Detail
	RaceOptions       = rooms.RaceOptions
	AssignmentOptions = rooms.AssignmentOptions
)

// The names by which the front ends still know these defaults.
const (
	DefaultRival            = rooms.DefaultLevel
	DefaultRoundTime        = rooms.DefaultRoundTime
	DefaultAssignmentRounds = rooms.DefaultAssignmentRounds
	DefaultDueIn            = rooms.DefaultDueIn
)
