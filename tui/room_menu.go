package tui

import (
	"slices"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

const emptySeat = "empty seat"

// newRoomMenu lists a room's players, and what the host can do.
func newRoomMenu(s *room) *menu {
	r := s.view.Room
	m := &menu{visit: s.visit, back: s, title: "Room " + r.Code}
	m.intro = func(width int) []string {
		host := phrase.If(r.Host != "", ", hosted by "+r.Host)
		return paragraphs(width, plural(len(r.Players), "player")+host+". @ marks an account's own name.")
	}
	var seats []rooms.SeatState // one for each choice; zero for a choice that is not a seat
	m.shortcuts = func() []choice {
		if at := m.list.selected; at < len(seats) && seats[at].Number > 0 {
			return seatChoices(s, m, seats[at].Number, m.list.current().label)
		}
		return nil
	}
	m.load = func() (choices []choice, err error) {
		r = s.latest()
		if s.view.Host {
			choices = hostChoices(s, m, r)
		}
		attendance, err := classes.AttendanceIn(s.session, r)
		all, byNumber := s.seat.Seats(), map[int]rooms.SeatState{}
		for _, seat := range all {
			byNumber[seat.Number] = seat
		}
		seats = make([]rooms.SeatState, len(choices))
		for _, player := range r.Players {
			if player.Removed { // listed below
				continue
			}
			seat := byNumber[player.Number]
			name := withTwinID(playerName(player), attendance.TwinIDAt(player.Number))
			c := choice{phrase.If(s.view.Host, " "), name, "", "See this player's board.",
				leadsTo(func() *pager { return playerBoard(s, m, player, seat.Number > 0) })}
			switch {
			case seat.Released:
				c.detail, c.about = "released", "Its seat code takes it over. Release it again for a new code."
			case player.Work != nil:
				c.detail = dotted(string(player.Work.Status(s.session.Now())), phrase.Exceptions(player.Work))
				c.about = "See this player's games."
			case seat.Number > 0 && !player.Seated:
				c.detail, c.about = emptySeat,
					"Not connected. If they cannot get back in, release the seat for a code that takes it over."
			}
			choices, seats = append(choices, c), append(seats, seat)
		}
		for _, seat := range all {
			if seat.Removed {
				name := withTwinID(playerName(rooms.Player{Name: seat.Name}), attendance.TwinIDAt(seat.Number))
				choices = append(choices,
					choice{" ", name, "removed", "Readmit this player.",
						s.willManage(m, seatOrder("readmit", seat.Number))})
			}
		}
		return choices, err
	}
	m.onNews = m.load
	return m
}

// playerBoard shows one player's rows. Guesses come blank until they may be seen.
func playerBoard(s *room, back screen, player rooms.Player, managed bool) *pager {
	// Names change, and can pass from one player to another. Seats do not.
	update := func() *rooms.Room {
		r := s.latest()
		if at := slices.IndexFunc(r.Players, func(p rooms.Player) bool { return p.Number == player.Number }); at >= 0 {
			player = r.Players[at]
		}
		return r
	}
	board := &pager{visit: s.visit, back: back, title: dotted(s.view.Room.Rules.Variant.Title(), playerName(player))}
	board.text = func(width int) []string {
		r := update()
		g := newGrid(s.look, r.Rules).Fit(width)
		lines := []string{roundState(s.look, r, player)}
		for i, row := range player.Rows {
			lines = append(lines, "", g.Played(i, row))
		}
		return lines
	}
	if player.Work != nil {
		board = newWorkPager(s.visit, back, s.view.Room.Code, player.Number, playerName(player))
	}
	if managed {
		board.actions = seatChoices(s, board, player.Number, playerName(player))
	}
	return board
}
