package lesson

import (
	"fmt"
	"slices"

	"codebreaker/game"
)

// guidedGame is a small game in which every reply is explained.
func guidedGame(length, symbols int) func(maker) Exercise {
	return func(m maker) Exercise {
		m.rules.Length, m.rules.Symbols = length, symbols
		alphabet := m.rules.Alphabet()
		return Exercise{
			Rules: m.rules, Form: Guess, answer: string(m.code()),
			Question: fmt.Sprintf("Enter any %d numbers from %c to %c, such as %s, as your first guess.",
				length, alphabet[0], alphabet[symbols-1], "123"[:length]),
		}
	}
}

// play adds a guess to a guided game, and says what can be learned from it.
func (e *Exercise) play(c course, guess game.Code) Reply {
	code, before := game.Code(e.answer), e.Rows
	row := game.Row{Guess: guess, Feedback: e.Rules.Score(code, guess)}
	e.Rows = append(e.Rows, row)
	reply := Reply{Answer: string(guess), Result: Played}
	switch {
	case guess == code && len(before) == 0:
		reply.Result, reply.Reason = Missed, e.answer+" is the code, by pure luck! That left no clue to read."
	case guess == code:
		reply.Result, reply.Reason = Right, fmt.Sprintf("%s is the code. You found it in %d guesses.", code, len(e.Rows))
	case len(e.Rows) == e.Rules.Limit:
		reply.Result, reply.Reason = Missed, fmt.Sprintf("%s was your last guess, and the code was %s.", guess, code)
	case played(before, guess):
		reply.Reason = fmt.Sprintf("You had tried %s already, and the same guess always gets the same reply.", guess)
	default:
		left := len(fitting(e.Rules, e.Rows))
		reply.Reason = fmt.Sprintf("%s %s still %s.",
			c.reads(e.Rules, row), count(left, "code"), byCount(left, "fits", "fit"))
		if why := c.whyNot(e.Rules, before, guess); why != "" {
			reply.Reason += " Tip: that guess could not win. " + why
		}
	}
	return reply
}

// suggestGuess knows only the rows, as the player does.
func (e Exercise) suggestGuess() string {
	left := fitting(e.Rules, e.Rows)
	best := slices.MinFunc(left, func(a, b game.Code) int {
		return len(LargestGroup(e.Rules, left, a)) - len(LargestGroup(e.Rules, left, b))
	})
	switch {
	case len(e.Rows) == 0:
		return fmt.Sprintf("There are no clues yet, so any guess will do. Try %s.", best)
	case len(left) == 1:
		return fmt.Sprintf("Only %s would have given every row its reply.", best)
	}
	return fmt.Sprintf("Try %s. If it were the code, every row would have had just the reply that it got.", best)
}
