package tui

import (
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rooms"
	"codebreaker/tui/internal/layout"
)

// playerState is a rooms.Player as a key, so that a drawing of them lasts until
// they change, and serves everyone in the room.
type playerState struct {
	name                       string
	ownName, computer, inRound bool
	rank, solved, guesses      int
	time                       time.Duration
	outcome                    game.Outcome
	lastRow                    *game.Row // rows never change in place
}

func stateOf(p *rooms.Player) playerState {
	state := playerState{p.Name, p.OwnName, p.Computer, p.InRound, p.Rank, p.Solved, p.Guesses, p.Time, p.Outcome, nil}
	if len(p.Rows) > 0 {
		state.lastRow = &p.Rows[len(p.Rows)-1]
	}
	return state
}

// columnCell fits a player into a column, with a gap after it.
func columnCell(text string, width int) string { return layout.Left(text, width-1) + " " }

func joinCells(cells []string) string { return strings.TrimRight(strings.Join(cells, ""), " ") }

// playerColumns lays the players out down so many columns, and draws only those
// that are in view. own is the viewer among them, or -1. draw returns a columnCell.
func (s *room) playerColumns(players, own, across, height int, draw func(place int) string) []string {
	rows, focus := (players+across-1)/across, -1
	if s.scrollToOwn && own >= 0 {
		focus = own % rows
	}
	cells := make([]string, 0, across)
	return s.scroll.Lazy(s.look, rows, focus, height, func(row int) string {
		cells = cells[:0]
		for place := row; place < players; place += rows {
			cells = append(cells, draw(place))
		}
		return joinCells(cells)
	})
}
