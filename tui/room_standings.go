package tui

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// standingsBody is the whole room at a glance: the view of a projector, of a
// spectator, and of a player who asks.
func (s *room) standingsBody(width, height int) []string {
	r := s.view.Room
	lines := s.standingsHead(width)
	if len(r.Players) == 0 {
		return append(lines, s.look.Dim.On("Nobody has played yet."))
	}
	const fewestRows, aboveRows = 5, 2 // under a podium; a gap and the heading
	steps := podium(s.look, r, s.view.You, width, (height-len(lines))*3/5)
	if steps != nil && height-len(lines)-len(steps)-aboveRows >= min(len(r.Players), fewestRows) {
		lines = slices.Concat(lines, steps, []string{""})
	} else if height >= projectorHeight && r.SharedClock {
		lines = s.projectorHead(width)
		if cards := largeStandings(s.look, r, s.view.You, width, height-len(lines)); cards != nil {
			return append(lines, cards...)
		}
		lines = append(lines, "")
	}
	return s.appendStandings(lines, width, max(height-len(lines)-1, 1))
}

// roomCommand is what those who see the standings may want to run.
func (s *room) roomCommand() string {
	switch r := s.view.Room; {
	case r.Phase == rooms.Finished:
		return "results " + r.Code + " --csv"
	case r.Paired:
		return "watch " + r.Code
	default:
		return "join " + r.Code
	}
}

func (s *room) standingsHead(width int) []string {
	r := s.view.Room
	code := s.look.Dim.On("code ") + newGrid(s.look, r.Rules).FitPegs(width-grid.NumberWidth).Code(s.view.Secret())
	code = phrase.If(r.SharedSecret || s.view.Game != nil, code)
	line, link := s.invite(s.roomCommand()), phrase.If(!s.look.Browser, s.otherDoor(s.roomCommand()))
	switch both := layout.Spread(code, s.look.Dim.On(line), width); {
	case !s.isTall():
		return []string{both}
	case both == code:
		return []string{code, s.look.Dim.On(layout.First(width, dotted(line, link), line))}
	case link != "":
		return []string{both, layout.Right(s.look.Dim.On(link), width)}
	default:
		return []string{both, ""}
	}
}

const (
	totalsWidth = len(" Solved Guesses  Time")
	stateWidth  = len("  #10 SVD +10  HD 4")
)

// standingsCell is all that a player's drawing in the table depends on.
type standingsCell struct {
	look                                        *look.Look
	rules                                       game.Rules
	columnWidth, nameWidth                      int
	showTotals, showRound, unranked, own, tight bool
	bySkill                                     bool
	player                                      playerState
}

var standingsCells = recent.New[standingsCell, string](16384)

// appendStandings adds a heading and, in so many lines, the players.
func (s *room) appendStandings(lines []string, tableWidth, height int) []string {
	r, l, you := s.view.Room, s.look, s.view.You
	across, columnWidth := columnsFor(len(r.Players), tableWidth, height)
	width, longest := columnWidth-columnGap, max(len("Name"), tallyOf(r).longestName)
	// A narrow column has space for the round while it is on, then for the totals.
	running := r.Phase == rooms.Running && r.SharedClock
	unranked := running && r.Round == 1 // there are no totals yet
	both := !unranked && width >= len("999 ")+min(longest, 16)+totalsWidth+stateWidth
	showTotals, showRound := both || !running, both || running
	nameWidth := width - len("999 ")
	if showTotals {
		nameWidth -= totalsWidth
	}
	if showRound {
		nameWidth -= stateWidth
	}
	// In a narrow window, whole names come before the time and the feedback.
	tight := across == 1 && !both && nameWidth < longest
	totalsHeading, tightHeading, gap := " Solved Guesses  Time", " Won Tries", "  "
	if r.RanksByAdjusted {
		totalsHeading, tightHeading = " Solved   Skill  Time", " Won Skill"
	}
	if tight {
		totalsHeading, gap = tightHeading, " "
		nameWidth = min(width-len("999 ")-len(totalsHeading), longest)
	}
	nameWidth = min(nameWidth, longest+1)
	cell := func(ink look.Ink, rank, name, totals string, round func(width int) string) string {
		text := fmt.Sprintf("%3s ", rank) + layout.Left(name, nameWidth)
		if showTotals {
			text += totals
		}
		text = ink.On(text)
		if showRound {
			text += gap + round(width-layout.Width(text)-len(gap))
		}
		return layout.Clip(text, width)
	}

	drawPlayer := func(i int) string {
		player := r.Players[i]
		ink, rank := look.Ink(""), fmt.Sprint(player.Rank)
		if unranked && player.Solved == 0 {
			rank = ""
		}
		switch {
		case player.Removed:
			ink, rank = l.Dim, "out"
		case i == you:
			ink, rank = l.Accent, "▸"+rank
		case player.Rank == 1 && player.Solved > 0:
			ink = l.Strong
		}
		totals := fmt.Sprintf("%7d%8s%6s", player.Solved, phrase.RankedFigure(r, player), clockText(player.Time))
		if tight {
			totals = fmt.Sprintf("%4d%6s", player.Solved, phrase.RankedFigure(r, player))
		}
		return cell(ink, rank, playerName(player), totals,
			func(width int) string { return roundHistory(l, r, player, width) })
	}
	draw := func(i int) string {
		key := standingsCell{
			l, r.Rules, columnWidth, nameWidth, showTotals, showRound, unranked, i == you, tight, r.RanksByAdjusted,
			stateOf(&r.Players[i]),
		}
		return standingsCells.Get(key, func() string { return columnCell(drawPlayer(i), columnWidth) })
	}
	heading := cell(l.Dim, "#", "Name", totalsHeading, func(width int) string {
		return l.Dim.On(layout.First(width, "This round", "Round"))
	})
	return append(append(lines, headings(heading, across, columnWidth)),
		s.playerColumns(playerTable{len(r.Players), you, across, true, draw}, height)...)
}

// playerName puts @ before an account's own name. A typed name with anything
// like an @ in it is quoted, so that it cannot pass for one.
func playerName(player rooms.Player) string {
	name := columns.Isolate(player.Label())
	if player.OwnName && player.Name != "" {
		name = "@" + player.Name
	} else if strings.Contains(norm.NFKC.String(player.Name), "@") {
		name = `"` + name + `"`
	}
	return name + phrase.If(player.Renamed, " (renamed)")
}

// roundState says in a few cells how a player's round stands.
func roundState(l *look.Look, r *rooms.Room, player rooms.Player) string {
	guesses := len(player.Rows)
	switch {
	case player.Removed:
		return l.Dim.On("removed")
	case !player.InRound:
		return l.Dim.On("next round")
	case player.Outcome == game.Won:
		return l.Good.On("✓ " + shortOutcome(player.Outcome, guesses))
	case player.Outcome != game.Playing:
		return l.Bad.On(shortOutcome(player.Outcome, guesses))
	case guesses == 0:
		return l.Dim.On("thinking")
	}
	return l.Dim.On(fmt.Sprintf("#%d ", guesses)) +
		newGrid(l, r.Rules).SmallFeedback(player.Rows[guesses-1].Feedback, grid.InBrief)
}

// fittedState is roundState or, if that is too wide, a word or two of it.
func fittedState(l *look.Look, r *rooms.Room, player rooms.Player, width int) string {
	state, guesses := roundState(l, r, player), len(player.Rows)
	switch {
	case layout.Width(state) <= width, player.Removed:
		return state
	case !player.InRound:
		return l.Dim.On("waiting")
	case player.Outcome == game.Won:
		return l.Good.On(fmt.Sprint("✓ in ", guesses))
	case player.Outcome != game.Playing:
		return l.Bad.On(shortOutcome(player.Outcome, 0))
	}
	return l.Dim.On(plural(guesses, "row"))
}

// roundHistory is roundState or, where there is space, as much of the player's
// feedback as fits, the latest last.
func roundHistory(l *look.Look, r *rooms.Room, player rooms.Player, width int) string {
	const gap, wordsWidth = "  ", len("+ won in 10")
	var history string
	for _, row := range slices.Backward(player.Rows) {
		feedback := gap + newGrid(l, r.Rules).SmallFeedback(row.Feedback, grid.InFigures)
		if wordsWidth+layout.Width(feedback+history) > width {
			break
		}
		history = feedback + history
	}
	state := fittedState(l, r, player, width)
	if history == "" || player.Removed {
		return state
	}
	if player.Outcome == game.Playing {
		state = l.Dim.On(plural(len(player.Rows), "guess"))
	}
	return layout.Left(state, wordsWidth) + history
}
