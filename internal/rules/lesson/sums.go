package lesson

import (
	"fmt"
	"strings"

	"codebreaker/game"
)

// sumCourse teaches the game of digits, whose clues are SVD and HD.
var sumCourse = course{
	explainReply: explainSums, explainMismatch: explainSumMismatch,
	gained: "HD fell by 1", lost: "HD rose by 1", same: "HD would have stayed the same",
	wasted: "Each digit of %s has been wrong in that place already, and you know the code's sum.",
	lessons: []Lesson{{
		Topic: FirstGame, Title: "Your first game",
		Idea: "A code of 2 digits is hidden, from 00 to 99. Each guess gets a reply of two numbers. SVD is about " +
			"the digits added up: +3 means that the code's digits add up to 3 more than yours, and -3 means 3 less. " +
			"HD is how many of your places are wrong. It does not say which.",
		exercises: []recipe{guidedGame(2, 10)},
	}, {
		Topic: "sum", Title: "SVD gives the sum",
		Idea: "A full game has 4 digits. Add up the digits of your guess, then add SVD, and you have the sum of the " +
			"code's digits. So one guess tells you that sum for the whole game, and only guesses with that sum can " +
			"win.",
		exercises: []recipe{findTheSum(1), findTheSum(-1), matchTheSum},
	}, {
		Topic: "wrong_places", Title: "HD counts wrong places",
		Idea: "HD is the number of places where your guess and the code differ, so lower is better, and 0 wins. " +
			"A near miss counts as wrong, and so does a right digit in another place. Places count from the left.",
		exercises: []recipe{countWrong, countRight, countWrong},
	}, {
		Topic: "last_digit", Title: "One place left",
		Idea: "You never have to hunt for the last wrong digit. If HD is 1, just one place is wrong, so all of SVD " +
			"comes from that place. Add SVD to the digit there, and you have the code.",
		exercises: []recipe{correctOnePlace(1), correctOnePlace(-1), correctAnyPlace},
	}, {
		Topic: "change_one", Title: "Compare two rows",
		Idea: "When two rows differ in just one place, any change in HD comes from that place. If HD falls, the new " +
			"digit is right there. If HD rises, the old digit was.",
		exercises: []recipe{changeOne(2, true), changeOne(2, false), changeOne(3, true)},
	}, {
		Topic: CheckRows, Title: "Check every row", Idea: checkRowsIdea,
		exercises: []recipe{chooseTheFit(3, 2), chooseTheFit(4, 2), typeAFit(3,
			"Work out the code's sum first. HD says how many places of each row to change: keep the others, and "+
				"make up the sum with the rest.")},
	}, {
		Topic: SomethingNew, Title: "Test something new",
		Idea: "After the first guess you know the sum, so only HD can tell you more. If a row has every place wrong, " +
			"cross out each of its digits in that place. To play one there again asks nothing. A good guess tries " +
			"a digit that may be right in every place.",
		exercises: []recipe{spotTheWaste(3), spotTheWaste(3), chooseMostTelling(3)},
	}, {
		Topic: TellApart, Title: "Tell the last codes apart",
		Idea:      tellApartIdea + " They all have the same sum, so look only at HD.",
		exercises: []recipe{chooseAmongTheLast(3, 3), chooseAmongTheLast(4, 3), chooseAmongTheLast(4, 4)},
	}},
}

func sumOf(code game.Code) (sum int) {
	for _, digit := range code {
		sum += int(digit - '0')
	}
	return sum
}

// addition writes "1+2+3 = 6".
func addition(code game.Code) string {
	return fmt.Sprintf("%s = %d", strings.Join(strings.Split(string(code), ""), "+"), sumOf(code))
}

// theSum works the code's sum out from a row.
func theSum(row game.Row) string {
	return fmt.Sprintf("%s, and SVD is %s, so the code's digits add up to %d.",
		addition(row.Guess), signed(row.Feedback.SVD), sumOf(row.Guess)+row.Feedback.SVD)
}

func explainSums(rules game.Rules, row game.Row) string {
	wrong := row.Feedback.HD
	right := "no digit of " + string(row.Guess) + " is"
	if n := rules.Length - wrong; n > 0 {
		right = count(n, "digit") + " of " + string(row.Guess) + byCount(n, " is", " are")
	}
	return fmt.Sprintf("%s HD is %d, so %s in the right place.", theSum(row), wrong, right)
}

func explainSumMismatch(rules game.Rules, code game.Code, name string, row game.Row) string {
	would := rules.Score(code, row.Guess)
	if would.SVD != row.Feedback.SVD {
		return fmt.Sprintf("The digits of %s add up to %d, but %s shows that the code adds up to %d.",
			code, sumOf(code), name, sumOf(row.Guess)+row.Feedback.SVD)
	}
	return fmt.Sprintf("If the code were %s, %s would have HD %d, as they differ %s. But it has HD %d.",
		code, name, would.HD, inPlaces(places(code, row.Guess, false)), row.Feedback.HD)
}

const sumHint = "Add up the digits of the guess. Then go up or down by SVD."

// findTheSum has an SVD of the given sign.
func findTheSum(sign int) recipe {
	return func(m maker) Exercise {
		for {
			code := m.code()
			if rows := m.rows(code, m.code()); rows[0].Feedback.SVD*sign > 0 {
				e := Exercise{Rules: m.rules, Rows: rows, Question: "What do the code's digits add up to?"}
				e.hint = sumHint
				return e.counted(sumOf(code), theSum(rows[0]))
			}
		}
	}
}

func matchTheSum(m maker) Exercise {
	code := m.code()
	rows := m.rows(code, m.code())
	if rows[0].Feedback.SVD == 0 {
		return matchTheSum(m)
	}
	return Exercise{
		Rules: m.rules, Rows: rows, Form: Code, answer: string(code), hint: sumHint,
		Question: "Type any 4 digits that add up to the same as the code's.",
		judge: func(answer string) (bool, string) {
			given := game.Code(answer)
			if sumOf(given) == sumOf(code) {
				return true, fmt.Sprintf("%s adds up to %d, as the code does.", given, sumOf(given))
			}
			return false, fmt.Sprintf("%s adds up to %d. In the row, %s", given, sumOf(given), theSum(rows[0]))
		},
	}
}

// nearMiss draws a code, and a guess that has some of its digits in place and some moved.
func (m maker) nearMiss() (code, guess game.Code) {
	for {
		code = m.distinct()
		guess = with(m.shuffled(code), m.IntN(len(code)), m.symbols()[0])
		if wrong := m.rules.Score(code, guess).HD; wrong > 0 && wrong < len(code) {
			return code, guess
		}
	}
}

func countWrong(m maker) Exercise {
	code, guess := m.nearMiss()
	wrong := places(code, guess, false)
	return Exercise{
		Rules: m.rules, Code: code, Guess: guess, Question: "What HD does this guess get?",
		hint: "Compare the two in place 1, then in place 2, and so on. Count the places where they differ.",
	}.counted(len(wrong), fmt.Sprintf("The guess and the code differ %s, so HD is %d.", inPlaces(wrong), len(wrong)))
}

// countRight shows no row, since a row is drawn with its count of right places.
func countRight(m maker) Exercise {
	wrong := m.rules.Score(m.nearMiss()).HD
	return Exercise{
		Rules: m.rules, hint: "HD counts the wrong places. The others are right.",
		Question: fmt.Sprintf("A guess gets HD %d. How many of its %d digits are in the right place?", wrong,
			m.rules.Length),
	}.counted(m.rules.Length-wrong, fmt.Sprintf("HD says that %d of the %d places %s wrong, which leaves %d.",
		wrong, m.rules.Length, byCount(wrong, "is", "are"), m.rules.Length-wrong))
}

// correctOnePlace names the one wrong place, and has an SVD of the given sign.
func correctOnePlace(sign int) recipe {
	return func(m maker) Exercise {
		for {
			code, place := m.code(), m.IntN(m.rules.Length)
			rows := m.rows(code, with(code, place, m.symbols()[0]))
			if svd, digit := rows[0].Feedback.SVD, rows[0].Guess[place]; svd*sign > 0 {
				return Exercise{
					Rules: m.rules, Rows: rows,
					hint:     fmt.Sprintf("Start from the %c, and go up or down by SVD.", digit),
					Question: fmt.Sprintf("Only place %d is wrong. Which digit belongs there?", place+1),
				}.counted(int(code[place]-'0'), fmt.Sprintf(
					"The guess has %c in place %d, and SVD is %s: %[1]c%[3]s = %c.",
					digit, place+1, signed(svd), code[place]))
			}
		}
	}
}

// correctAnyPlace has an SVD so large that only one digit can take it.
func correctAnyPlace(m maker) Exercise {
	for {
		code := m.code()
		rows := m.rows(code, with(code, m.IntN(len(code)), m.symbols()[0]))
		svd, able := rows[0].Feedback.SVD, 0
		for _, digit := range rows[0].Guess {
			if mended := int(digit-'0') + svd; mended >= 0 && mended <= 9 {
				able++
			}
		}
		if able == 1 {
			return m.fitTheRows(code, rows,
				"Try adding SVD to each digit in turn. Only one of them stays within 0 to 9.")
		}
	}
}
