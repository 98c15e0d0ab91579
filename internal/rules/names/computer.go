package names

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/tools/problem"
)

const computerWord = "Computer"

// ErrComputer refuses a name that only a computer player may have.
var ErrComputer = problem.New(problem.NameTaken, "that name looks like a computer player's; choose another")

// Computer is the name of the computer player of a level.
func Computer(level string) string { return computerWord + " (" + level + ")" }

// letters is a name's two skeletons without their blanks, accents and punctuation. Here ASCII may
// pass for other ASCII, since no real name looks like "Cornputer".
func letters(name string) (asTyped, folded string) {
	keep := func(c rune) rune {
		if unicode.In(c, unicode.L, unicode.N) {
			return c
		}
		return -1
	}
	look := LookOf(name)
	return strings.Map(keep, look.asTyped.skeleton), strings.Map(keep, look.folded.skeleton)
}

// computerLetters are the letters of each computer player's name, in either order.
var computerLetters = sync.OnceValue(func() (all []string) {
	for _, level := range kinds.ComputerLevels() {
		_, before := letters(level + computerWord)
		_, after := letters(computerWord + level)
		all = append(all, before, after)
	}
	return all
})

// LikeComputer reports whether a name holds a computer player's name, or a look-alike. In a room
// that has a computer player, the word "Computer" alone would also pass for it.
func LikeComputer(name string, roomHasComputer bool) bool {
	asTyped, folded := letters(name)
	if _, word := letters(computerWord); roomHasComputer && (asTyped == word || folded == word) {
		return true
	}
	return slices.ContainsFunc(computerLetters(), func(computer string) bool {
		return strings.Contains(asTyped, computer) || strings.Contains(folded, computer)
	})
}
