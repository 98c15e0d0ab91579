package solver

import (
	"math/bits"

	"codebreaker/game"
)

// Up to this length every order of the places is tried as a symmetry. Beyond
// it there are too many, and only swaps of two places are.
const longestFullyPermuted = 5

// symmetry holds the ways to reorder places and rename colors that leave every
// guess so far as it is. They map the remaining codes onto themselves, so of
// guesses that they map onto each other only the lowest needs scoring.
type symmetry struct {
	fresh uint16 // colors never guessed, which may be renamed at will
	moves []move
}

// move turns a code c into one with rename[c[source[place]]] in each place.
type move struct {
	source [game.MaxLength]uint8
	rename [symbolSlots]uint8 // for colors that are not fresh
}

// symmetryAfter returns what the clues leave of the code space's symmetry.
func (cs *codeSpace) symmetryAfter(clues []clue) symmetry {
	var still move
	for i := range still.source {
		still.source[i] = uint8(i)
	}
	for i := range still.rename {
		still.rename[i] = uint8(i)
	}
	moves := []move{still}
	for place := 1; place < cs.Length; place++ {
		bases := moves
		if cs.Length > longestFullyPermuted {
			bases = moves[:1]
		}
		for _, base := range bases {
			for other := range place {
				m := base
				m.source[place], m.source[other] = m.source[other], m.source[place]
				moves = append(moves, m)
			}
		}
	}
	sym := symmetry{moves: moves[1:]}
	if !cs.mild { // digits have values, so none can stand for another
		sym.fresh = 1<<cs.Symbols - 1
	}
	for _, clue := range clues {
		sym = sym.after(cs, clue.guess)
	}
	return sym
}

// after keeps the moves that can leave one more guess as it is.
func (sym symmetry) after(cs *codeSpace, guess code) symmetry {
	next := symmetry{fresh: sym.fresh}
	for place := range cs.Length {
		next.fresh &^= 1 << cs.at(guess, place)
	}
	for _, m := range sym.moves {
		if m.fix(cs, guess, sym.fresh) {
			next.moves = append(next.moves, m)
		}
	}
	return next
}

// fix renames fresh colors so that the move maps guess to itself, if it can.
func (m *move) fix(cs *codeSpace, guess code, fresh uint16) bool {
	unnamed, untaken := fresh, fresh
	for place := range cs.Length {
		from, to := cs.at(guess, int(m.source[place])), cs.at(guess, place)
		if unnamed>>from&1 != 0 {
			if untaken>>to&1 == 0 {
				return false
			}
			m.rename[from] = uint8(to)
			unnamed &^= 1 << from
			untaken &^= 1 << to
		}
		if int(m.rename[from]) != to {
			return false
		}
	}
	return true
}

// isLowest reports whether no move turns guess into a lower code.
func (sym symmetry) isLowest(cs *codeSpace, guess code) bool {
	for i := range sym.moves {
		rename, unnamed, untaken := sym.moves[i].rename, sym.fresh, sym.fresh
		for place, source := range sym.moves[i].source[:cs.Length] {
			from := cs.at(guess, int(source))
			if unnamed>>from&1 != 0 {
				rename[from] = uint8(bits.TrailingZeros16(untaken))
				unnamed &^= 1 << from
				untaken &= untaken - 1
			}
			if image, own := int(rename[from]), cs.at(guess, place); image < own {
				return false
			} else if image > own {
				break
			}
		}
	}
	return true
}

// choices says which symbols are worth trying in each place of a guess.
type choices struct {
	plain     [game.MaxLength]uint16
	unheld    [game.MaxLength]uint16 // colors that no code has in the place
	fresh     uint16                 // alike, so they are brought in lowest first
	absent    uint16                 // the same for colors in no code, where none may repeat
	noRepeats bool
}

// choices drops all but one of the symbols that cannot match anything.
func (s *scorer) choices(sym symmetry) choices {
	c := choices{noRepeats: s.NoRepeats}
	all := uint16(1)<<s.Symbols - 1
	var present uint16
	for place := range s.Length {
		here := s.symbolsAt(place)
		c.plain[place] = here | lowest(all&^here)
		present |= here
	}
	if s.mild {
		return c
	}
	c.fresh, c.absent = sym.fresh&present, all&^present
	if !s.NoRepeats {
		c.absent = lowest(c.absent)
	}
	for place := range s.Length {
		c.unheld[place] = all &^ s.symbolsAt(place)
		c.plain[place] = present &^ c.fresh
	}
	return c
}

// after returns the symbols to try in a place, given those in earlier places.
func (c *choices) after(place int, prefix code, used uint16) uint16 {
	next := c.plain[place] | lowest(c.fresh&^used) | lowest(c.absent&^used)
	if c.noRepeats {
		next &^= used
	} else {
		next |= used & (c.fresh | c.absent)
	}
	// Two pegs that can earn no black in either place need only one order.
	for earlier := place - 1; earlier >= 0; earlier, prefix = earlier-1, prefix>>4 {
		if both, color := c.unheld[earlier]&c.unheld[place], uint16(1)<<(prefix&15); both&color != 0 {
			next &^= both & (color - 1)
		}
	}
	return next
}

func lowest(symbols uint16) uint16 { return symbols & -symbols }
