package line

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/console"
)

// Table lines up columns by their width on a screen, which text/tabwriter does
// not know for names in other scripts.
type Table struct {
	Aligns string // a letter for each column: l for left, r for right
	Rows   [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, Cells(cells...)) }

// Print writes the rows.
func (t *Table) Print(w io.Writer) {
	PrintRows(w, t.Aligns, nil, slices.Values(t.Rows), func(row []string) []string { return row })
}

// Cells makes a row of a table.
func Cells(cells ...any) []string {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	return row
}

// Omitted is the heading of a column that a table leaves out.
const Omitted = "\x00"

// Column is the heading of a column that a table has only sometimes.
func Column(shown bool, heading string) string { return phrase.Either(shown, heading, Omitted) }

// WithoutOmitted takes the Omitted columns out of a heading, and out of the rows that cells makes.
func WithoutOmitted[T any](heading []string, cells func(T) []string) ([]string, func(T) []string) {
	return dropOmitted(heading, slices.Clone(heading)), func(row T) []string { return dropOmitted(heading, cells(row)) }
}

func dropOmitted[T any](heading []string, row []T) []T {
	for i, title := range slices.Backward(heading) {
		if title == Omitted {
			row = slices.Delete(row, i, i+1)
		}
	}
	return row
}

// PrintRows writes a table that may be too long to hold, with two blanks between
// columns. It goes through the rows twice, first for their widths. heading may be nil.
func PrintRows[T any](w io.Writer, aligns string, heading []string, rows iter.Seq[T], cells func(T) []string) {
	aligns = string(dropOmitted(heading, []byte(aligns)))
	heading, cells = WithoutOmitted(heading, cells)
	widths := make([]int, len(aligns))
	measure := func(row []string) {
		for i, cell := range row {
			widths[i] = max(widths[i], columns.Width(cell))
		}
	}
	write := func(row []string) {
		for i, cell := range row {
			// A row that is read again may have grown.
			if padding := strings.Repeat(" ", max(0, widths[i]-columns.Width(cell))); aligns[i] == 'r' {
				row[i] = padding + columns.Isolate(cell)
			} else {
				row[i] = columns.Isolate(cell) + padding
			}
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	for _, pass := range []func([]string){measure, write} {
		if heading != nil {
			pass(heading)
		}
		for row := range rows {
			pass(cells(row))
		}
	}
}

// LeaderboardTitle names a leaderboard.
func LeaderboardTitle(key leaderboard.Key) string {
	text := Describe(key.Rules)
	if key.Day != "" {
		text = key.Rules.Variant.Title() + ", the daily of " + key.Day
	}
	return text + phrase.If(key.Bots, " (bots)")
}

// PrintLeaderboard writes a leaderboard under its title, with these of its rows.
func PrintLeaderboard(w io.Writer, top views.Top, rows iter.Seq[leaderboard.Row]) {
	key := top.Leaderboard.Key
	fmt.Fprintf(w, "%s: %s\n", LeaderboardTitle(key), phrase.Plural(top.Leaderboard.Players, "player"))
	if top.Leaderboard.Players == 0 {
		return
	}
	aligns, heading := "rlrrrrrl", Cells("Rank", "Name", "Skill", "Margin", "Average", "Games", "Wins")
	if key.Day != "" {
		heading = Cells("Rank", "Name", "Guesses", "Adjusted")
	}
	PrintRows(w, aligns, heading, rows, func(row leaderboard.Row) []string {
		name := row.Name + phrase.If(row.Player == top.Own.Player, " (you)")
		switch {
		case key.Day == "":
			margin := phrase.If(row.Skill.HasMargin(), phrase.Guesses(row.Skill.Margin))
			return Cells(row.Rank, name, phrase.Guesses(row.Skill.Mean), margin, fmt.Sprintf("%.2f", row.Average),
				row.Games, row.Wins, phrase.If(row.Provisional, "provisional"))
		case row.Wins == 0:
			return Cells(row.Rank, name, "unsolved")
		}
		return Cells(row.Rank, name, row.Average, phrase.DailyAdjusted(key, row))
	})
}

// PrintHistogram gives the wins by their number of guesses. With chart, each has a bar.
func PrintHistogram(w io.Writer, tally views.Tally, chart bool) {
	const widest = 30
	if len(tally.Histogram) == 0 {
		return
	}
	most, bars := max(1, slices.Max(tally.Histogram)), Table{Aligns: "rrl"}
	bars.Add("Guesses", "Wins")
	for i, games := range tally.Histogram {
		bars.Add(i+1, games, phrase.If(chart, strings.Repeat("#", min(games, (games*widest+most-1)/most))))
	}
	bars.Print(w)
}

// PrintStandings marks the player at index own. Each row ends with how far its player has come
// in a room that is played alone, and else with the latest round's guesses once they may be shown.
// players goes through room.Players, at the caller's pace.
func PrintStandings(c *console.Console, room *rooms.Room, players iter.Seq[rooms.Player], own int, now time.Time) {
	nobody, last := "played", Cells("Seconds", phrase.If(room.GuessesShown, fmt.Sprint("Round ", room.Round)))
	if room.PlayedAlone {
		nobody, last = "joined", Cells("Grade", "Rounds", "Status", "")
	}
	if len(room.Players) == 0 {
		c.Aside("Nobody has %s yet.", nobody)
		return
	}
	margin := Column(room.RanksByAdjusted && room.Rounds > 1, "Margin") // one game has none
	heading := append(Cells("Rank", "Name", Column(room.RanksByAdjusted, "Adjusted"), margin, "Solved", "Guesses"),
		last...)
	aligns := "rlrrrrr" + phrase.If(room.PlayedAlone, "rl") + "l"
	open := room.PlayedAlone && room.Phase != rooms.Finished
	PrintRows(c.Out, aligns, heading, players, func(p rooms.Player) []string {
		last := Cells(fmt.Sprintf("%.1f", p.Time.Seconds()), GuessList(p.Rows))
		if room.PlayedAlone {
			last = Cells(p.Work.Grade, fmt.Sprint(p.Work.Done, "/", room.Rounds),
				phrase.If(open && !p.Removed, string(p.Work.Status(now))), phrase.Exceptions(p.Work))
		}
		name := p.Label() + phrase.If(own >= 0 && p.Number == room.Players[own].Number, " (you)")
		name += phrase.If(p.Renamed, " (renamed)") + phrase.If(p.Removed, " (removed)")
		return append(Cells(p.Rank, name, phrase.RankedFigure(room, p),
			phrase.If(p.Skill.HasMargin(), phrase.Guesses(p.Skill.Margin)), p.Solved, p.Guesses), last...)
	})
	if rank := phrase.OwnRank(room); rank != "" {
		c.Say("%s", rank)
	} else if open {
		c.Say("%s.", phrase.Statuses(room, now))
	}
	SayAny(c.Out, phrase.Cancelled(room))
	if room.RanksByAdjusted && room.SharedSecret && room.Secret == "" {
		c.Aside("The order is by guesses with the luck taken out. Those figures show once the code may.")
	} else if room.RanksByAdjusted {
		luck := phrase.Either(skill.Measurable(room.Rules), "taken out", "left in on a board this large")
		c.Aside("Adjusted is the mean of the guesses, with the luck %s. An unsolved or unplayed round counts as %d.",
			luck, room.Rules.LossScore())
	}
}

// GuessList gives a game's guesses, with a blank between them.
func GuessList(rows []game.Row) string {
	var guesses []string
	for _, row := range rows {
		guesses = append(guesses, string(row.Guess))
	}
	return strings.Join(guesses, " ")
}
