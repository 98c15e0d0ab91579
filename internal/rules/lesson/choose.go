package lesson

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// This file has the exercises of both games on choosing a guess.

const tellApartIdea = "Near the end, a few codes fit every row, and they are not equally good to play. The best " +
	"one gets a different reply from each of the others. Then even if it misses, its reply tells you which " +
	"is the code, and you win on the next guess."

// missedRows draws two rows with nothing right, the codes that fit them, and a new guess of symbols from those rows.
func (m maker) missedRows() (rows []game.Row, left []game.Code, wasted game.Code) {
	const fewestLeft = 20
	for len(left) < fewestLeft || played(rows, wasted) {
		code := m.code()
		for rows = nil; len(rows) < 2; {
			row := m.row(code, m.code())
			if placed, misplaced := m.rules.Matches(row.Feedback); placed+misplaced == 0 {
				rows = append(rows, row)
			}
		}
		left, wasted = fitting(m.rules, rows), rows[0].Guess
		for place := range len(wasted) {
			wasted = with(wasted, place, pick(m, rows).Guess[place])
		}
	}
	return rows, left, wasted
}

// withOneNewPlace changes one place of a guess to what a possible code has there.
func (m maker) withOneNewPlace(guess game.Code, left []game.Code) game.Code {
	place := m.IntN(len(guess))
	return with(guess, place, pick(m, left)[place])
}

func spotTheWaste(length int) recipe {
	return func(m maker) Exercise {
		m = m.sized(length)
		for {
			rows, left, wasted := m.missedRows()
			choices := []game.Code{wasted, m.withOneNewPlace(wasted, left), m.withOneNewPlace(rows[0].Guess, left)}
			if !allDifferent(choices...) {
				continue
			}
			e := Exercise{
				Rules: m.rules, Rows: rows, Form: Choice, Choices: shuffle(m, choices), answer: string(wasted),
				Question: "One of these guesses is wasted, because you can already tell its reply. Which?",
				hint:     "Nothing in these rows is right. Look for the guess that tries only what they have tried.",
			}
			e.judge = func(answer string) (bool, string) {
				guess := game.Code(answer)
				for place := range len(guess) {
					if slices.ContainsFunc(left, func(code game.Code) bool { return code[place] == guess[place] }) {
						return false, fmt.Sprintf("%s does test something: "+
							"the rows do not say whether %c is in place %d.", guess, guess[place], place+1)
					}
				}
				return true, fmt.Sprintf(m.course.wasted, guess) + " It must get " +
					Spoken(m.rules, m.rules.Score(left[0], guess)) + "."
			}
			return e
		}
	}
}

func chooseMostTelling(length int) recipe {
	return func(m maker) Exercise {
		m = m.sized(length)
		for {
			rows, left, wasted := m.missedRows()
			worst := func(guess game.Code) int { return len(LargestGroup(m.rules, left, guess)) }
			bold, timid, other := pick(m, left), m.withOneNewPlace(wasted, left), m.withOneNewPlace(rows[1].Guess, left)
			if timid == other || 5*worst(bold) > 4*min(worst(timid), worst(other)) {
				continue
			}
			e := Exercise{
				Rules: m.rules, Rows: rows, Form: Choice, answer: string(bold),
				Choices:  shuffle(m, []game.Code{bold, timid, other}),
				Question: fmt.Sprintf("%d codes fit these rows. Which guess would tell you the most?", len(left)),
				hint:     "Cross out what the rows have shown to be wrong. Which guess has the most left over?",
			}
			e.judge = func(answer string) (bool, string) {
				if guess := game.Code(answer); guess != bold {
					return false, fmt.Sprintf("%s tests something new in just one place, "+
						"and could leave as many as %d codes.", guess, worst(guess))
				}
				return true, fmt.Sprintf("%s tests something new in every place. It leaves at most %d codes, and the "+
					"others could leave %d.", bold, worst(bold), max(worst(timid), worst(other)))
			}
			return e
		}
	}
}

// tellsApart judges whether each of the codes gives a guess its own reply.
func (m maker) tellsApart(left []game.Code) func(answer string) (bool, string) {
	return func(answer string) (bool, string) {
		guess := game.Code(answer)
		if alike := LargestGroup(m.rules, left, guess); len(alike) > 1 {
			return false, fmt.Sprintf("If you play %s, then %s give the same reply: %s. "+
				"You would not know which it is.", guess, list(alike), Spoken(m.rules, m.rules.Score(alike[0], guess)))
		}
		var replies []string
		for _, code := range left {
			if code != guess {
				replies = append(replies, fmt.Sprintf("%s gives %s", code, Spoken(m.rules, m.rules.Score(code, guess))))
			}
		}
		return true, fmt.Sprintf("If you play %s, then %s. No two are alike.", guess, strings.Join(replies, "; "))
	}
}

// chooseAmongTheLast plays a game until so many codes are left, of which some tell the others apart.
func chooseAmongTheLast(length, codes int) recipe {
	return func(m maker) Exercise {
		m = m.sized(length)
		all, _ := solver.AllCodes(m.rules)
		for {
			code, fit := m.code(), all
			for fit.Len() > codes {
				fit = fit.Keep(m.row(code, fit.At(m.IntN(fit.Len()))))
			}
			left := slices.Collect(fit.Codes())
			good := slices.DeleteFunc(slices.Clone(left), func(c game.Code) bool {
				return len(LargestGroup(m.rules, left, c)) > 1
			})
			if len(left) == codes && len(good) > 0 && len(good) <= 2 {
				return Exercise{
					Rules: m.rules, Form: Choice, Choices: left, answer: string(good[0]), judge: m.tellsApart(left),
					Question: "Only these codes are left. Pick one to play that would get a different reply from each.",
					hint: "Take one as your guess, and work out the reply that each of the others would give it. " +
						"If two replies are the same, try the next.",
				}
			}
		}
	}
}
