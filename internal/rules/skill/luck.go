package skill

import (
	"math/bits"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// billionths is a number of guesses before it is rounded.
type billionths int64

const oneGuess billionths = 1e9

// rounded goes to the nearest thousandth, and a half away from zero.
func (b billionths) rounded() Thousandths {
	if b < 0 {
		return -(-b).rounded()
	}
	return Thousandths((b + 5e5) / 1e6)
}

// split is how a guess divided the codes that fit before it.
type split struct {
	parts  []int
	canWin bool // one of the parts is the guess itself
	left   int  // the size of the part that came up, or 0 after a win
}

func splitBy(before solver.CodeSet, row game.Row, won bool) (s split, after solver.CodeSet) {
	after, s.parts, s.canWin = before.Split(row)
	if !won {
		s.left = after.Len()
	}
	return s, after
}

// luck is the guesses that the row was expected to leave, less those that it left.
func (s split) luck(slope int) billionths {
	var codes, total billionths
	for _, size := range s.parts {
		codes += billionths(size)
		total += billionths(size) * guessesLeft(size, slope)
	}
	if s.canWin {
		total -= guessesLeft(1, slope) // a win leaves nothing to find
	}
	return total/codes - guessesLeft(s.left, slope)
}

// guessesLeft is V(n) = max(2 - 1/n, 1 + s ln n), with s in hundredths.
func guessesLeft(n, slope int) billionths {
	if n <= 1 {
		return billionths(n) * oneGuess
	}
	return max(2*oneGuess-oneGuess/billionths(n), oneGuess+ln(n)*billionths(slope)/100)
}

// ln replaces math.Log, whose last bit differs between processors. Each
// squaring of the mantissa gives one more binary place of the logarithm.
func ln(n int) billionths {
	const places, ln2 = 28, 693_147_181
	whole := bits.Len(uint(n)) - 1
	log2, mantissa := uint64(whole), uint64(n)<<(31-whole)
	for range places {
		mantissa = mantissa * mantissa >> 31
		carry := mantissa >> 32
		log2, mantissa = log2<<1|carry, mantissa>>carry
	}
	return billionths(log2 * ln2 >> places)
}
