package solver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

// explainSteps is the budget for finding the rows at fault.
const explainSteps = 80 * million

// readRows packs rows that may have been typed by a player.
func (cs *codeSpace) readRows(rows []game.Row) ([]clue, error) {
	if len(rows) > game.MaxLimit {
		return nil, problem.New(problem.Usage, "a game has at most %d rows, not %d", game.MaxLimit, len(rows))
	}
	clues := make([]clue, len(rows))
	for i, row := range rows {
		var err error
		row.Guess, err = cs.ParseGuess(string(row.Guess))
		if err != nil {
			return nil, problem.New(problem.Invalid, "row %d: %v", i+1, err)
		}
		var ok bool
		clues[i], ok = cs.clue(row)
		if !ok {
			return nil, cs.impossibleRow(i, row)
		}
	}
	return clues, nil
}

func (cs *codeSpace) impossibleRow(i int, row game.Row) error {
	feedback := fmt.Sprintf("%d black and %d white", row.Feedback.Black, row.Feedback.White)
	if cs.mild {
		feedback = cs.FormatFeedback(row.Feedback)
	}
	return problem.New(problem.Contradiction, "row %d is impossible: no code answers %s with %s", i+1, row.Guess,
		feedback)
}

// explainContradiction says why a survey found no code. Proven says that there
// is none.
func (cs *codeSpace) explainContradiction(m *meter, clues []clue, proven bool) error {
	var rows []int
	m.within(explainSteps, func() {
		rows = cs.localConflict(m, clues)
		if rows == nil && proven {
			rows = rowRange(0, len(clues))
		}
		if len(rows) > 2 {
			rows = cs.shrinkConflict(m, clues, rows)
		}
	})
	switch len(rows) {
	case 0:
		return problem.New(problem.Refused,
			"the solver found no code that fits these rows: "+
				"either they contradict each other, or this board needs more of them")
	case 1:
		return cs.impossibleRow(rows[0], cs.row(clues[rows[0]]))
	}
	numbers := make([]string, len(rows))
	for i, row := range rows {
		numbers[i] = strconv.Itoa(row + 1)
	}
	last := len(numbers) - 1
	return problem.New(problem.Contradiction, "rows %s and %s contradict each other: no code fits them together",
		strings.Join(numbers[:last], ", "), numbers[last])
}

// localConflict looks for a few rows that no code fits: one, then two, then a
// longer and longer run. Neighbors come first, as players vary their last guess.
func (cs *codeSpace) localConflict(m *meter, clues []clue) (rows []int) {
	try := func(suspects []int) {
		if found, sure := cs.probe(m, pick(clues, suspects)); sure && !found {
			rows = suspects
		}
	}
	m.within(explainSteps/3, func() {
		for gap := range clues {
			for first := 0; first+gap < len(clues) && rows == nil && m.ok(); first++ {
				try(slices.Compact([]int{first, first + gap}))
			}
		}
	})
	m.within(explainSteps/3, func() {
		if rows == nil {
			try(rowRange(0, len(clues)))
		}
		for run := 3; run < len(clues); run++ {
			for first := 0; first+run <= len(clues) && rows == nil && m.ok(); first++ {
				try(rowRange(first, first+run))
			}
		}
	})
	return rows
}

// shrinkConflict drops each row that a contradiction can do without, while the
// steps last. Long runs go first, so that many rows take few tries.
func (cs *codeSpace) shrinkConflict(m *meter, clues []clue, rows []int) []int {
	for run := (len(rows) + 1) / 2; run > 0; run = (run + oneIf(run > 1)) / 2 {
		for end := len(rows); end > 0 && m.ok(); end -= run {
			if rest := slices.Delete(slices.Clone(rows), max(0, end-run), end); cs.refutes(m, pick(clues, rest)) {
				rows = rest
			}
		}
	}
	return rows
}

func rowRange(first, end int) (rows []int) {
	for row := first; row < end; row++ {
		rows = append(rows, row)
	}
	return rows
}

func pick(clues []clue, rows []int) (picked []clue) {
	for _, row := range rows {
		picked = append(picked, clues[row])
	}
	return picked
}

// refutes reports whether it could prove that no code fits.
func (cs *codeSpace) refutes(m *meter, clues []clue) bool {
	if found, sure := cs.probe(m, clues); sure {
		return !found
	}
	s := cs.survey(m, clues)
	return s.Exact && s.Codes == 0
}
