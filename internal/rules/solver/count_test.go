package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

// smallBoards can be searched by brute force, and cover the extremes of each rule.
var smallBoards = []game.Rules{
	mind(1, 2), mind(1, 15), mind(2, 15), mind(3, 4), mind(3, 15), mind(4, 6), mind(5, 5), mind(7, 3), mind(12, 2),
	noRepeats(1, 2), noRepeats(2, 2), noRepeats(3, 15), noRepeats(4, 10), noRepeats(6, 6),
	mild(1), mild(2), mild(3), mild(4),
}

func mustRead(t testing.TB, rules game.Rules, rows []game.Row) (*codeSpace, []clue) {
	t.Helper()
	b := newCodeSpace(rules)
	clues, err := b.readRows(rows)
	if err != nil {
		t.Fatal(err)
	}
	return b, clues
}

func (b *codeSpace) texts(codes []code) (texts []game.Code) {
	for _, c := range codes {
		texts = append(texts, b.text(c))
	}
	return texts
}

func TestEveryWayToCountAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for _, rules := range smallBoards {
		all := gametest.AllCodes(rules)
		for round := range 24 {
			rows := randomRows(rules, random, rules.Random(random), round%6)
			if round >= 18 { // a row from another game, which often contradicts
				rows = append(rows, randomRows(rules, random, rules.Random(random), 1)...)
			}
			want := bruteForce(rules, all, rows)
			b, clues := mustRead(t, rules, rows)
			surveys := map[string]survey{"join": b.survey(unmetered(), clues)}
			if !b.mild {
				surveys["frontier"] = b.surveyLarge(unmetered(), clues)
				j := newJoin(b, unmetered(), clues)
				b.eachPalette(j.meter, clues, func(p palette, _ float64) { j.addPalette(p) })
				surveys["join by palette"] = j.survey()
			}
			for method, got := range surveys {
				if !got.listed() || !slices.Equal(b.texts(got.codes), want) {
					t.Fatalf("%s %v: the %s counts %+v, want %d", name(rules), rows, method, got.Count, len(want))
				}
			}
			if found, sure := b.probe(unmetered(), clues); !sure || found != (len(want) > 0) {
				t.Fatalf("%s %v: the probe says found=%v, sure=%v of %d codes", name(rules), rows, found, sure, len(want))
			}
		}
	}
}

func TestCountsTooLargeToListAgreeWithBruteForce(t *testing.T) {
	for _, test := range []struct {
		rules game.Rules
		rows  string
	}{{mind(6, 8), "112233=1,1"}, {mind(5, 13), "12345=0,1"}, {noRepeats(6, 11), "123456=0,3"}} {
		rows := typedRows(t, test.rules, test.rows)
		want := bruteForce(test.rules, gametest.AllCodes(test.rules), rows)
		b, clues := mustRead(t, test.rules, rows)
		got := b.survey(unmetered(), clues)
		if got.listed() || got.Count != (Count{Codes: int64(len(want)), Exact: true}) {
			t.Fatalf("%s: %+v with %d listed, want a sample of %d", name(test.rules), got.Count, len(got.codes), len(want))
		}
		// A uniform sample has its mean rank near the middle.
		var meanRank float64
		for _, c := range b.texts(got.codes) {
			rank, fits := slices.BinarySearch(want, c)
			if !fits {
				t.Fatalf("%s: %s was sampled but does not fit", name(test.rules), c)
			}
			meanRank += float64(rank) / float64(len(want)*len(got.codes))
		}
		if math.Abs(meanRank-0.5) > 0.03 {
			t.Errorf("%s: the sample's mean rank is %.3f", name(test.rules), meanRank)
		}
	}
}

func TestLargeCountsMatchFormulas(t *testing.T) {
	for _, test := range []struct {
		rules game.Rules
		rows  string
		want  int64
	}{
		{mind(12, 15), "", 129_746_337_890_625},                      // 15^12
		{noRepeats(12, 15), "", 217_945_728_000},                     // 15!/3!
		{mind(10, 10), "1111111111=3,0", 120 * 4_782_969},            // C(10,3) 9^7
		{mind(10, 10), "123456789a=0,10", 1_334_961},                 // derangements of 10
		{noRepeats(10, 10), "123456789a=2,8", 45 * 14_833},           // C(10,2) derangements of 8
		{mind(12, 15), "123456789abc=7,5", 792 * 44},                 // C(12,7) derangements of 5
		{mild(10), "0000000000=10,4", 210 * 84},                      // C(10,4) C(9,3)
		{mild(12), "999999999999=-9,3 000000000000=99,11", 0},        // a 0 needs the whole 9
		{mild(12), "999999999999=-9,3 000000000000=99,12", 220 * 28}, // C(12,3) C(8,2)
	} {
		b, clues := mustRead(t, test.rules, typedRows(t, test.rules, test.rows))
		if got := b.survey(unmetered(), clues); got.Count != (Count{Codes: test.want, Exact: true}) {
			t.Errorf("%s %s: %+v, want exactly %d", name(test.rules), test.rows, got.Count, test.want)
		}
	}
}

func TestRepliesToOneMoreGuessAddUpOnTenPegs(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 2))
	rules := mind(10, 10)
	b, clues := mustRead(t, rules, randomRows(rules, random, rules.Random(random), 7))
	whole, guess := b.survey(unmetered(), clues), b.pack(rules.Random(random))
	var sum int64
	for shared := range b.Length + 1 {
		for placed := range shared + 1 {
			sum += b.survey(unmetered(), append(clues, clue{guess, reply{placed, shared}})).Codes
		}
	}
	if !whole.Exact || whole.Codes < 100 || sum != whole.Codes {
		t.Errorf("the parts hold %d codes, the whole %+v", sum, whole.Count)
	}
}

func TestEveryBoardUpToTenByTenIsCountedExactly(t *testing.T) {
	for pegs := 1; pegs <= 10; pegs++ {
		for colors := game.MinColors; colors <= 10; colors++ {
			if !newCodeSpace(mind(pegs, colors)).canShareHalves() {
				t.Errorf("%dx%d would be estimated", pegs, colors)
			}
		}
	}
}

func TestEstimatesAreMarkedAndClose(t *testing.T) {
	slowAndSerial(t)
	random := rand.New(rand.NewPCG(4, 3))
	rules := mind(10, 10)
	for n := 1; n <= 3; n++ {
		b, clues := mustRead(t, rules, randomRows(rules, random, rules.Random(random), n))
		exact, estimate := b.survey(unmetered(), clues), b.surveyLarge(unmetered(), clues)
		if ratio := float64(estimate.Codes) / float64(exact.Codes); !exact.Exact || estimate.Exact || math.Abs(ratio-1) > 0.15 {
			t.Errorf("after %d rows the estimate is %+v and the count %+v", n, estimate.Count, exact.Count)
		}
		if i := slices.IndexFunc(estimate.codes, func(c code) bool { return !b.fits(c, clues) }); i >= 0 {
			t.Errorf("%s was sampled but does not fit", b.text(estimate.codes[i]))
		}
	}
}

func TestAnEstimateShowsTwoDigits(t *testing.T) {
	for n, want := range map[int64]int64{0: 0, 99: 99, 104: 100, 996: 1000, 13_509_746_394_525: 14_000_000_000_000} {
		if got := roughly(n); got != want {
			t.Errorf("%d becomes %d, want %d", n, got, want)
		}
	}
}

// shuffledRows reorders one guess again and again. That says next to nothing of
// the colors, which makes it the hardest kind of game to count.
func shuffledRows(rules game.Rules, random *rand.Rand, secret game.Code, n int) (rows []game.Row) {
	pegs := []byte(rules.Random(random))
	for range n {
		random.Shuffle(len(pegs), func(i, j int) { pegs[i], pegs[j] = pegs[j], pegs[i] })
		rows = append(rows, played(rules, secret, game.Code(pegs))...)
	}
	return rows
}

func TestCodesAreFoundWhenTheRowsSayLittleOfTheColors(t *testing.T) {
	slowAndSerial(t)
	random := rand.New(rand.NewPCG(4, 4))
	rules := mind(12, 15)
	for _, n := range []int{25, game.MaxLimit} {
		rows := shuffledRows(rules, random, rules.Random(random), n)
		b, clues := mustRead(t, rules, rows)
		got := b.survey(unmetered(), clues)
		if fitting := bruteForce(rules, b.texts(got.codes), rows); len(fitting) == 0 || len(fitting) != len(got.codes) || got.Exact {
			t.Errorf("after %d rows: %+v, and %d of the %d codes found fit", n, got.Count, len(fitting), len(got.codes))
		}
	}
}

// variedRows changes one peg of each guess to make the next, as many people do.
func variedRows(rules game.Rules, random *rand.Rand, secret game.Code, n int) (rows []game.Row) {
	b := newCodeSpace(rules)
	guess := b.pack(rules.Random(random))
	for range n {
		guess = b.replace(guess, random.IntN(b.Length), random.IntN(b.Symbols))
		rows = append(rows, played(rules, secret, b.text(guess))...)
	}
	return rows
}

func TestCodesAreFoundWhenEachGuessVariesTheLast(t *testing.T) {
	slowAndSerial(t)
	rules, random := noRepeats(12, 15), rand.New(rand.NewPCG(15, 20))
	rows := variedRows(rules, random, rules.Random(random), 20)
	b, clues := mustRead(t, rules, rows)
	if s := b.surveyLarge(unmetered(), clues); len(s.codes) > 0 {
		t.Fatal("this game no longer needs the last resort")
	}
	hint, err := unpacedPool().Hint(t.Context(), rules, rows)
	if err != nil || hint.Remaining.Exact || hint.Remaining.Codes == 0 {
		t.Errorf("%+v, %v; want a hint and an estimate", hint, err)
	}

	for n := 15; n <= game.MaxLimit; n += 12 {
		rows := variedRows(rules, random, rules.Random(random), n)
		b, clues := mustRead(t, rules, rows)
		m := unmetered()
		m.limit = annealSteps / 10
		if found := b.texts(b.anneal(m, clues).codes); len(found) == 0 || len(bruteForce(rules, found, rows)) != len(found) {
			t.Errorf("after %d rows annealing finds %v", n, found)
		}
	}
}

func TestTheCoachNamesTheFirstRowThatRulesAGuessOut(t *testing.T) {
	rules := mind(4, 6)
	rows := played(rules, "1234", "5566", "1122", "3344")
	for guess, want := range map[game.Code]int{"1235": 0, "3344": 1, "1122": 1, "1233": 2, "1234": -1} {
		if row, out := RuledOutBy(rules, rows, guess); out != (want >= 0) || out && row != want {
			t.Errorf("%s: row %d, ruled out %v; want row %d", guess, row, out, want)
		}
	}
	rows = played(mild(2), "31", "00", "04")
	for guess, want := range map[game.Code]bool{"22": false, "40": true, "32": true} {
		if _, out := RuledOutBy(mild(2), rows, guess); out != want {
			t.Errorf("%s: ruled out %v", guess, out)
		}
	}
}
