// Package notes keeps a player's own marks on the symbols of a game. It deduces
// nothing from them.
package notes

import "codebreaker/game"

// Mark is what a player thinks of a symbol.
type Mark uint8

// The marks, in the order in which [Sheet.Cycle] gives them.
const (
	None Mark = iota
	CrossedOut
	Certain
)

// Everywhere is the line of a sheet for the whole code. The places follow, from 1.
const Everywhere = 0

// Sheet has a mark for each line and each symbol, by its index in the alphabet.
type Sheet [game.MaxLength + 1][game.MaxColors]Mark

// Cycle gives a symbol its next mark.
func (s *Sheet) Cycle(line, symbol int) { s[line][symbol] = (s[line][symbol] + 1) % (Certain + 1) }

// Blank reports whether a line has no marks.
func (s *Sheet) Blank(line int) bool { return s[line] == [game.MaxColors]Mark{} }

// CrossedOut reports whether a symbol is crossed out for a place, or everywhere.
func (s *Sheet) CrossedOut(place, symbol int) bool {
	return s[place][symbol] == CrossedOut || s[place][symbol] == None && s[Everywhere][symbol] == CrossedOut
}
