package lesson

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/game"
)

// pinCourse teaches the game of colors, and of black and white pins.
var pinCourse = course{
	explainReply: explainPins, explainMismatch: explainPinMismatch,
	gained: "that won a black pin", lost: "that lost a black pin", same: "the black pins would have stayed the same",
	wasted: "Every color in %s is in a row with no pins, so none of them is in the code.",
	lessons: []Lesson{{
		Topic: FirstGame, Title: "Your first game",
		Idea: "A code of 3 colored pegs is hidden. The colors are numbered 1 to 4, and one may come twice or more. " +
			"Each guess gets a reply of pins. A black pin means that one of your pegs is the right color in the " +
			"right place. A white pin means a right color in the wrong place. The pins do not say which peg they are " +
			"for.",
		exercises: []recipe{guidedGame(3, 4)},
	}, {
		Topic: "pins", Title: "Black and white pins",
		Idea: "A full game has 4 pegs and 6 colors. This time you see the code, and you give the pins. First give a " +
			"black pin for each place where the guess and the code agree. Then, among the other pegs, give a white " +
			"pin for each color that both have.",
		exercises: []recipe{countBlack, countWhite(false), countWhite(false)},
	}, {
		Topic: "repeats", Title: "When a color repeats",
		Idea: "Each peg of the code earns at most one pin, and black comes first. If the code has one 5 and you " +
			"guess three 5s, just one of them gets a pin. So pair the pegs off, one from the code with one from the " +
			"guess.",
		exercises: []recipe{countWhite(true), countWhite(true), countWhite(true)},
	}, {
		Topic: "no_pins", Title: "No pins is good news",
		Idea: "A guess that gets no pins at all feels bad, but it is one of the best clues. None of its colors is " +
			"anywhere in the code. Cross them out, and never play them again.",
		exercises: []recipe{avoidColors(1), avoidColors(2), avoidColors(3)},
	}, {
		Topic: "count_colors", Title: "Count the colors",
		Idea: "Add up a row's black and white pins: that many of its pegs are in the code. A guess of one color " +
			"tells you how often that color is there. Once you know that, you can tell which pins of the next row " +
			"are for another color.",
		exercises: []recipe{countOneColor, countSecondColor(false), countSecondColor(true)},
	}, {
		Topic: "white_pins", Title: "White pins say move",
		Idea: "If a row has white pins and no black one, every one of its pegs is in a wrong place. Keep the colors " +
			"and move them. Each such row crosses out one more color for each place, until only one is left.",
		exercises: []recipe{movePegs(3, 1), movePegs(3, 2), movePegs(4, 3)},
	}, {
		Topic: "change_one", Title: "Compare two rows",
		Idea: "When two rows differ in just one place, any change in the black pins comes from that place. One more " +
			"black pin means that the new color is right there. One fewer means that the old color was. Places " +
			"count from the left.",
		exercises: []recipe{changeOne(2, true), changeOne(2, false), changeOne(3, true)},
	}, {
		Topic: CheckRows, Title: "Check every row", Idea: checkRowsIdea,
		exercises: []recipe{chooseTheFit(3, 2), chooseTheFit(4, 2), typeAFit(3,
			"Start with the row that has the most pins. Keep a peg for each black pin, and move one for each white. "+
				"Then check your code against the other row.")},
	}, {
		Topic: SomethingNew, Title: "Test something new",
		Idea: "A guess is a question, and it is wasted if you know the answer already. Colors that are crossed out " +
			"ask nothing. A good guess asks something in every place, with two or three colors that may still be " +
			"there.",
		exercises: []recipe{spotTheWaste(4), spotTheWaste(4), chooseMostTelling(4)},
	}, {
		Topic: TellApart, Title: "Tell the last codes apart", Idea: tellApartIdea,
		exercises: []recipe{chooseAmongTheLast(4, 3), chooseAmongTheLast(4, 3), chooseAmongTheLast(4, 4)},
	}, {
		Topic: "probe", Title: "A guess that cannot win",
		Idea: "Say that the code is 1123, 1124 or 1125. Trying them in turn may take three guesses. Play 4443 " +
			"instead: a black pin means 3, a white pin means 4, and no pin means 5. It cannot win, but the next " +
			"guess surely does. The more codes are left, the more such a guess saves.",
		exercises: []recipe{probe(Choice), probe(Code), probe(Code)},
	}},
}

func explainPins(rules game.Rules, row game.Row) string {
	f := row.Feedback
	if f.Black+f.White == 0 {
		return fmt.Sprintf("No pins: no color of %s is in the code.", row.Guess)
	}
	var parts []string
	for _, part := range []struct {
		pegs        int
		one, others string
	}{
		{f.Black, "is right where it stands (black)", "are right where they stand (black)"},
		{f.White, "must move (white)", "must move (white)"},
		{rules.Length - f.Black - f.White, "must go", "must go"},
	} {
		if part.pegs > 0 {
			parts = append(parts, count(part.pegs, "peg")+" "+byCount(part.pegs, part.one, part.others))
		}
	}
	return fmt.Sprintf("In %s, %s.", row.Guess, list(parts))
}

func explainPinMismatch(rules game.Rules, code game.Code, name string, row game.Row) string {
	would, had := rules.Score(code, row.Guess), row.Feedback
	shared := sharedPegs(string(code), string(row.Guess))
	switch {
	case had.Black+had.White == 0:
		return fmt.Sprintf("%s has a %c, but %s got no pins, so the code has no %[2]c.", code, shared[0], name)
	case would.Black != had.Black:
		return fmt.Sprintf("If the code were %s, %s would have %s, as they agree %s. But it has %d.",
			code, name, count(would.Black, "black pin"), inPlaces(places(code, row.Guess, true)), had.Black)
	}
	return fmt.Sprintf("If the code were %s, %s would have %s, as they share %s. But it has %d.",
		code, name, count(len(shared), "pin"), pegList(shared), had.Black+had.White)
}

// sharedPegs pairs off the pegs of two rows, wherever they stand.
func sharedPegs(a, b string) (shared string) {
	for _, peg := range a {
		if before, after, found := strings.Cut(b, string(peg)); found {
			shared, b = shared+string(peg), before+after
		}
	}
	return shared
}

var numbers = strings.Fields("two three four five six seven eight nine ten eleven twelve")

// pegList gives "no peg", or "a 2 and two 5s".
func pegList(pegs string) string {
	if pegs == "" {
		return "no peg"
	}
	var named []string
	for i, peg := range pegs {
		switch times := strings.Count(pegs, string(peg)); {
		case times == 1:
			named = append(named, "a "+string(peg))
		case strings.IndexRune(pegs, peg) == i:
			named = append(named, fmt.Sprintf("%s %cs", numbers[times-2], peg))
		}
	}
	return list(named)
}

func countBlack(m maker) Exercise {
	for {
		e := Exercise{Rules: m.rules, Code: m.distinct(), Guess: m.distinct()}
		if f := m.rules.Score(e.Code, e.Guess); f.Black > 0 && f.White > 0 {
			e.Question = "How many black pins does this guess get?"
			e.hint = "Compare the two in place 1, then in place 2, and so on. Count the places where they are the same."
			return e.counted(f.Black, fmt.Sprintf("The guess and the code agree %s, which makes %s.",
				inPlaces(places(e.Code, e.Guess, true)), count(f.Black, "black pin")))
		}
	}
}

// countWhite with repeats has a peg that earns no pin, although its color is in the code.
func countWhite(repeats bool) recipe {
	return func(m maker) Exercise {
		for {
			e := Exercise{Rules: m.rules, Code: m.distinct(), Guess: m.distinct()}
			if repeats {
				e.Code, e.Guess = m.code(), m.code()
			}
			var ofCode, ofGuess string
			tempting := 0 // misplaced pegs whose color is in the code, whether or not they earn a pin
			for _, place := range places(e.Code, e.Guess, false) {
				ofCode, ofGuess = ofCode+string(e.Code[place-1]), ofGuess+string(e.Guess[place-1])
				tempting += min(strings.Count(string(e.Code), string(e.Guess[place-1])), 1)
			}
			f := m.rules.Score(e.Code, e.Guess)
			if f.Black > 2 || tempting == 0 || repeats == (tempting == f.White) {
				continue
			}
			e.Question = "How many white pins does this guess get?"
			e.hint = "Cover the places where the two agree. Pair off the colors that are left, using each peg once."
			why := fmt.Sprintf("No pin is black. The code has %s, and the guess has %s.",
				listSymbols(ofCode), listSymbols(ofGuess))
			if f.Black > 0 {
				why = fmt.Sprintf("Set aside the black %s. That leaves %s in the code, and %s in the guess.",
					inPlaces(places(e.Code, e.Guess, true)), listSymbols(ofCode), listSymbols(ofGuess))
			}
			return e.counted(f.White, fmt.Sprintf("%s They share %s, which makes %s.",
				why, pegList(sharedPegs(ofCode, ofGuess)), count(f.White, "white pin")))
		}
	}
}

// avoidColors crosses out two colors, then four, then all but one.
func avoidColors(rowCount int) recipe {
	return func(m maker) Exercise {
		colors := m.symbols()
		code := game.Code(strings.Repeat(colors[5:], m.rules.Length))
		var guesses []game.Code
		for _, pair := range []string{colors[:2], colors[2:4], colors[4:5] + colors[:1]}[:rowCount] {
			guesses = append(guesses, m.shuffled(game.Code(pair+pair)))
		}
		return m.fitTheRows(code, m.rows(code, guesses...),
			"Which of the colors 1 to 6 do you not see here? Use only those. A color may come more than once.")
	}
}

func countOneColor(m maker) Exercise {
	code := m.code()
	color := string(code[m.IntN(len(code))])
	if strings.Count(string(code), color) == len(code) {
		return countOneColor(m)
	}
	rows := m.rows(code, game.Code(strings.Repeat(color, len(code))))
	pins := rows[0].Feedback.Black
	return Exercise{
		Rules: m.rules, Rows: rows, Question: "How many pegs of color " + color + " are in the code?",
		hint: "The guess has a " + color + " in every place, so it cannot miss one.",
	}.counted(pins, fmt.Sprintf("Each %s in the code earns this guess one pin, and it got %d.", color, pins))
}

// countSecondColor follows a row of one color with one peg of it among three of another.
func countSecondColor(firstIsThere bool) recipe {
	return func(m maker) Exercise {
		for {
			code, colors := m.code(), m.symbols()
			first, second := colors[:1], colors[1:2]
			firsts, seconds := strings.Count(string(code), first), strings.Count(string(code), second)
			if (firsts > 0) != firstIsThere || firsts > 2 || seconds == 0 || seconds > 2 {
				continue
			}
			why := fmt.Sprintf("Row 1 shows that the code has no %s. So only %ss earn pins in row 2, and it has %d.",
				first, second, seconds)
			if firstIsThere {
				why = fmt.Sprintf("Row 1 shows that the code has a %s, so the one %[1]s in row 2 earns "+
					"one of its %d pins. That leaves %d for the %ss.", first, seconds+1, seconds, second)
			}
			return Exercise{
				Rules: m.rules, Question: "How many pegs of color " + second + " are in the code?",
				Rows: m.rows(code, game.Code(strings.Repeat(first, 4)), game.Code(first+strings.Repeat(second, 3))),
				hint: fmt.Sprintf("Does the %s in row 2 earn a pin? Row 1 tells you. The other pins are for %ss.",
					first, second),
			}.counted(seconds, why)
		}
	}
}

// movePegs shows the code's own pegs, each in a wrong place. More than one row leaves only the code.
func movePegs(length, rowCount int) recipe {
	return func(m maker) Exercise {
		m = m.sized(length)
		for {
			code := m.distinct()
			var guesses []game.Code
			for len(guesses) < rowCount {
				if guess := m.shuffled(code); places(code, guess, true) == nil && !slices.Contains(guesses, guess) {
					guesses = append(guesses, guess)
				}
			}
			if rows := m.rows(code, guesses...); rowCount == 1 || len(fitting(m.rules, rows)) == 1 {
				return m.fitTheRows(code, rows, "All these colors are in the code. "+
					"Look down each place, and choose a color that has not stood there.")
			}
		}
	}
}

// probe leaves three codes that differ in one place, so that none of them tells the others apart.
func probe(form Form) recipe {
	return func(m maker) Exercise {
		colors, place := m.symbols(), m.IntN(m.rules.Length)
		known := m.shuffled(game.Code(colors[3:5] + colors[3:5]))
		filled := func(color string) game.Code { return game.Code(strings.Repeat(color, m.rules.Length)) }
		left := []game.Code{with(known, place, colors[0]), with(known, place, colors[1]), with(known, place, colors[2])}
		slices.Sort(left)
		answer := with(filled(colors[1:2]), place, colors[0])
		e := Exercise{
			Rules: m.rules, Left: left, Form: form, answer: string(answer), judge: m.tellsApart(left),
			Question: "Only the three codes above are left. Type a guess that would get a different reply from each.",
			hint: fmt.Sprintf("Only place %d is in doubt. Put one of its colors there, to earn a black pin, and "+
				"another in all the other places, to earn a white one.", place+1),
		}
		if form == Choice {
			e.Question = "Only the three codes above are left. Which guess would get a different reply from each?"
			e.Choices = shuffle(m, []game.Code{answer, pick(m, left), filled(colors[2:3])})
		}
		return e
	}
}
