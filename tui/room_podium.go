package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// hasPodium reports whether a race is over, and its winner has solved a round.
func hasPodium(r *rooms.Room) bool {
	return r.Phase == rooms.Finished && r.SharedClock && len(r.Players) > 1 && r.Players[0].Solved > 0 &&
		!r.Players[0].Removed
}

// podium draws the first three, if the room has a podium and it fits.
func podium(l *look.Look, r *rooms.Room, you, width, height int) []string {
	const leastHeight, largeHeight, largeStep, widestStep = 6, 22, 30, 44
	if !hasPodium(r) || height < leastHeight {
		return nil
	}
	// If several players tie for a step, none of them is shown above the rest.
	order := slices.DeleteFunc([]int{1, 0, 2}, func(place int) bool {
		return place >= len(r.Players) || r.Players[place].Removed ||
			place > 0 && len(r.Players) > 3 && r.Players[place].Rank == r.Players[3].Rank
	})
	step := podiumStep{look: l, width: min((width+1)/len(order)-1, widestStep), rise: 1, base: 1}
	switch {
	case height >= largeHeight && step.width >= largeStep:
		step.rise, step.base, step.lettering = 2, int(look.Huge)+2, look.Huge
	case height >= leastHeight+3 && len(r.Players) <= height:
		step.width, step.base, step.lettering = min(step.width, largeStep-10), int(look.Tall)+1, look.Tall
	default:
		step.width = min(step.width, largeStep-10)
	}
	columns, tallest := make([][]string, len(order)), 0
	for i, place := range order {
		columns[i] = step.draw(r, r.Players[place], place == you)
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

// podiumStep holds the sizes of a podium's steps.
type podiumStep struct {
	look       *look.Look
	width      int
	base, rise int            // the lines of the lowest step, and what each rank adds
	lettering  look.Lettering // of the rank; 0 is ordinary text
}

// draw puts a player on a step. Equal ranks stand equally high.
func (s podiumStep) draw(r *rooms.Room, player rooms.Player, own bool) (lines []string) {
	l, name, ink := s.look, playerName(player), s.look.Strong
	if own {
		ink = l.Accent
	}
	if s.lettering == look.Huge {
		lines = largeName(l, ink, player, s.width)
	}
	lines = append(lines,
		ink.On(layout.Clip(phrase.If(own && layout.Width(name)+2 <= s.width, "▸ ")+name, s.width)),
		l.Dim.On(layout.First(s.width, podiumResult(r, player)...)))

	face := []string{strconv.Itoa(player.Rank)}
	if s.lettering > 0 {
		face = append([]string{""}, l.Letters("", face[0], s.lettering)...)
	}
	for _, line := range layout.Fill(face, s.base+(3-player.Rank)*s.rise) {
		lines = append(lines, l.Medal(player.Rank).On(layout.Left(layout.Center(s.width, line)[0], s.width)))
	}
	return lines
}

// podiumResult returns ways to word a player's result, the longest first. If the player missed a
// round, the totals include a penalty and must not be called guesses.
func podiumResult(r *rooms.Room, player rooms.Player) []string {
	guesses, rounds := plural(player.Guesses, "guess"), r.CountedRounds()
	if r.RanksByAdjusted {
		figure := phrase.RankedFigure(r, player)
		return []string{dotted("skill "+figure, clockText(player.Time)), "skill " + figure, figure}
	}
	switch player.Solved {
	case rounds:
		return []string{dotted(guesses, clockText(player.Time)), guesses, "in " + strconv.Itoa(player.Guesses)}
	case 0:
		return []string{"not solved", "unsolved", "-"}
	}
	solved := fmt.Sprintf("%d of %d solved", player.Solved, rounds)
	return []string{
		dotted(solved, fmt.Sprintf("%d with the penalty", player.Guesses)),
		solved, fmt.Sprintf("%d/%d", player.Solved, rounds),
	}
}

// largeName draws as much of a player's name as fits, to be read from afar. It is
// nil for a name with no such letters.
func largeName(l *look.Look, ink look.Ink, player rooms.Player, width int) []string {
	name := strings.ToUpper(player.Name)
	first, _, _ := strings.Cut(name, " ")
	if first == "" {
		return nil
	}
	wordings := []string{name, first}
	const shortest = 4
	for letters := []rune(first); len(letters) > shortest; {
		letters = letters[:len(letters)-1]
		wordings = append(wordings, string(letters)+".")
	}
	return banner(l, ink, width, int(look.Tall), wordings...)
}
