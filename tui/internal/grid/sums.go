package grid

import (
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// sumOf adds up the digits of a row, which may have gaps and mistakes.
func sumOf(code game.Code) (sum int) {
	for _, digit := range []byte(code) {
		if digit >= '0' && digit <= '9' {
			sum += int(digit - '0')
		}
	}
	return sum
}

// codeSum is the sum of the code, which the first reply gives away.
func codeSum(rows []game.Row) (sum int, known bool) {
	if len(rows) == 0 || rows[0].Guess == "" {
		return 0, false
	}
	return sumOf(rows[0].Guess) + rows[0].Feedback.SVD, true
}

func (g Grid) sumWidth() int {
	digits := digitsIn(9 * g.Rules.Length)
	switch {
	case !g.Style.Sums:
		return 0
	case g.Size == look.Large:
		return len(" = ") + 4*digits - 1
	}
	return len(" =") + digits
}

// sum draws the column of sums, which is blank for a guess that is hidden.
func (g Grid) sum(ink look.Ink, sum int, known bool) []string {
	if !known {
		return g.centered(layout.Spaces(g.sumWidth()))
	}
	text := figure(sum, 9*g.Rules.Length)
	if g.Size == look.Large {
		return layout.Join("", g.centered(g.Look.Dim.On(" = ")), g.bigFigures(ink, text, len(text)))
	}
	return g.centered(g.Look.Dim.On(" =") + ink.On(text))
}

// runningSum sets the open row's sum against the code's.
func (g Grid) runningSum(open game.Code, rows []game.Row) []string {
	l, sum := g.Look, sumOf(open)
	lines := g.sum(l.Accent, sum, true)
	target, known := codeSum(rows)
	if !known {
		return lines
	}
	if g.noSums {
		return []string{l.Dim.On(" =") + l.Accent.On(strconv.Itoa(sum)) + l.Dim.On("/"+strconv.Itoa(target))}
	}
	words, advice := l.Dim.On(" of "+strconv.Itoa(target)), l.Good.On(" ✓")
	if sum < target {
		advice = l.Dim.On(", " + strconv.Itoa(target-sum) + " to go")
	} else if sum > target {
		advice = l.Warn.On(", " + strconv.Itoa(sum-target) + " over")
	}
	words = layout.First(2+g.Style.Clues.width(g), words+advice, words)
	return layout.Join("", lines, g.centered(words))
}

// bigFigures draws a number as high as Large pegs, and as wide as so many figures.
func (g Grid) bigFigures(ink look.Ink, text string, figures int) []string {
	lines := append([]string{""}, g.Look.Letters(ink, strings.TrimSpace(text), look.Tall)...)
	for i, line := range lines {
		lines[i] = layout.Right(line, 4*figures-1)
	}
	return lines
}
