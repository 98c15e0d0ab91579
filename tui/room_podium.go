package tui

import (
	"strconv"
	"strings"

	"codebreaker/internal/phrase"
	"codebreaker/internal/rooms"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// podium draws the first three of a race that is over, if there is room and
// someone has earned a step.
func podium(l *look.Look, r *rooms.Room, you, width, height int) []string {
	const leastHeight, grandHeight, grandStep, widestStep = 6, 22, 30, 44
	if r.Phase != rooms.Finished || !r.SharedClock || len(r.Players) < 2 || r.Players[0].Solved == 0 || height < leastHeight {
		return nil
	}
	order := []int{1, 0, 2}[:min(len(r.Players), 3)]
	step := podiumStep{look: l, width: min((width+1)/len(order)-1, widestStep), rise: 1, base: 1}
	switch {
	case height >= grandHeight && step.width >= grandStep:
		step.rise, step.base, step.lettering = 2, int(look.Huge)+2, look.Huge
	case height >= leastHeight+3:
		step.width, step.base, step.lettering = min(step.width, grandStep-10), int(look.Tall)+1, look.Tall
	default:
		step.width = min(step.width, grandStep-10)
	}
	columns, tallest := make([][]string, len(order)), 0
	for i, place := range order {
		columns[i] = step.draw(r.Players[place], place == you)
		tallest = max(tallest, len(columns[i]))
	}
	for i, column := range columns {
		columns[i] = append(make([]string, tallest-len(column)), column...)
		for y, line := range columns[i] {
			columns[i][y] = layout.Left(layout.Center(step.width, line)[0], step.width)
		}
	}
	return layout.Center(width, layout.Join(" ", columns...)...)
}

// podiumStep is the measures of a podium's steps.
type podiumStep struct {
	look       *look.Look
	width      int
	base, rise int            // the lines of the lowest step, and what each rank adds
	lettering  look.Lettering // of the rank; 0 is ordinary text
}

// draw puts a player on a step. Equal ranks stand equally high.
func (s podiumStep) draw(player rooms.Player, own bool) (lines []string) {
	l, name, ink := s.look, playerName(player), s.look.Strong
	if own {
		ink = l.Accent
	}
	if s.lettering == look.Huge {
		lines = append(largeName(l, ink, player, s.width), "")
	}
	lines = append(lines,
		ink.On(layout.Clip(phrase.If(own && layout.Width(name)+2 <= s.width, "▸ ")+name, s.width)),
		l.Dim.On(layout.First(s.width,
			dotted(plural(player.Guesses, "guess"), clockText(player.Time)), plural(player.Guesses, "guess"), clockText(player.Time))))

	rank := []string{strconv.Itoa(player.Rank)}
	if s.lettering > 0 {
		rank = l.Letters("", rank[0], s.lettering)
	}
	face := layout.Fill(append(make([]string, min(s.base-len(rank), 1)*int(s.lettering/look.Huge)), rank...), s.base+(3-player.Rank)*s.rise)
	for _, line := range face {
		lines = append(lines, l.Medal(player.Rank).On(layout.Left(layout.Center(s.width, line)[0], s.width)))
	}
	return lines
}

// largeName draws a player's name, or its first word, to be read from afar. It is
// nil for a name with no such letters.
func largeName(l *look.Look, ink look.Ink, player rooms.Player, width int) []string {
	first, _, _ := strings.Cut(player.Name, " ")
	return banner(l, ink, width, int(look.Tall), player.Name, first)
}
