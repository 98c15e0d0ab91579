package solver

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"codebreaker/game"
)

//go:generate go test -run ^TestWriteBooks$ -write-books -timeout 2h -v

// A book holds guesses that take too long to work out while a player waits. A
// line is the rows so far, as `solve` takes them, then "-> " and the guess.
//
//go:embed books/*.txt
var bookFiles embed.FS

// bookNames lists the rules that have a book, without their limit.
var bookNames = map[game.Rules]string{
	{Variant: game.Mastermind, Length: 4, Symbols: 6}:                   "mastermind",
	{Variant: game.Mastermind, Length: 4, Symbols: 7}:                   "mastermind-4x7",
	{Variant: game.Mastermind, Length: 4, Symbols: 8}:                   "mastermind-4x8",
	{Variant: game.Mastermind, Length: 5, Symbols: 8}:                   "mastermind-5x8",
	{Variant: game.Mastermind, Length: 4, Symbols: 10, NoRepeats: true}: "bulls-and-cows",
	{Variant: game.Mild, Length: 3, Symbols: 10}:                        "mild3",
	{Variant: game.Mild, Length: 4, Symbols: 10}:                        "mild4",
}

var books = sync.OnceValue(func() map[game.Rules]string {
	texts := map[game.Rules]string{}
	for rules, name := range bookNames {
		text, _ := bookFiles.ReadFile("books/" + name + ".txt") // a test plays through each
		texts[rules] = string(text)
	}
	return texts
})

// book is "" for rules that have none.
func (cs *codeSpace) book() string {
	rules := cs.Rules
	rules.Limit = 0
	return books()[rules]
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
