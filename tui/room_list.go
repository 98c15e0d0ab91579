package tui

import (
	"cmp"
	"slices"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
)

var phaseWords = map[rooms.Phase]string{
	rooms.Gathering: "waiting", rooms.Running: "on now",
	rooms.Between: "on now", rooms.Finished: "over", rooms.Expired: "closed",
}

// newRoomList is the screen of the rooms command.
func newRoomList(v *visit, back screen, limit int) *menu {
	m := &menu{
		visit: v, back: back, title: "Rooms",
		empty: "No room is open, and you have been in none.",
	}
	listRooms(m, limit)
	return m
}

// listRooms adds to a menu the players who wait for a duel, the open rooms, and the player's own
// rooms. Waiting players change often, so the store is read again only when the open races change.
func listRooms(m *menu, limit int, first ...choice) {
	var seenRaces []pairing.Offer
	var rows []rooms.Listing
	list := func(read bool) ([]choice, error) {
		m.followCrowd()
		choices := slices.Clone(first)
		var races []pairing.Offer
		for _, offer := range m.session.Waiting() {
			if offer.Room != "" {
				races = append(races, offer)
			} else {
				choices = append(choices, offerChoice(m.visit, m, " ", offer))
			}
		}
		if read || !slices.Equal(races, seenRaces) {
			var err error
			rows, err = m.session.Rooms(limit)
			m.showArenaError(err)
			seenRaces = races
		}
		for _, row := range rows {
			choices = append(choices, roomChoice(m.visit, m, row))
		}
		return choices, nil
	}
	m.load = func() ([]choice, error) { return list(true) }
	m.onNews = func() ([]choice, error) { return list(false) }
}

func roomChoice(v *visit, back screen, row rooms.Listing) choice {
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
	if !row.Due.IsZero() && !row.Ended() {
		detail = dotted("due "+phrase.DueDay(row.Due), plural(row.Players, "player"))
	}
	title := columns.Isolate(row.Title)
	// The due date is first, as a long title leaves it no space in a narrow list.
	about := dotted(phrase.If(!row.Due.IsZero(), "Due "+phrase.Due(row.Due)), title, row.Rules.Variant.Title(),
		rulesText(row.Rules), phrase.If(row.Host != "", "by "+row.Host), row.CreatedAt.Format("Jan 2 15:04 UTC"))
	return choice{" ", row.Code + " " + cmp.Or(title, string(row.Kind)), detail, does + " " + about, enter}
}
