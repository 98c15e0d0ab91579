package line

import (
	"fmt"
	"io"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/columns"
	"codebreaker/internal/console"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/phrase"
	"codebreaker/internal/rooms"
)

// Table lines up columns by their width on a screen, which text/tabwriter does
// not know for names in other scripts.
type Table struct {
	Aligns string // a letter for each column: l for left, r for right
	Rows   [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

// Print writes the rows, with two blanks between columns.
func (t *Table) Print(w io.Writer) {
	widths := make([]int, len(t.Aligns))
	for _, row := range t.Rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columns.Width(cell))
		}
	}
	for _, row := range t.Rows {
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-columns.Width(cell)); t.Aligns[i] == 'r' {
				row[i] = padding + columns.Isolate(cell)
			} else {
				row[i] = columns.Isolate(cell) + padding
			}
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "  "), " "))
	}
}

// BoardTitle names a leaderboard.
func BoardTitle(key arena.BoardKey) string {
	text := Describe(key.Rules)
	if key.Day != "" {
		text = key.Rules.Variant.Title() + ", the daily of " + key.Day
	}
	return text + phrase.If(key.Skill, ", by skill") + phrase.If(key.Bots, " (bots)")
}

// PrintBoard writes a leaderboard under its title.
func PrintBoard(w io.Writer, top arena.Top) {
	key := top.Board.Key
	fmt.Fprintf(w, "%s: %s\n", BoardTitle(key), phrase.Plural(top.Board.Players, "player"))
	if top.Board.Players == 0 {
		return
	}
	rows := Table{Aligns: "rlrrrl"}
	switch {
	case key.Day != "":
		rows.Add("Rank", "Name", "Guesses")
	case key.Skill:
		rows.Aligns = "rlrrrrrl"
		rows.Add("Rank", "Name", "Skill", "Margin", "Average", "Games", "Wins")
	default:
		rows.Add("Rank", "Name", "Average", "Games", "Wins")
	}
	for _, row := range dialogue.BoardRows(top) {
		name := row.Name + phrase.If(row.Player == top.Own.Player, " (you)")
		switch {
		case key.Skill:
			rows.Add(row.Rank, name, phrase.Guesses(row.Skill.Mean), phrase.If(row.Skill.HasMargin(), phrase.Guesses(row.Skill.Margin)),
				fmt.Sprintf("%.2f", row.Average), row.Games, row.Wins, phrase.If(row.Provisional, "provisional"))
		case key.Day == "":
			rows.Add(row.Rank, name, fmt.Sprintf("%.2f", row.Average), row.Games, row.Wins, phrase.If(row.Provisional, "provisional"))
		case row.Wins == 0:
			rows.Add(row.Rank, name, "unsolved")
		default:
			rows.Add(row.Rank, name, row.Average)
		}
	}
	rows.Print(w)
}

// PrintHistogram draws the wins by their number of guesses.
func PrintHistogram(w io.Writer, tally arena.Tally) {
	const widest = 30
	most := 1
	for _, games := range tally.Histogram {
		most = max(most, games)
	}
	bars := Table{Aligns: "rrl"}
	if len(tally.Histogram) > 0 {
		bars.Add("Guesses", "Wins")
	}
	for i, games := range tally.Histogram {
		bars.Add(i+1, games, strings.Repeat("#", min(games, (games*widest+most-1)/most)))
	}
	bars.Print(w)
}

// PrintStandings marks the player at index own, and ends each row with the latest
// round's guesses once they may be shown.
func PrintStandings(c *console.Console, room *rooms.Room, own int, now time.Time) {
	if room.PlayedAlone {
		printProgress(c, room, own, now)
		return
	}
	if len(room.Players) == 0 {
		c.Aside("Nobody has played yet.")
		return
	}
	rows := Table{Aligns: "rlrrrl"}
	rows.Add("Rank", "Name", "Solved", "Guesses", "Seconds", phrase.If(room.Secret != "", fmt.Sprintf("Round %d", room.Round)))
	for i, player := range room.Players {
		var guesses []string
		for _, row := range player.Rows {
			guesses = append(guesses, string(row.Guess))
		}
		rows.Add(player.Rank, player.Label()+phrase.If(i == own, " (you)"), player.Solved, player.Guesses,
			fmt.Sprintf("%.1f", player.Time.Seconds()), strings.Join(guesses, " "))
	}
	rows.Print(c.Out)
}
