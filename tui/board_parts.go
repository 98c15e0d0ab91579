package tui

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/phrase"
	"codebreaker/internal/views"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

const (
	sideWidth = 27
	gutter    = " │ "
)

// boardParts is what differs between the screens that show a board.
type boardParts struct {
	rules game.Rules
	rows  func(g grid.Grid, height int) []string
	side  func(width, height int) []string
	// aside stands in for the side panel, under the rows, where that does not
	// fit. If nil, the legend does.
	aside func(width int) []string
}

// boardPage completes a page with the rows and, if there is room, a side panel.
func boardPage(v *visit, parts boardParts, p page) page {
	const beside = sideWidth + len(" | ")
	p.wantWidth = newGrid(v.look, parts.rules).Fit(v.width).Width() + beside
	p.wantHeight = 2*parts.rules.Limit + frameHeight
	width := v.innerWidth(p.wantWidth)

	g := newGrid(v.look, parts.rules).Fit(width - beside)
	if g.Width() > width-beside || g.Size == look.Narrow {
		g = newGrid(v.look, parts.rules).Fit(width)
		p.body = func(_, height int) []string { return parts.rows(g, height) }
		if parts.aside != nil {
			p.status = slices.Concat(parts.aside(width), p.status)
		} else if len(p.status)+len(p.result) == 0 {
			p.status = g.Legend(width)
		}
		return p
	}
	p.body = func(width, height int) []string {
		rows := parts.rows(g, height)
		if v.roomy() && len(rows) < height {
			height-- // leaves a gap above the status line
		}
		side := parts.side(sideWidth, height)
		side = layout.Fill(side, min(max(len(side), len(rows)), height))
		return layout.Beside(rows, width-beside, v.look.Dim.On(gutter), side)
	}
	return p
}

// sidePanelTop is the top of a side panel: the code, hidden if it is "", the symbols
// and the legend. A low window leaves out the symbols.
func sidePanelTop(l *look.Look, rules game.Rules, code game.Code, width, height int) []string {
	g := newGrid(l, rules)
	lines := codeLines(g, code, width)
	if symbols := g.Symbols(width); height >= 15+len(symbols) {
		heading := capitalized(rules.Variant.Traits().Symbol) + "s"
		lines = slices.Concat(lines, []string{l.Strong.On(heading)}, symbols, []string{""})
	}
	return append(append(lines, g.SideLegend()...), "")
}

func codeLines(g grid.Grid, code game.Code, width int) []string {
	return []string{g.Look.Strong.On("The code"), g.FitPegs(width).Code(code), ""}
}

// topPlayers draws the head of a leaderboard in at most so many lines, with the
// player's own row among them.
func topPlayers(l *look.Look, top arena.Top, width, height int) []string {
	if height < 2 {
		return nil
	}
	type drawing struct {
		look  *look.Look
		width int
	}
	heading := "Top players"
	if top.Board.Key.Day != "" {
		heading = "Today's best"
	} else if top.Board.Key.Skill {
		heading = "Top by skill"
	}
	shared := views.Remember(&top.Board.Memo, drawing{l, width}, func() []string {
		lines := []string{l.Strong.On(heading)}
		for _, row := range top.Board.Rows {
			lines = append(lines, topPlayer(l, row, top.Board.Key, false, width))
		}
		if top.Board.Pending > 0 {
			lines = append(lines, l.Dim.On("Being worked out."))
		} else if len(top.Board.Rows) == 0 {
			lines = append(lines, l.Dim.On("Nobody yet. Be the first!"))
		}
		return lines
	})
	lines := slices.Clone(shared[:min(len(shared), height)])
	if top.Own.Rank > 0 {
		own := topPlayer(l, top.Own, top.Board.Key, true, width)
		at := min(top.Own.Rank, len(lines), height-1)
		lines = slices.Replace(lines, at, min(at+1, len(lines)), own)
	}
	return lines
}

func topPlayer(l *look.Look, row arena.BoardRow, key arena.BoardKey, own bool, width int) string {
	rank, score := fmt.Sprintf("%2d ", row.Rank), scoreText(row, key)
	name := layout.Left(row.Name, width-len(rank)-len(score)-1) + " "
	if own {
		return l.Accent.On(rank + name + score)
	}
	return l.Dim.On(rank) + name + score
}

// scoreText marks a provisional average with a star.
func scoreText(row arena.BoardRow, key arena.BoardKey) string {
	switch {
	case key.Day != "" && row.Wins == 0:
		return "X "
	case key.Day != "":
		return fmt.Sprintf("%.0f ", row.Average)
	}
	return fmt.Sprintf("%.2f%1s", rankedBy(row, key), phrase.If(row.Provisional, "*"))
}

// resultLines announces the end of a game: a badge, and what follows from it.
func (v *visit) resultLines(g views.Game, more ...string) []string {
	badge := v.look.BadBadge
	if g.Outcome == game.Won {
		badge = v.look.GoodBadge
	}
	if g.Secret != "" && g.Outcome != game.Won {
		more = slices.Insert(more, 0, secretText(g))
	}
	if adjusted := phrase.Adjusted(g); adjusted != "" && v.roomy() {
		more = append(more, adjusted)
	}
	texts, width := []string{badge.On(" " + outcomeText(g) + " ")}, v.innerWidth(0)
	for _, text := range more {
		texts = append(texts, layout.Wrap(text, width)...)
	}
	return layout.Pack(texts, " ", width)
}

// guestNote keeps a guest's way back in sight, in case the connection drops.
func (v *visit) guestNote() string {
	code := v.session.GuestCode()
	if code == "" {
		return ""
	}
	option := "--as " + code
	return v.look.Dim.On(layout.First(v.innerWidth(0),
		"You are a guest. To come back as yourself, add "+option, "Return: "+option))
}
