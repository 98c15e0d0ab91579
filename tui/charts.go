package tui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

func cells(fraction float64, width int) int {
	return max(min(int(math.Round(fraction*float64(width))), width), 0)
}

// meter draws a fraction as a bar on a track.
func meter(l *look.Look, ink look.Ink, fraction float64, width int) string {
	filled := cells(fraction, width)
	return ink.On(strings.Repeat("■", filled)) + l.Dim.On(strings.Repeat("·", width-filled))
}

// balance draws a value from -1 to 1 as a bar to either side of a middle line.
func balance(l *look.Look, value float64, half int) string {
	left := cells(-value, half)
	return l.Dim.On(strings.Repeat("·", half-left)) + l.Bad.On(strings.Repeat("■", left)) +
		l.Dim.On("│") + meter(l, l.Good, value, half)
}

// histogram draws how many games were won in each number of guesses, and picks
// one of those numbers out.
func histogram(l *look.Look, tally arena.Tally, marked, width int) []string {
	if tally.Wins == 0 {
		return []string{l.Dim.On("No wins yet.")}
	}
	const fewestBars, mostEmptyBars = 6, 12
	counts := append(slices.Clone(tally.Histogram), make([]int, max(fewestBars-len(tally.Histogram), 0))...)
	most := slices.Max(counts)
	room := width - len("99  ") - len(fmt.Sprint(most))
	var lines []string
	for i, count := range counts {
		if count == 0 && len(counts) > mostEmptyBars {
			continue
		}
		ink := l.Accent
		if i+1 == marked {
			ink = l.Good
		}
		bar := l.Dim.On("·")
		if count > 0 {
			bar = ink.On(strings.Repeat("■", max(cells(float64(count)/float64(most), room), 1))) + fmt.Sprintf(" %d", count)
		}
		lines = append(lines, l.Dim.On(fmt.Sprintf("%2d ", i+1))+bar)
	}
	return lines
}

// figures draws a tally as numbers over their labels.
func figures(l *look.Look, tally arena.Tally, streak arena.Streak) []string {
	var numbers, labels string
	average := "-"
	if tally.Games > 0 {
		average = fmt.Sprintf("%.2f", tally.Average)
	}
	for _, figure := range [][2]string{
		{fmt.Sprint(tally.Games), "games"},
		{fmt.Sprint(tally.Wins), "wins"},
		{average, "average"},
		{fmt.Sprint(streak.Current), "streak"},
		{fmt.Sprint(streak.Best), "best"},
	} {
		width := max(len(figure[0]), len(figure[1])) + 2
		numbers, labels = numbers+layout.Left(figure[0], width), labels+layout.Left(figure[1], width)
	}
	return []string{l.Strong.On(strings.TrimSpace(numbers)), l.Dim.On(strings.TrimSpace(labels))}
}

// columns draws two blocks side by side if there is room, else one under the other.
func columns(width int, left, right func(width int) []string) []string {
	const gap, narrowest = "    ", 35
	if half := (width - len(gap)) / 2; half >= narrowest {
		return layout.Beside(left(half), half, gap, right(half))
	}
	return slices.Concat(left(width), []string{""}, right(width))
}
