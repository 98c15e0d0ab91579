package puzzle

import (
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

// pencil is a second, plain solver, which shares no code with the reasoner. It
// holds the symbols that each place may still have.
type pencil []string

func blankPencil(rules game.Rules) pencil {
	return slices.Repeat(pencil{rules.Alphabet()}, rules.Length)
}

func (p pencil) keep(place int, wanted func(symbol rune) bool) {
	p[place] = strings.Join(slices.DeleteFunc(strings.Split(p[place], ""), func(s string) bool { return !wanted(rune(s[0])) }), "")
}

func (p pencil) allows(code game.Code) bool {
	for place, symbols := range p {
		if strings.IndexByte(symbols, code[place]) < 0 {
			return false
		}
	}
	return true
}

// exhaust repeats a pass until it changes nothing, and returns the marks in a row.
func (p pencil) exhaust(pass func()) game.Code {
	for before := (pencil{}); !slices.Equal(before, p); {
		before = slices.Clone(p)
		pass()
	}
	return game.Code(strings.Join(p, ""))
}

func fitting(rules game.Rules, codes []game.Code, row game.Row) []game.Code {
	return slices.DeleteFunc(slices.Clone(codes), func(c game.Code) bool { return rules.Score(c, row.Guess) != row.Feedback })
}

// solveByGroups draws every conclusion from rows taken singly, or two at a time.
func solveByGroups(puzzle Puzzle, codes []game.Code, inPairs bool) game.Code {
	var groups [][]game.Code
	for i, row := range puzzle.Clues {
		fit := fitting(puzzle.Rules, codes, row)
		groups = append(groups, fit)
		for j := 0; j < i && inPairs; j++ {
			groups = append(groups, fitting(puzzle.Rules, fit, puzzle.Clues[j]))
		}
	}
	p := blankPencil(puzzle.Rules)
	return p.exhaust(func() {
		for i := range groups {
			groups[i] = slices.DeleteFunc(groups[i], func(c game.Code) bool { return !p.allows(c) })
			for place := range p {
				p.keep(place, func(s rune) bool {
					return slices.ContainsFunc(groups[i], func(c game.Code) bool { return rune(c[place]) == s })
				})
			}
		}
	})
}

// solveAsAChild only counts a row's right pegs, drops symbols that a row has no
// room for, and tries what is left in the last place.
func solveAsAChild(puzzle Puzzle, codes []game.Code) game.Code {
	p := blankPencil(puzzle.Rules)
	right := make([]int, len(puzzle.Clues))
	for i, row := range puzzle.Clues {
		fit := fitting(puzzle.Rules, codes, row)
		for place := range p {
			p.keep(place, func(s rune) bool {
				return slices.ContainsFunc(fit, func(c game.Code) bool { return strings.ContainsRune(string(c), s) })
			})
			if fit[0][place] == row.Guess[place] {
				right[i]++
			}
		}
	}
	return p.exhaust(func() {
		for i, row := range puzzle.Clues {
			var sure, unsure []int
			for place, peg := range row.Guess {
				if p[place] == string(peg) {
					sure = append(sure, place)
				} else if strings.ContainsRune(p[place], peg) {
					unsure = append(unsure, place)
				}
			}
			for _, place := range unsure {
				if len(sure) == right[i] || len(sure)+len(unsure) == right[i] {
					p.keep(place, func(s rune) bool { return (s == rune(row.Guess[place])) == (len(sure) < right[i]) })
				}
			}
			for place := range p {
				if before, after := strings.Join(p[:place], ""), strings.Join(p[place+1:], ""); len(before+after) == len(p)-1 {
					p.keep(place, func(s rune) bool {
						return puzzle.Rules.Score(game.Code(before+string(s)+after), row.Guess) == row.Feedback
					})
				}
			}
		}
	})
}

func TestEachLevelNeedsItsReasoning(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		codes := gametest.AllCodes(rules)
		for level := 1; level <= Levels; level++ {
			for seed := 100; seed < 115; seed++ {
				p := generate(t, rules, level, seed)
				got := []bool{solveAsAChild(p, codes) == p.Answer, solveByGroups(p, codes, false) == p.Answer, solveByGroups(p, codes, true) == p.Answer}
				if want := []bool{level == 1, level <= 2, level <= 4}; !slices.Equal(got, want) {
					t.Errorf("%+v: solved by a child, by single rows and by pairs: %v, want %v", p, got, want)
				}
			}
		}
	}
}
