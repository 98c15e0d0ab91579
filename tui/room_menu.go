package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/phrase"
	"codebreaker/internal/rooms"
)

// newRoomMenu lists a room's players, and what the host can do.
func newRoomMenu(s *room) *menu {
	r := s.view.Room
	m := &menu{visit: s.visit, back: s, title: "Room " + r.Code, live: true}
	m.intro = func(width int) []string {
		return paragraphs(width, plural(len(r.Players), "player")+phrase.If(r.Host != "", ", hosted by "+r.Host)+". @ marks an account's own name.")
	}
	m.load = func() (choices []choice, err error) {
		r = s.latest()
		if s.view.Host {
			choices = hostChoices(s, m)
		}
		about := "See this player's board" + phrase.If(s.view.Host, ", or remove the player") + "."
		for _, player := range r.Players {
			choices = append(choices, choice{phrase.If(s.view.Host, " "), playerName(player), "", about,
				leadsTo(func() *pager { return playerBoard(s, m, player) })})
		}
		return choices, nil
	}
	return m
}

func hostChoices(s *room, m *menu) []choice {
	choices := []choice{{"e", "End the room", "", "Close it now, with the standings as they are.", leadsTo(func() *pager {
		return confirm(s.visit, m, m.title, "End this room for everyone?", func() (tea.Model, error) { return s, s.seat.End() })
	})}}
	if code := s.session.GuestCode(); code != "" {
		choices = append(choices, choice{"c", "Show my sign-in code", "", "Your way back as the host. Keep it off the projector.",
			leadsTo(func() *pager { return showSignInCode(s.visit, m, code) })})
	}
	return choices
}

// playerBoard shows one player's rows. Guesses come blank until they may be seen.
func playerBoard(s *room, back tea.Model, player rooms.Player) *pager {
	// Names change, and can pass from one player to another. Seats do not.
	update := func() *rooms.Room {
		r := s.latest()
		if at := slices.IndexFunc(r.Players, func(p rooms.Player) bool { return p.Number == player.Number }); at >= 0 {
			player = r.Players[at]
		}
		return r
	}
	screen := &pager{visit: s.visit, back: back, title: dotted(s.view.Room.Rules.Variant.Title(), playerName(player))}
	screen.text = func(width int) []string {
		r := update()
		g := newGrid(s.look, r.Rules).Fit(width)
		lines := []string{roundState(s.look, r, player)}
		for i, row := range player.Rows {
			lines = append(lines, "", g.Played(i, row))
		}
		return lines
	}
	if s.view.Host && player.Name != "" {
		screen.extras = []choice{{key: "x", label: "remove", open: leadsTo(func() *pager {
			return confirm(s.visit, screen, screen.title, "Remove "+playerName(player)+" from the room for good?", func() (tea.Model, error) {
				update()
				return s, s.seat.Remove(player.Name)
			})
		})}}
	}
	return screen
}
