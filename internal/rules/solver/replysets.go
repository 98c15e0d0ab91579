package solver

import (
	"math/bits"
	"slices"
)

// replySets gives the exhaustive search a quick floor for small sets of codes.
// It keeps a row for each code: that code's reply to every guess of the code space,
// as one bit of sixteen, four guesses to a word. The union of the rows then
// shows how many parts each guess makes. It suits code spaces of up to four pegs.
type replySets struct {
	*codeSpace
	guesses []code // ascending
	rows    map[code][]uint64
	union   []uint64
}

func newReplySets(cs *codeSpace, guesses []code) *replySets {
	return &replySets{
		codeSpace: cs, guesses: guesses, rows: map[code][]uint64{}, union: make([]uint64, (len(guesses)+3)/4),
	}
}

func (r *replySets) row(m *meter, secret code) []uint64 {
	row, ok := r.rows[secret]
	if !ok {
		m.spend(12 * len(r.guesses))
		row = make([]uint64, len(r.union))
		for i, guess := range r.guesses {
			reply := r.reply(secret, guess)
			row[i/4] |= 1 << (i%4*16 + reply.shared*(reply.shared+1)/2 + reply.placed)
		}
		r.rows[secret] = row
	}
	return row
}

// floor allows three guesses for each code, less one for each part, whose first
// code may fall a guess sooner, and less one more if the guess can win.
func (r *replySets) floor(m *meter, codes []code) int {
	union := r.union
	m.spend(len(union) * (len(codes) + 8) / 2)
	clear(union)
	for _, c := range codes {
		for i, replies := range r.row(m, c)[:len(union)] {
			union[i] |= replies
		}
	}
	saved := 0
	for _, four := range union {
		saved = max(saved, bits.OnesCount16(uint16(four)), bits.OnesCount16(uint16(four>>16)),
			bits.OnesCount16(uint16(four>>32)), bits.OnesCount16(uint16(four>>48)))
	}
	for _, c := range codes {
		i, _ := slices.BinarySearch(r.guesses, c)
		saved = max(saved, 1+bits.OnesCount16(uint16(union[i/4]>>(i%4*16))))
	}
	return 3*len(codes) - saved
}
