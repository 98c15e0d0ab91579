package lesson

import (
	"math/rand/v2"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

// recipe makes one kind of exercise.
type recipe func(maker) Exercise

// maker draws the parts of an exercise. Exercises draw again until the parts show their idea.
type maker struct {
	*rand.Rand
	rules  game.Rules
	course course
}

// sized shortens the codes, so that an idea is not lost in the counting.
func (m maker) sized(length int) maker {
	m.rules.Length = length
	return m
}

func (m maker) code() game.Code { return m.rules.Random(m.Rand) }

// symbols returns all the symbols in a random order.
func (m maker) symbols() string { return string(m.shuffled(game.Code(m.rules.Alphabet()))) }

// distinct draws a code with no symbol twice.
func (m maker) distinct() game.Code { return game.Code(m.symbols()[:m.rules.Length]) }

func (m maker) shuffled(code game.Code) game.Code {
	symbols := []byte(code)
	shuffle(m, symbols)
	return game.Code(symbols)
}

func shuffle[T any](m maker, items []T) []T {
	m.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func pick[T any](m maker, items []T) T { return items[m.IntN(len(items))] }

func (m maker) row(code, guess game.Code) game.Row {
	return game.Row{Guess: guess, Feedback: m.rules.Score(code, guess)}
}

func (m maker) rows(code game.Code, guesses ...game.Code) (rows []game.Row) {
	for _, guess := range guesses {
		rows = append(rows, m.row(code, guess))
	}
	return rows
}

// with returns the code with another symbol in one place.
func with(code game.Code, place int, symbol byte) game.Code {
	return code[:place] + game.Code(symbol) + code[place+1:]
}

// fitting lists the codes that fit the rows. Lessons use only rules whose codes can all be listed.
func fitting(rules game.Rules, rows []game.Row) []game.Code {
	all, _ := solver.AllCodes(rules)
	return slices.Collect(all.Keep(rows...).Codes())
}

func played(rows []game.Row, guess game.Code) bool {
	return slices.ContainsFunc(rows, func(row game.Row) bool { return row.Guess == guess })
}

// allDifferent reports whether no code comes twice.
func allDifferent(codes ...game.Code) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(codes)))) == len(codes)
}

// LargestGroup returns the most codes that give a guess one and the same reply.
func LargestGroup(rules game.Rules, codes []game.Code, guess game.Code) (largest []game.Code) {
	groups := map[game.Feedback][]game.Code{}
	for _, code := range codes {
		reply := rules.Score(code, guess)
		if groups[reply] = append(groups[reply], code); len(groups[reply]) > len(largest) {
			largest = groups[reply]
		}
	}
	return largest
}
