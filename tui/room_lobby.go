package tui

import (
	"slices"
	"strings"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

func (v *visit) joinLead(r *rooms.Room) string {
	if r.Locked {
		return "The room is locked. Those with a seat come back with:"
	}
	if v.look.Browser {
		return "To join, open:"
	}
	return "To join, run:"
}

func (s *room) lobbyBody(width, height int) []string {
	r := s.view.Room
	lines := append([]string{s.joinLead(r)}, invitation(s.visit, "join "+r.Code, width)...)
	if s.isTall() {
		open := phrase.If(r.Listed && !r.Locked, " Anyone on this server may join.")
		advice := "Add --name and your name to play under it." + open
		switch {
		case s.look.Browser && r.Class != "":
			advice = "Sign in with the code from your teacher."
		case s.look.Browser:
			advice = strings.TrimSpace(open)
		case r.Class != "":
			advice = "Add --as and the sign-in code from your teacher."
		}
		lines = append(lines, "", s.look.Dim.On(advice), "")
	} else {
		lines = slices.Delete(lines, 1, 2)
	}
	if height >= projectorHeight {
		lines = slices.Concat(s.largeInvitation(width), lines)
	}
	rounds := plural(r.Rounds, "round") + " of " + clockText(r.RoundTime)
	lines = append(lines, s.heading(dotted(plural(len(r.Players), "player"), rounds), width))

	const narrowestName = 18
	linesLeft := max(height-len(lines), 1)
	if height >= projectorHeight && !s.look.ASCII && !s.view.Entrant {
		const shortenedName = 44
		for _, widestName := range []int{width, shortenedName} {
			if names := s.largeNames(widestName, width, linesLeft); names != nil {
				return append(lines, names...)
			}
		}
	}
	across := max(min((len(r.Players)-1)/linesLeft+1, width/narrowestName), 1)
	return append(lines, s.lobbyNames(across, width/across, linesLeft)...)
}

type lobbyCell struct {
	look   *look.Look
	width  int
	own    bool
	player playerState
}

var lobbyCells = recent.New[lobbyCell, string](4096)

// lobbyNames runs across and then down, so that an arrival moves no other name.
func (s *room) lobbyNames(across, width, height int) []string {
	players := s.view.Room.Players
	return s.playerColumns(playerTable{len(players), s.view.You, across, false, func(place int) string {
		own := place == s.view.You
		return lobbyCells.Get(lobbyCell{s.look, width, own, stateOf(&players[place])}, func() string {
			if own {
				return columnCell(s.look.Accent.On("▸ "+playerName(players[place])), width)
			}
			return columnCell(s.look.Good.On("• ")+playerName(players[place]), width)
		})
	}}, height)
}

// largeInvitation is the command to join, to be read from the back of a class.
func (s *room) largeInvitation(width int) []string {
	code := s.view.Room.Code
	lines := append(banner(s.look, s.look.Accent, width, int(look.Huge), "join "+code, code), "")
	if s.session.Local() || s.look.Browser {
		return lines
	}
	// A host's name may be typed in capitals, but not the options before it.
	words := strings.Fields(s.invite("join"))
	words = words[:len(words)-1]
	words[len(words)-1] = strings.ToUpper(words[len(words)-1])
	if command := banner(s.look, "", width, int(look.Huge), strings.Join(words, " ")); command != nil {
		return slices.Concat(command, []string{""}, lines)
	}
	return lines
}

// largeNames lets everyone find their name from afar. It is nil if they do not all fit.
func (s *room) largeNames(widestName, width, height int) (lines []string) {
	const gap = "    "
	var row []string
	for _, player := range s.view.Room.Players {
		name := largeName(s.look, s.look.Good, player, widestName)
		card := layout.Fill(append([]string{playerName(player)}, name...), cardHeight)
		widest := min(layout.Widest(card), width)
		for i, line := range card {
			card[i] = layout.Left(line, widest)
		}
		if row != nil && layout.Width(row[0])+len(gap)+widest <= width {
			row = layout.Join(gap, row, card)
			continue
		}
		lines, row = append(lines, row...), card
		if len(lines)+cardHeight > height {
			return nil
		}
	}
	return append(lines, row...)
}
