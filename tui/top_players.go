package tui

import (
	"fmt"
	"math"
	"slices"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// topPlayers draws the head of a leaderboard in at most so many lines, with the
// player's own row among them. The lines may be shared.
func topPlayers(l *look.Look, top views.Top, width, height int) []string {
	if height < 2 {
		return nil
	}
	type drawing struct {
		look  *look.Look
		width int
	}
	heading := "Top by skill"
	if top.Leaderboard.Key.Day != "" {
		heading = "Today's best"
	}
	shared := views.Remember(&top.Leaderboard.Memo, drawing{l, width}, func() []string {
		lines := []string{l.Strong.On(heading)}
		for _, row := range top.Leaderboard.Rows {
			lines = append(lines, topPlayer(l, row, top.Leaderboard.Key, false, width))
		}
		if len(top.Leaderboard.Rows) == 0 {
			lines = append(lines, l.Dim.On(layout.First(width, "Nobody yet. Be the first!", "Nobody yet.")))
		}
		return lines
	})
	lines := slices.Clip(shared[:min(len(shared), height)])
	if top.Own.Rank > 0 {
		own := topPlayer(l, top.Own, top.Leaderboard.Key, true, width)
		at := min(top.Own.Rank, len(lines), height-1)
		lines = slices.Replace(slices.Clone(lines), at, min(at+1, len(lines)), own)
	}
	return lines
}

// samePanel reports whether topPlayers would draw the same for both. The player's own rank is
// shown with the count of players, so that counts too.
func samePanel(a, b views.Top) bool {
	same := func(x, y leaderboard.Row) bool {
		hundredths := func(row leaderboard.Row) float64 { return math.Round(100 * row.Skill.Mean.Guesses()) }
		return x.Rank == y.Rank && x.Name == y.Name && x.Provisional == y.Provisional && hundredths(x) == hundredths(y)
	}
	return same(a.Own, b.Own) && slices.EqualFunc(a.Leaderboard.Rows, b.Leaderboard.Rows, same) &&
		(a.Own.Rank == 0 || a.Leaderboard.Players == b.Leaderboard.Players || b.Leaderboard.Players > manyPlayers)
}

// manyPlayers is the size of leaderboard from which one player more or less is not worth a redraw.
const manyPlayers = 100

func topPlayer(l *look.Look, row leaderboard.Row, key leaderboard.Key, own bool, width int) string {
	rank, score := fmt.Sprintf("%2d ", row.Rank), scoreText(row, key)
	name := layout.Left(row.Name, width-len(rank)-len(score)-1) + " "
	if own {
		return l.Accent.On(rank + name + score)
	}
	return l.Dim.On(rank) + name + score
}

// scoreText marks a provisional skill with a star.
func scoreText(row leaderboard.Row, key leaderboard.Key) string {
	switch {
	case key.Day != "" && row.Wins == 0:
		return "X "
	case key.Day != "":
		return phrase.DailyAdjusted(key, row) + " "
	}
	return fmt.Sprintf("%.2f%1s", row.Skill.Mean.Guesses(), phrase.If(row.Provisional, "*"))
}
