package solver

import (
	"math/bits"
	"math/rand/v2"
	"strings"

	"codebreaker/game"
)

// symbolSlots is the number of values that a packed place can hold.
const symbolSlots = 16

// code packs four bits for each place, the first place highest, so that codes
// compare as their text does.
type code uint64

func (c code) then(symbol int) code { return c<<4 | code(symbol) }

// palette is a code without its order: four bits count each color.
type palette uint64

func peg(color int) palette { return 1 << (4 * color) }

func (p palette) count(color int) int { return int(p >> (4 * color) & 15) }

// shared counts the pegs that two palettes have in common.
func (p palette) shared(q palette) int {
	const low, ones, tops = 0x0f0f0f0f0f0f0f0f, 0x0101010101010101, 0x8080808080808080
	lesser := func(a, b palette) palette { // byte by byte
		aIsMore := ((a | tops) - b) >> 7 & ones * 15
		return b&aIsMore | a&^aIsMore
	}
	return int((lesser(p&low, q&low) + lesser(p>>4&low, q>>4&low)) * ones >> 56)
}

// reply is feedback in a form that both variants share.
type reply struct {
	placed int // places that match
	shared int // Mastermind: black and white together. Master Mild: the secret's digit sum
}

// clue is a packed row.
type clue struct {
	guess code
	reply
}

// codeSpace is all the codes that a set of rules allows. Its methods work on packed codes.
type codeSpace struct {
	game.Rules
	mild bool
}

// supported lists the variants that the solver knows. Its counting and its
// search are written for each, so it refuses any other.
var supported = []game.Variant{game.Mastermind, game.Mild}

func newCodeSpace(rules game.Rules) *codeSpace {
	return &codeSpace{Rules: rules, mild: rules.Variant == game.Mild}
}

// mostOfAColor is how often one symbol may stand in a code.
func (cs *codeSpace) mostOfAColor() int {
	if cs.NoRepeats {
		return 1
	}
	return cs.Length
}

func (cs *codeSpace) pack(text game.Code) (c code) {
	for place := range len(text) {
		c = c.then(strings.IndexByte(cs.Alphabet(), text[place]))
	}
	return c
}

func (cs *codeSpace) text(c code) game.Code {
	text := make([]byte, cs.Length)
	for place := range text {
		text[place] = cs.Alphabet()[cs.at(c, place)]
	}
	return game.Code(text)
}

func (cs *codeSpace) shift(place int) int { return 4 * (cs.Length - 1 - place) }

func (cs *codeSpace) at(c code, place int) int { return int(c >> cs.shift(place) & 15) }

func (cs *codeSpace) with(c code, place, symbol int) code {
	return c&^(15<<cs.shift(place)) | code(symbol)<<cs.shift(place)
}

func (cs *codeSpace) palette(c code) (p palette) {
	for range cs.Length {
		p += peg(int(c & 15))
		c >>= 4
	}
	return p
}

func digitSum(c code) int {
	const lowDigits = 0x0f0f0f0f0f0f0f0f
	return int((c&lowDigits + c>>4&lowDigits) * 0x0101010101010101 >> 56)
}

func differingPlaces(a, b code) int {
	x := uint64(a ^ b)
	x |= x >> 2
	return bits.OnesCount64((x | x>>1) & 0x1111111111111111)
}

func (cs *codeSpace) reply(secret, guess code) reply {
	r := reply{placed: cs.Length - differingPlaces(secret, guess)}
	if cs.mild {
		r.shared = digitSum(secret)
	} else {
		r.shared = cs.palette(secret).shared(cs.palette(guess))
	}
	return r
}

// clue packs a row whose guess is valid. It is not ok if the feedback is out of
// range, as typed feedback may be.
func (cs *codeSpace) clue(row game.Row) (c clue, ok bool) {
	c.guess = cs.pack(row.Guess)
	f := row.Feedback
	upTo := func(n, most int) bool { return n >= 0 && n <= most }
	if cs.mild {
		c.reply = reply{placed: cs.Length - f.HD, shared: digitSum(c.guess) + f.SVD}
		return c, f.Black == 0 && f.White == 0 && upTo(f.HD, cs.Length) && upTo(c.shared, 9*cs.Length)
	}
	c.reply = reply{placed: f.Black, shared: f.Black + f.White}
	return c, f.SVD == 0 && f.HD == 0 && upTo(f.Black, cs.Length) && upTo(f.White, cs.Length-f.Black)
}

func (cs *codeSpace) row(c clue) game.Row {
	feedback := game.Feedback{Black: c.placed, White: c.shared - c.placed}
	if cs.mild {
		feedback = game.Feedback{SVD: c.shared - digitSum(c.guess), HD: cs.Length - c.placed}
	}
	return game.Row{Guess: cs.text(c.guess), Feedback: feedback}
}

func (cs *codeSpace) fits(c code, clues []clue) bool {
	for _, clue := range clues {
		if cs.reply(c, clue.guess) != clue.reply {
			return false
		}
	}
	return true
}

// partition groups codes by their reply to a guess, keeping their order.
func (cs *codeSpace) partition(codes []code, guess code) [][]code {
	var partOf [(9*game.MaxLength + 1) * symbolSlots]uint16 // by reply, from 1
	sizes := make([]int, 0, 32)
	labels := make([]uint16, len(codes))
	for i, c := range codes {
		r := cs.reply(c, guess)
		label := &partOf[r.shared*symbolSlots+r.placed]
		if *label == 0 {
			sizes = append(sizes, 0)
			*label = uint16(len(sizes))
		}
		labels[i] = *label - 1
		sizes[labels[i]]++
	}
	parts, unused := make([][]code, len(sizes)), make([]code, len(codes))
	for i, size := range sizes {
		parts[i], unused = unused[:0:size], unused[size:]
	}
	for i, c := range codes {
		parts[labels[i]] = append(parts[labels[i]], c)
	}
	return parts
}

// fixedRandom returns the same stream every time, which keeps answers
// repeatable. No secret is ever drawn from it.
func fixedRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// scramble spreads a number over 64 bits (the finalizer of SplitMix64).
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
