package arena

import (
	"codebreaker/internal/kinds"
	"codebreaker/internal/rooms"
	"codebreaker/internal/views"
)

// Names that front ends still use for what has moved.
type (
	GameView   = views.Game
	Settings   = views.Settings
	Memo       = views.Memo
	Room       = rooms.Room
	RoomPlayer = rooms.Player
	Phase      = rooms.Phase
	Kind       = kinds.Kind
)

// The phases and kinds.
const (
	Gathering = rooms.Gathering
	Running   = rooms.Running
	Between   = rooms.Between
	Finished  = rooms.Finished
	Expired   = rooms.Expired
	Solo      = kinds.Solo
	Daily     = kinds.Daily
	Race      = kinds.Race
	Challenge = kinds.Challenge
)

// Remember is [views.Remember].
func Remember[T any](m *Memo, key any, draw func() T) T { return views.Remember(m, key, draw) }
