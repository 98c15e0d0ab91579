package solver

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

// The textbook strategies are other measures for the search that hints use.
func knuth(parts []int32, _ bool) int64 { return int64(slices.Max(parts)) }

func mostParts(parts []int32, _ bool) (negated int64) {
	for _, size := range parts {
		negated -= int64(min(size, 1))
	}
	return negated
}

func expectedSize(parts []int32, _ bool) (squares int64) {
	for _, size := range parts {
		squares += int64(size) * int64(size)
	}
	return squares
}

// greedy follows a measure, from an opening if one is given.
func (b *codeSpace) greedy(by measure, opening game.Code) strategy {
	s := b.newScorer(unmetered())
	return func(clues []clue, codes []code) code {
		if len(clues) == 0 && opening != "" {
			return b.pack(opening)
		}
		if len(codes) <= 2 {
			return codes[0]
		}
		return s.bestOfAll(codes, b.symmetryAfter(clues), by)
	}
}

func (b *codeSpace) hints(clues []clue, codes []code) code {
	return b.choose(unmetered(), clues, listing(codes))
}

// The Mastermind totals are those published by github.com/mikemag/Mastermind
// and github.com/widmaN/mastermind-strategy, but for expected size on 4x7 and
// without repeats. Those and Master Mild's come from a separate program.
func TestTextbookStrategiesReachTheirKnownTotals(t *testing.T) {
	for _, test := range []struct {
		rules                          game.Rules
		knuth, mostParts, expectedSize result
	}{
		{mind(4, 6), result{5801, 5}, result{5668, 6}, result{5696, 6}},
		{mind(4, 7), result{11613, 6}, result{11388, 6}, result{11409, 6}},
		{noRepeats(4, 10), result{27139, 7}, result{26751, 8}, result{26551, 7}},
		{mild(1), result{19, 2}, result{19, 2}, result{19, 2}},
		{mild(2), result{371, 6}, result{396, 9}, result{355, 6}},
		{mild(3), result{5193, 8}, result{5694, 11}, result{5102, 8}},
		{mild(4), result{66320, 10}, result{70758, 12}, result{64930, 9}},
	} {
		t.Run(name(test.rules), func(t *testing.T) {
			b := newCodeSpace(test.rules)
			if b.Codes() > 3000 {
				slowAndSerial(t)
			}
			var got [3]result
			for i, by := range []measure{knuth, mostParts, expectedSize} {
				got[i] = b.follow(b.greedy(by, ""), nil, b.everyCode())
			}
			if want := [...]result{test.knuth, test.mostParts, test.expectedSize}; got != want {
				t.Errorf("Knuth, most parts and expected size give %v, want %v", got, want)
			}
		})
	}
}

func TestFollowingTheHints(t *testing.T) {
	threeDigits := game.Default(game.Mild)
	threeDigits.Length = 3
	for _, test := range []struct {
		rules game.Rules
		want  result
	}{
		{game.Default(game.Mastermind), result{5626, 5}}, // the published optimum
		{mind(4, 7), result{11228, 6}},                   // the published optimum
		{mind(4, 8), result{20471, 7}},                   // the best published
		{noRepeats(4, 10), result{26274, 7}},             // the published optimum
		{mind(5, 8), result{178865, 8}},
		{threeDigits, result{5019, 8}},
		{game.Default(game.Mild), result{63482, 9}},
	} {
		t.Run(name(test.rules), func(t *testing.T) {
			b := newCodeSpace(test.rules)
			if b.Codes() > 3000 {
				slowAndSerial(t)
			}
			reached := map[string]bool{}
			got := b.follow(func(clues []clue, codes []code) code {
				guess := b.hints(clues, codes)
				reached[b.bookKey(clues)+string(b.text(guess))+"\n"] = true
				return guess
			}, nil, b.everyCode())
			if got != test.want {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
			if claim := claimOf(got); !strings.Contains(b.book(), claim) {
				t.Errorf("the book does not say %q: run go generate", claim)
			}
			for line := range strings.Lines(b.book()) {
				if !strings.HasPrefix(line, "#") && !reached[line] {
					t.Errorf("no game reaches the book's line %q", line)
				}
			}
		})
	}
}

func TestTheExhaustiveSearchFindsThePublishedOptima(t *testing.T) {
	slowAndSerial(t)
	b := newCodeSpace(mind(4, 6))
	search := newLookahead(b.newScorer(unmetered()), 1296)
	for left, want := range map[int]int{4: unsolvable, 5: 5626, noGoal: 5625} {
		if _, total := search.optimal(b.everyCode(), b.symmetryAfter(nil), left); total != want {
			t.Errorf("within %d guesses: %d, want %d", left, total, want)
		}
	}
}

// plainOptimum tries every guess in every position. It shares no code with the
// solver, and prunes only by the rule that n codes take 2n-1 guesses or more.
type plainOptimum struct {
	replies [][]uint8 // [guess][secret]
	known   map[string]int
}

func newPlainOptimum(rules game.Rules, all []game.Code) *plainOptimum {
	p := &plainOptimum{known: map[string]int{}}
	for _, guess := range all {
		row := make([]uint8, len(all))
		for i, secret := range all {
			f := rules.Score(secret, guess)
			row[i] = uint8(5*f.Black + f.White)
		}
		p.replies = append(p.replies, row)
	}
	return p
}

func (p *plainOptimum) best(secrets []rune, left int) int {
	switch {
	case left < min(len(secrets), 2):
		return unsolvable
	case len(secrets) <= 2:
		return 2*len(secrets) - 1
	}
	key := string(append(slices.Clip(secrets), rune(min(left, len(secrets)))))
	if _, ok := p.known[key]; !ok {
		best := unsolvable
		for guess := range p.replies {
			best = min(best, p.after(guess, secrets, left, best))
		}
		p.known[key] = best
	}
	return p.known[key]
}

func (p *plainOptimum) after(guess int, secrets []rune, left, toBeat int) int {
	var sizes [21]int
	total := len(secrets)
	for _, secret := range secrets {
		if int(secret) != guess {
			total += 1 + min(sizes[p.replies[guess][secret]], 1)
			sizes[p.replies[guess][secret]]++
		}
	}
	for reply, size := range sizes {
		if size == len(secrets) || total >= toBeat {
			return unsolvable
		}
		if size > 0 {
			part := slices.DeleteFunc(slices.Clone(secrets), func(s rune) bool { return int(p.replies[guess][s]) != reply })
			total += p.best(part, left-1) - (2*size - 1)
		}
	}
	return min(total, unsolvable)
}

func TestClassicHintsAreOptimalFromAnyPosition(t *testing.T) {
	slowAndSerial(t)
	rules := game.Default(game.Mastermind)
	all, random, pool := gametest.AllCodes(rules), rand.New(rand.NewPCG(4, 5)), unpacedPool()
	plain := newPlainOptimum(rules, all)
	index := func(c game.Code) int { return slices.Index(all, c) }
	withinFive, beyondFive := 0, 0
	for withinFive < 64 || beyondFive < 64 {
		rows := randomRows(rules, random, rules.Random(random), 1+random.IntN(3))
		rows = append(rows, slices.Repeat(rows[:1], random.IntN(3))...) // wasted guesses
		var secrets []rune
		for _, c := range bruteForce(rules, all, rows) {
			secrets = append(secrets, rune(index(c)))
		}
		if len(secrets) < 3 || len(secrets) > 36 {
			continue
		}
		left := 5 - len(rows)
		if plain.best(secrets, left) < unsolvable {
			withinFive++
		} else {
			left = noGoal
			beyondFive++
		}
		hint, err := pool.Hint(t.Context(), rules, rows)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := plain.after(index(hint.Guess), secrets, left, unsolvable), plain.best(secrets, left); got != want {
			t.Fatalf("%v: the hint %s leads to %d guesses, the best to %d", rows, hint.Guess, got, want)
		}
	}
}

// Skipping guesses must never lose a way to split the codes.
func TestTheScanMissesNoSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 6))
	for _, rules := range []game.Rules{mind(3, 7), mind(4, 5), mind(5, 3), mind(8, 2), noRepeats(3, 8), noRepeats(5, 5), mild(3)} {
		all := gametest.AllCodes(rules)
		for round := range 9 {
			rows := randomRows(rules, random, rules.Random(random), 1+round%3)
			fitting := bruteForce(rules, all, rows)
			want := map[string]game.Code{} // the lowest guess for each list of sizes
			for _, guess := range slices.Backward(all) {
				parts := map[game.Feedback]int32{}
				for _, secret := range fitting {
					parts[rules.Score(secret, guess)]++
				}
				want[profile(slices.Collect(maps.Values(parts)), slices.Contains(fitting, guess))] = guess
			}
			b, clues := mustRead(t, rules, rows)
			s, got := b.newScorer(unmetered()), map[string]game.Code{}
			s.load(b.survey(s.meter, clues).codes)
			s.scan(b.symmetryAfter(clues), func(guess code, possible bool) bool {
				if key := profile(s.parts, possible); got[key] == "" {
					got[key] = b.text(guess)
				}
				return true
			})
			if !maps.Equal(got, want) {
				t.Fatalf("%s %v: the scan finds %v, want %v", name(rules), rows, got, want)
			}
		}
	}
}

func profile(parts []int32, possible bool) string {
	sizes := slices.DeleteFunc(slices.Sorted(slices.Values(parts)), func(size int32) bool { return size == 0 })
	return fmt.Sprint(sizes, possible)
}
