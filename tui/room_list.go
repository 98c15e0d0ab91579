package tui

import (
	"slices"

	"codebreaker/internal/arena"
	"codebreaker/internal/phrase"
	"codebreaker/internal/rooms"
)

const roomsInMenu = 30

var phaseWords = map[rooms.Phase]string{
	rooms.Gathering: "waiting", rooms.Running: "on now", rooms.Between: "on now", rooms.Finished: "over", rooms.Expired: "closed",
}

// newRoomList is the screen of the rooms command.
func newRoomList(v *visit, back screen, limit int) *menu {
	m := &menu{visit: v, back: back, title: "Rooms", empty: "No room is open, and you have been in none. Esc goes to the home screen."}
	m.load = func() ([]choice, error) { return listedRooms(v, m, limit) }
	return m
}

// listedRooms are those who wait for a duel, the open rooms, and the player's own.
func listedRooms(v *visit, back screen, limit int) (choices []choice, err error) {
	for _, offer := range slices.DeleteFunc(v.session.Waiting(), func(o arena.Offer) bool { return o.Room != "" }) {
		choices = append(choices, offerChoice(v, back, " ", offer))
	}
	list, err := v.session.Rooms(limit)
	for _, row := range list {
		choices = append(choices, roomChoice(v, back, row))
	}
	return choices, err
}

func roomChoice(v *visit, back screen, row arena.RoomRow) choice {
	does, enter := "Go back to it.", func() (screen, error) { return joinRoom(v, back, row.Code, "") }
	state := phaseWords[row.Phase]
	switch {
	case !row.Mine:
		does, state = "Join it.", "open"
	case row.Phase == rooms.Expired:
		does = "It closed before it began."
	case row.Ended():
		does = "See how it went."
	}
	detail := dotted(state, plural(row.Players, "player"))
	if row.Opponent != "" {
		detail = dotted(phrase.If(!row.Ended(), state), playerName(rooms.Player{Name: row.Opponent}))
	}
	about := dotted(row.Rules.Variant.Title(), rulesText(row.Rules), phrase.If(row.Host != "", "by "+row.Host), row.CreatedAt.Format("Jan 2 15:04 UTC"))
	return choice{" ", row.Code + " " + string(row.Kind), detail, does + " " + about, enter}
}
