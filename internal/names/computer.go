package names

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"codebreaker/internal/kinds"
	"codebreaker/internal/problem"
)

const computerWord = "Computer"

// ErrComputer refuses a name that only a computer player may have.
var ErrComputer = problem.New(problem.NameTaken, "that name looks like a computer player's; choose another")

// Computer is the name of the computer player of a level.
func Computer(level string) string { return computerWord + " (" + level + ")" }

// letters is a look without its blanks, accents and punctuation.
func (l Look) letters() Look {
	keep := func(c rune) rune {
		if unicode.In(c, unicode.L, unicode.N) {
			return c
		}
		return -1
	}
	return Look{strings.Map(keep, l.asTyped), strings.Map(keep, l.lowered)}
}

var computerLooks = sync.OnceValue(func() (looks []Look) {
	for _, level := range kinds.RivalLevels() {
		looks = append(looks, LookOf(computerWord+level).letters(), LookOf(level+computerWord).letters())
	}
	return looks
})

// LikeComputer reports whether a name holds a computer player's, or a look-alike.
// Beside such a player, the word alone would pass for it too.
func LikeComputer(name string, beside bool) bool {
	look := LookOf(name).letters()
	return beside && look.Like(LookOf(computerWord)) || slices.ContainsFunc(computerLooks(), func(computer Look) bool {
		return strings.Contains(look.asTyped, computer.asTyped) || strings.Contains(look.lowered, computer.lowered)
	})
}
