package lesson

import (
	"fmt"
	"slices"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// This file has the exercises of both games on what the rows allow.

const checkRowsIdea = "Before you play a guess, pretend that it is the code. Would each earlier row have had the " +
	"reply that it really got? If even one would not, your guess cannot win. Make a habit of this check, and " +
	"every guess has a chance."

// WhyNot explains the first row that a code breaks. It returns "" if the code fits.
func WhyNot(rules game.Rules, rows []game.Row, code game.Code) string {
	return courses[rules.Variant].whyNot(rules, rows, code)
}

func (c course) whyNot(rules game.Rules, rows []game.Row, code game.Code) string {
	at, ruledOut := solver.RuledOutBy(rules, rows, code)
	if !ruledOut {
		return ""
	}
	return c.explainMismatch(rules, code, fmt.Sprintf("row %d (%s)", at+1, rows[at].Guess), rows[at])
}

// fitTheRows asks for any code that fits the rows, as this one does.
func (m maker) fitTheRows(code game.Code, rows []game.Row, hint string) Exercise {
	e := Exercise{Rules: m.rules, Rows: rows, Form: Code, hint: hint, answer: string(code)}
	e.Question = byCount(len(fitting(m.rules, rows)), "Only one code fits. Type it.",
		"Type any code that could be the hidden one.")
	e.judge = func(answer string) (bool, string) {
		if why := m.course.whyNot(m.rules, rows, game.Code(answer)); why != "" {
			return false, why
		}
		return true, fmt.Sprintf("If %s were the code, %s would have had just that reply.",
			answer, byCount(len(rows), "the row", "every row"))
	}
	return e
}

// someRows draws a code, and rows that each have something right.
func (m maker) someRows(n int) (code game.Code, rows []game.Row) {
	for code = m.code(); len(rows) < n; {
		row := m.row(code, m.code())
		if placed, misplaced := m.rules.Matches(row.Feedback); placed+misplaced > 0 && row.Guess != code &&
			!played(rows, row.Guess) {
			rows = append(rows, row)
		}
	}
	return code, rows
}

// chooseTheFit offers the code among two that each break just one row.
func chooseTheFit(length, rowCount int) recipe {
	return func(m maker) Exercise {
		m = m.sized(length)
		for {
			code, rows := m.someRows(rowCount)
			choices := []game.Code{code}
			for broken := range 2 {
				others := slices.Concat(rows[:broken], rows[broken+1:])
				near := pick(m, fitting(m.rules, others))
				if m.course.whyNot(m.rules, rows, near) != "" && !played(rows, near) {
					choices = append(choices, near)
				}
			}
			if len(choices) == 3 {
				e := m.fitTheRows(code, rows, "Take one choice and pretend that it is the code. Work out the reply "+
					"to row 1, then to row 2. Drop it as soon as a reply comes out differently.")
				e.Question, e.Form, e.Choices = "Which of these could be the code?", Choice, shuffle(m, choices)
				return e
			}
		}
	}
}

func typeAFit(length int, hint string) recipe {
	return func(m maker) Exercise {
		m = m.sized(length)
		code, rows := m.someRows(2)
		return m.fitTheRows(code, rows, hint)
	}
}

// changeOne shows rows that each differ from the one before in one place. In one
// pair of them, the right symbol comes in or else goes out.
func changeOne(rowCount int, comesIn bool) recipe {
	return func(m maker) Exercise {
		for {
			code, guesses, changed := m.code(), []game.Code{m.code()}, m.Perm(m.rules.Length)
			for _, place := range changed[:rowCount-1] {
				guesses = append(guesses, with(guesses[len(guesses)-1], place, m.symbols()[0]))
			}
			pair := m.IntN(rowCount - 1)
			place := changed[pair]
			from, to := guesses[pair][place], guesses[pair+1][place]
			right, wrong, effect := to, from, m.course.gained
			if !comesIn {
				right, wrong, effect = from, to, m.course.lost
			}
			if right != code[place] || !allDifferent(append(guesses, code)...) {
				continue
			}
			why := fmt.Sprintf("From row %d to row %d only place %d changed, from %c to %c, and %s. "+
				"So the %c is right.", pair+1, pair+2, place+1, from, to, effect, right)
			e := Exercise{
				Rules: m.rules, Rows: m.rows(code, guesses...), Form: Number, answer: string(right),
				Question: fmt.Sprintf("Which %s is in place %d of the code?", m.rules.Variant.Traits().Symbol, place+1),
				hint: fmt.Sprintf("Find two rows that differ only in place %d. Which has more places right?",
					place+1),
			}
			e.judge = func(answer string) (bool, string) {
				switch answer {
				case e.answer:
					return true, why
				case string(wrong):
					return false, "The row with " + answer + " there has fewer places right, not more. " + why
				}
				return false, "If the code had " + answer + " in place " + strconv.Itoa(place+1) + ", " +
					m.course.same + ". " + why
			}
			return e
		}
	}
}
