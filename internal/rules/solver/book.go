package solver

import (
	_ "embed" // for the books
	"fmt"
	"strings"

	"codebreaker/game"
)

//go:generate go test -run ^TestWriteBooks$ -write-books -timeout 1h -v

// A book holds guesses that take too long to work out while a player waits. A
// line is the rows so far, as `solve` takes them, then "-> " and the guess.
var (
	//go:embed books/mastermind.txt
	classicBook string
	//go:embed books/mild3.txt
	mild3Book string
	//go:embed books/mild4.txt
	mild4Book string
)

func (cs *codeSpace) book() string {
	switch {
	case cs.isClassic():
		return classicBook
	case cs.mild && cs.Length == 3:
		return mild3Book
	case cs.mild && cs.Length == 4:
		return mild4Book
	}
	return ""
}

// bookKey is how the line for a position begins.
func (cs *codeSpace) bookKey(clues []clue) string {
	var key strings.Builder
	for _, clue := range clues {
		row := cs.row(clue)
		f := row.Feedback
		fmt.Fprintf(&key, "%s=%d,%d ", row.Guess, f.Black+f.SVD, f.White+f.HD)
	}
	return key.String() + "-> "
}

func (cs *codeSpace) lookUp(clues []clue) (guess code, ok bool) {
	_, rest, ok := strings.Cut(cs.book(), "\n"+cs.bookKey(clues))
	if !ok {
		return 0, false
	}
	return cs.pack(game.Code(rest[:cs.Length])), true
}
