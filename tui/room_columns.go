package tui

import (
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/scroll"
)

// playerState is a rooms.Player in a form that can be a cache key. A player's drawing then lasts
// until the player changes, and serves everyone in the room.
type playerState struct {
	name                                string
	ownName, computer, inRound, removed bool
	rank, solved, guesses               int
	skill                               skill.Thousandths
	time                                time.Duration
	outcome                             game.Outcome
	lastRow                             *game.Row // rows never change in place
}

func stateOf(p *rooms.Player) playerState {
	state := playerState{
		p.Name, p.OwnName, p.Computer, p.InRound, p.Removed, p.Rank, p.Solved, p.Guesses, p.Skill.Mean,
		p.Time, p.Outcome, nil,
	}
	if len(p.Rows) > 0 {
		state.lastRow = &p.Rows[len(p.Rows)-1]
	}
	return state
}

// columnCell fits a player into a column, with a gap after it.
func columnCell(text string, width int) string { return layout.Left(text, width-1) + " " }

const columnGap = 2

// columnsFor returns how many columns a table of players takes, and the width of each with its gap.
func columnsFor(players, width, height int) (across, columnWidth int) {
	const narrowest = 37
	across = max(min((players-1)/height+1, (width+columnGap)/(narrowest+columnGap)), 1)
	return across, (width + columnGap) / across
}

// headings repeats a heading over every column.
func headings(heading string, across, columnWidth int) string {
	return strings.Repeat(layout.Left(heading, columnWidth), across-1) + heading
}

// playerTable is players laid out in columns. own is the viewer among them, or -1.
type playerTable struct {
	players, own, across int
	down                 bool                   // they run down the columns, if all are in view; otherwise across
	draw                 func(place int) string // returns a columnCell
}

// playerColumns draws only the players who are in view.
func (s *room) playerColumns(t playerTable, height int) []string {
	rows, focus := (t.players+t.across-1)/t.across, -1
	if s.scrollToOwn && t.own >= 0 {
		focus = t.own / t.across
	}
	nextRow, nextColumn := t.across, 1
	if t.down && rows <= height {
		nextRow, nextColumn = 1, rows
	}
	cells := make([]string, 0, t.across)
	lines := s.scroll.Lazy(s.look, rows, focus, height, func(row int) string {
		cells = cells[:0]
		for place := row * nextRow; place < t.players && len(cells) < t.across; place += nextColumn {
			cells = append(cells, t.draw(place))
		}
		return strings.TrimRight(strings.Join(cells, ""), " ")
	})
	if top := s.scroll.Top(); len(lines) > 2 { // count the players who are out of view, not their lines
		above, below := 0, 0
		if top > 0 {
			above = (top+1)*t.across - 1
		}
		if top+len(lines) < rows {
			below = t.players - (top+len(lines)-1)*t.across - 1
		}
		scroll.MarkCuts(s.look, lines, above, below)
	}
	return lines
}
