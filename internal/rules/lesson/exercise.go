package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/tools/typed"
)

// Form is what an exercise takes for an answer.
type Form string

// The forms of an answer.
const (
	Number Form = "number"
	Code   Form = "code"
	Choice Form = "choice" // one of the Choices, or its letter
	Guess  Form = "guess"  // the next guess of a game
)

// Exercise is a question, and what is on show for it.
type Exercise struct {
	Rules       game.Rules
	Code, Guess game.Code   // both in the open, when the question is about their reply
	Rows        []game.Row  // played against a hidden code
	Left        []game.Code // the only codes that are still possible
	Question    string
	Form        Form
	Choices     []game.Code

	hint   string
	answer string // one that is right; in a game, the code
	// judge explains any well-formed answer. A game has none.
	judge func(answer string) (right bool, reason string)
}

// Letter names the choice at an index.
func Letter(index int) string { return string(rune('a' + index)) }

// tries is how many answers may be wrong before the right one is shown. To
// explain a wrong number is to give the right one away.
func (e Exercise) tries() int { return map[Form]int{Number: 1, Choice: 2, Code: 3}[e.Form] }

// read turns what was typed into an answer that judge takes.
func (e Exercise) read(text string) (string, error) {
	folded := strings.ToLower(strings.Trim(typed.Fold(text), " .)"))
	if e.Form == Number {
		n, err := strconv.Atoi(folded)
		if err != nil || n < 0 || n > 99 {
			return "", errors.New("answer with one number, from 0 to 99")
		}
		return strconv.Itoa(n), nil
	}
	code, err := e.Rules.ParseGuess(text)
	if e.Form != Choice || slices.Contains(e.Choices, code) {
		return string(code), err
	}
	for i, choice := range e.Choices {
		if folded == Letter(i) {
			return string(choice), nil
		}
	}
	return "", fmt.Errorf("answer with a letter from a to %s", Letter(len(e.Choices)-1))
}

// counted makes an exercise take one number. why must give the way to it.
func (e Exercise) counted(answer int, why string) Exercise {
	e.Form, e.answer = Number, strconv.Itoa(answer)
	e.judge = func(given string) (bool, string) {
		if given == e.answer {
			return true, why
		}
		return false, "It is not " + given + ". " + why
	}
	return e
}
