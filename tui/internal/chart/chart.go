// Package chart draws numbers as bars.
package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"codebreaker/tui/internal/look"
)

func cells(fraction float64, width int) int {
	return max(min(int(math.Round(fraction*float64(width))), width), 0)
}

// Meter draws a fraction as a bar on a track.
func Meter(l *look.Look, ink look.Ink, fraction float64, width int) string {
	filled := cells(fraction, width)
	return ink.On(strings.Repeat("■", filled)) + l.Dim.On(strings.Repeat("·", width-filled))
}

// Balance draws a value from -1 to 1 as a bar to either side of a middle line.
func Balance(l *look.Look, value float64, half int) string {
	left := cells(-value, half)
	return l.Dim.On(strings.Repeat("·", half-left)) + l.Bad.On(strings.Repeat("■", left)) +
		l.Dim.On("│") + Meter(l, l.Good, value, half)
}

// Histogram draws how many games were won in each number of guesses, and picks
// one of those numbers out.
func Histogram(l *look.Look, wins []int, marked, width int) []string {
	const fewestBars, mostEmptyBars = 6, 12
	counts := append(slices.Clone(wins), make([]int, max(fewestBars-len(wins), 0))...)
	most := slices.Max(counts)
	if most == 0 {
		return []string{l.Dim.On("No wins yet.")}
	}
	barWidth := width - len("99  ") - len(fmt.Sprint(most))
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
			filled := max(cells(float64(count)/float64(most), barWidth), 1)
			bar = ink.On(strings.Repeat("■", filled)) + fmt.Sprintf(" %d", count)
		}
		lines = append(lines, l.Dim.On(fmt.Sprintf("%2d ", i+1))+bar)
	}
	return lines
}
