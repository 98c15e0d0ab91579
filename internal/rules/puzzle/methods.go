package puzzle

import (
	"fmt"
	"strings"

	"codebreaker/game"
)

// method is how one game's replies are reasoned about, and spoken of.
type method struct {
	deductions []*deduction // besides placeDeductions, which serve every game
	// inPlace is the game's words for a number of pegs in the right place.
	inPlace func(n int) string
	// reading, if set, is how a row's reply gives that number.
	reading func(r *row) string
}

var methods = map[game.Variant]method{
	game.Mastermind: {
		deductions: colorDeductions,
		inPlace:    func(n int) string { return counted(n, "black pin") },
	},
	game.Mild: {
		deductions: sumDeductions,
		inPlace:    func(n int) string { return counted(n, "right digit") },
		reading:    func(r *row) string { return fmt.Sprintf("HD %d", r.Feedback.HD) },
	},
}

// row is a clue as the explainer sees it.
type row struct {
	game.Row
	number            int // from 1
	guess             marks
	placed, misplaced int
	colors            []color
	sum               int // of the symbols' numbers
}

// color is a symbol of a row.
type color struct {
	everywhere marks // the symbol in every place
	times      int   // in the row
}

func (g *grid) newRow(number int, clue game.Row) *row {
	r := &row{Row: clue, number: number, guess: g.marksOf(clue.Guess)}
	r.placed, r.misplaced = g.rules.Matches(clue.Feedback)
	for symbol := range g.rules.Symbols {
		if times := (r.guess & (g.first << symbol)).count(); times > 0 {
			r.colors, r.sum = append(r.colors, color{g.first << symbol, times}), r.sum+times*symbol
		}
	}
	return r
}

func (r *row) String() string { return fmt.Sprint("row ", r.number) }

// right says how many of a row's pegs are in place: "one black pin".
func (e *explainer) right(r *row) string {
	if e.reading == nil {
		return e.inPlace(r.placed)
	}
	return fmt.Sprintf("%s (%s)", e.inPlace(r.placed), e.reading(r))
}

// really is what a row's reply says, against a supposition: "it has one black pin".
func (e *explainer) really(r *row) string {
	if e.reading == nil {
		return "it has " + e.inPlace(r.placed)
	}
	return fmt.Sprintf("%s means %s", e.reading(r), e.inPlace(r.placed))
}

// own shortens a count that follows "its": "black pin", or "two black pins".
func own(count string) string { return strings.TrimPrefix(count, "one ") }

func (e *explainer) has(r *row) string { return fmt.Sprintf("%v has %s", r, e.right(r)) }

func (e *explainer) bothHave(a, b *row) string {
	if a.placed == b.placed {
		return fmt.Sprintf("%s each have %s", bothRows(a, b), e.right(a))
	}
	return e.has(a) + " and " + e.has(b)
}

func bothRows(a, b *row) string {
	return fmt.Sprintf("rows %d and %d", min(a.number, b.number), max(a.number, b.number))
}
