package solver

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/time/rate"

	"codebreaker/game"
)

func mind(pegs, colors int) game.Rules {
	return game.Rules{Variant: game.Mastermind, Length: pegs, Symbols: colors, Limit: game.MaxLimit}
}

func noRepeats(pegs, colors int) game.Rules {
	rules := mind(pegs, colors)
	rules.NoRepeats = true
	return rules
}

func mild(digits int) game.Rules {
	return game.Rules{Variant: game.Mild, Length: digits, Symbols: 10, Limit: game.MaxLimit}
}

func name(rules game.Rules) string {
	if rules.Variant == game.Mild {
		return "mild" + strconv.Itoa(rules.Length)
	}
	size := strconv.Itoa(rules.Length) + "x" + strconv.Itoa(rules.Symbols)
	if rules.NoRepeats {
		return size + "-no-repeats"
	}
	return size
}

func unmetered() *meter { return newMeter(func() error { return nil }) }

// unpacedPool never rests, so that tests take no longer than their work.
func unpacedPool() *Pool {
	pool := NewPool()
	pool.processor.SetLimit(rate.Inf)
	return pool
}

// typedRows reads rows in the form GUESS=A,B.
func typedRows(t testing.TB, rules game.Rules, text string) (rows []game.Row) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		guess, feedback, _ := strings.Cut(word, "=")
		first, second, _ := strings.Cut(feedback, ",")
		a, errA := strconv.Atoi(first)
		b, errB := strconv.Atoi(second)
		if errA != nil || errB != nil {
			t.Fatalf("%q is not a row", word)
		}
		row := game.Row{Guess: game.Code(guess), Feedback: game.Feedback{Black: a, White: b}}
		if rules.Variant == game.Mild {
			row.Feedback = game.Feedback{SVD: a, HD: b}
		}
		rows = append(rows, row)
	}
	return rows
}

func played(rules game.Rules, secret game.Code, guesses ...game.Code) (rows []game.Row) {
	for _, guess := range guesses {
		rows = append(rows, game.Row{Guess: guess, Feedback: rules.Score(secret, guess)})
	}
	return rows
}

func randomRows(rules game.Rules, random *rand.Rand, secret game.Code, n int) (rows []game.Row) {
	for range n {
		rows = append(rows, played(rules, secret, rules.Random(random))...)
	}
	return rows
}

func bruteForce(rules game.Rules, codes []game.Code, rows []game.Row) (fitting []game.Code) {
	for _, c := range codes {
		if _, out := RuledOutBy(rules, rows, c); !out {
			fitting = append(fitting, c)
		}
	}
	return fitting
}

// strategy picks the guess after some clues, which leave these codes.
type strategy func(clues []clue, codes []code) code

// result is how a strategy does on a set of secrets.
type result struct {
	total int // guesses still to be made, summed over the secrets
	worst int // the length of the longest game
}

// follow plays a strategy against each of the codes.
func (b *codeSpace) follow(next strategy, clues []clue, codes []code) result {
	return b.branch(clues, codes, next(clues, codes), func(clues []clue, part []code) result { return b.follow(next, clues, part) })
}

// branch makes a guess and adds up how the game goes on after each reply.
func (b *codeSpace) branch(clues []clue, codes []code, guess code, onward func([]clue, []code) result) result {
	sum := result{total: len(codes), worst: len(clues) + 1}
	for _, part := range b.partition(codes, guess) {
		if part[0] == guess {
			continue
		}
		if len(part) == len(codes) {
			panic("a guess tells nothing: " + b.bookKey(clues) + string(b.text(guess)))
		}
		r := onward(append(slices.Clip(clues), clue{guess, b.reply(part[0], guess)}), part)
		sum = result{total: sum.total + r.total, worst: max(sum.worst, r.worst)}
	}
	return sum
}

func listing(codes []code) survey {
	return survey{Count{Codes: int64(len(codes)), Exact: true}, codes}
}

func (b *codeSpace) everyCode() []code { return b.survey(unmetered(), nil).codes }

// slowAndSerial skips a long test under the race detector, which has nothing to
// find on one goroutine and would make it ten times longer.
func slowAndSerial(t *testing.T) {
	t.Helper()
	if raceDetector {
		t.Skip("long, and on one goroutine")
	}
}
