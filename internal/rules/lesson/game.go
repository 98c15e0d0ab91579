package lesson

import (
	"fmt"
	"slices"

	"codebreaker/game"
)

// guidedGame is a small game in which every reply is explained.
func guidedGame(length, symbols int) recipe {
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
	reply := func(result Result, format string, args ...any) Reply {
		return Reply{string(guess), result, fmt.Sprintf(format, args...)}
	}
	switch {
	case guess == code && len(before) == 0:
		return reply(Missed, "%s is the code, by pure luck! That left no clue to read.", code)
	case guess == code:
		return reply(Right, "%s is the code. You found it in %d guesses.", code, len(e.Rows))
	case len(e.Rows) == e.Rules.Limit:
		return reply(Missed, "%s was your last guess, and the code was %s.", guess, code)
	case played(before, guess):
		return reply(Played, "You had tried %s already, and the same guess always gets the same reply.", guess)
	}
	left, tip := len(fitting(e.Rules, e.Rows)), c.whyNot(e.Rules, before, guess)
	if tip != "" {
		tip = " Tip: that guess could not win. " + tip
	}
	return reply(Played, "%s %s still %s.%s",
		c.explainReply(e.Rules, row), count(left, "code"), byCount(left, "fits", "fit"), tip)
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
