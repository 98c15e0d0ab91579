package tui

import (
	"fmt"
	"slices"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

const (
	// projectorHeight is the lowest body that has space for large letters.
	projectorHeight = 30
	// cardHeight is the height of a name in small letters with the same name in large ones under it.
	cardHeight = 1 + int(look.Tall)
)

// roomTally is what the screens need to know of all of a room's players. It is
// counted once, for everyone who looks.
type roomTally struct{ solved, inRound, longestName int }

func tallyOf(r *rooms.Room) roomTally {
	return views.Remember(&r.Memo, roomTally{}, func() (t roomTally) {
		for _, player := range r.Players {
			t.longestName = max(t.longestName, layout.Width(playerName(player)))
			if player.Removed {
				continue
			}
			if player.InRound {
				t.inRound++
			}
			if player.Outcome == game.Won {
				t.solved++
			}
		}
		return t
	})
}

// projectorHead is the clock, or the code once it is known, and how many have solved it.
func (s *room) projectorHead(width int) []string {
	r, l, tally := s.view.Room, s.look, tallyOf(s.view.Room)
	var left []string
	switch g := newGrid(l, r.Rules); {
	case r.Phase == rooms.Running:
		left = l.Letters(l.Warn, countdownText(r.Deadline.Sub(s.session.Now())), look.Huge)
	case r.SharedSecret && look.Large.Width(r.Rules.Length) <= width/2:
		g.Size = look.Large
		left = append([]string{""}, g.BigCode(r.Secret)...)
	}
	count := fmt.Sprintf("%d/%d", tally.solved, tally.inRound)
	right := layout.Fill(banner(l, l.Good, width-layout.Widest(left)-4, int(look.Huge), count+" SOLVED", count),
		int(look.Huge))
	lines := layout.Fill(left, len(right))
	for i := range lines {
		lines[i] = layout.Spread(lines[i], right[i], width)
	}
	code := phrase.If(r.Secret != "", "The code was "+r.Rules.FormatCode(r.Secret)+".")
	return append(lines, l.Dim.On(layout.Spread(s.invite(s.roomCommand()), code, width)))
}

// largeStandings draws every player in large letters, or is nil if they do not all fit.
func largeStandings(l *look.Look, r *rooms.Room, you, width, height int) []string {
	const narrowestCard, widestCard, gap = 46, 100, 6
	across := (len(r.Players)-1)/max(height/cardHeight, 1) + 1
	cardWidth := min((width+gap)/across-gap, widestCard)
	if height < cardHeight || cardWidth < narrowestCard || l.ASCII {
		return nil
	}
	var columns [][]string
	place := 0
	for players := range slices.Chunk(r.Players, (len(r.Players)-1)/across+1) {
		var column []string
		for _, player := range players {
			column = append(column, playerCard(l, r, player, place == you, cardWidth)...)
			place++
		}
		columns = append(columns, column)
	}
	lines := layout.Center(width, layout.Join(layout.Spaces(gap), columns...)...)
	return append(make([]string, min(height-len(lines), 1)), lines...)
}

// playerCard is a name and its guesses in large letters, under the whole of it in small ones.
func playerCard(l *look.Look, r *rooms.Room, player rooms.Player, own bool, width int) []string {
	ink, guesses, caption := look.Ink(""), strconv.Itoa(len(player.Rows)), playerName(player)
	state := roundState(l, r, player)
	switch {
	case player.Removed:
		ink, guesses = l.Dim, "X"
	case player.Outcome == game.Won:
		ink, guesses = l.Good, "✓"+guesses
	case player.Outcome != game.Playing:
		ink, guesses = l.Dim, "X"
	}
	if r.Phase != rooms.Running && !player.Removed {
		figure := plural(player.Guesses, "guess")
		if r.RanksByAdjusted {
			figure = "skill " + phrase.RankedFigure(r, player)
		}
		guesses = "#" + strconv.Itoa(player.Rank)
		caption = strconv.Itoa(player.Rank) + " " + caption
		state = l.Dim.On(dotted(strconv.Itoa(player.Solved)+" solved", figure, clockText(player.Time)))
	}
	if own {
		caption = "▸ " + caption
	}
	figures := l.Letters(ink, guesses, look.Tall)
	nameWidth := width - layout.Width(figures[0]) - 2
	name := largeName(l, ink, player, nameWidth)
	if name == nil {
		name = []string{"", ink.On(playerName(player)), ""}
	}
	caption = layout.Left(l.Dim.On(caption), max(width-layout.Width(state)-1, 0)) + " " + state
	return append([]string{caption}, layout.Beside(name, nameWidth, "  ", figures)...)
}
