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

func (b *board) book() string {
	switch {
	case b.isClassic():
		return classicBook
	case b.mild && b.Length == 3:
		return mild3Book
	case b.mild && b.Length == 4:
		return mild4Book
	}
	return ""
}

// bookKey is how the line for a position begins.
func (b *board) bookKey(clues []clue) string {
	var key strings.Builder
	for _, clue := range clues {
		row := b.row(clue)
		f := row.Feedback
		fmt.Fprintf(&key, "%s=%d,%d ", row.Guess, f.Black+f.SVD, f.White+f.HD)
	}
	return key.String() + "-> "
}

func (b *board) lookUp(clues []clue) (guess code, ok bool) {
	_, rest, ok := strings.Cut(b.book(), "\n"+b.bookKey(clues))
	if !ok {
		return 0, false
	}
	return b.pack(game.Code(rest[:b.Length])), true
}
