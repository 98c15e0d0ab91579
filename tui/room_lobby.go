package tui

import (
	"slices"

	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

func (s *room) lobbyBody(width, height int) []string {
	r := s.view.Room
	lines := append([]string{"To join, run:"}, invitation(s.visit, r.Code, width)...)
	if s.roomy() {
		lines = append(lines, "", s.look.Dim.On("Add --name and your name to play under it."), "")
	} else {
		lines = slices.Delete(lines, 1, 2)
	}
	if height >= projectorHeight {
		lines = slices.Concat(s.largeInvitation(width), lines)
	}
	rounds := plural(r.Rounds, "round") + " of " + clockText(r.RoundTime)
	lines = append(lines, s.heading(dotted(plural(len(r.Players), "player"), rounds), width))

	const narrowestName = 18
	room := max(height-len(lines), 1)
	across := max(min((len(r.Players)-1)/room+1, width/narrowestName), 1)
	return append(lines, s.playerColumns(across, width/across, room, func(place int) string {
		if place == s.view.You {
			return s.look.Accent.On("▸ " + playerName(r.Players[place]))
		}
		return s.look.Good.On("• ") + playerName(r.Players[place])
	})...)
}

// largeInvitation is the room's code, to be read from the back of a class.
func (s *room) largeInvitation(width int) []string {
	code := s.view.Room.Code
	return append(banner(s.look, s.look.Accent, width, int(look.Huge), "join "+code, code), "")
}

// playerColumns lays the players out down so many columns, each so wide, and
// draws only those that are in view.
func (s *room) playerColumns(across, width, height int, draw func(place int) string) []string {
	players, focus := len(s.view.Room.Players), -1
	rows := (players + across - 1) / across
	if s.scrollToOwn && s.view.You >= 0 {
		focus = s.view.You % rows
	}
	return s.scroll.Lazy(s.look, rows, focus, height, func(row int) (line string) {
		for place := row; place < players; place += rows {
			line = layout.Left(line, place/rows*width) + layout.Clip(draw(place), width-1)
		}
		return line
	})
}
