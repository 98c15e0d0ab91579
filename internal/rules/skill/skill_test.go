package skill

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
)

func rowsOf(rules game.Rules, secret game.Code, guesses ...game.Code) (rows []game.Row) {
	for _, guess := range guesses {
		rows = append(rows, game.Row{Guess: guess, Feedback: rules.Score(secret, guess)})
	}
	return rows
}

func TestWorkedExamples(t *testing.T) {
	rules := game.Default(game.Mastermind)
	if got := Adjusted(rules, rowsOf(rules, "1122", "1122")); got != 4428 {
		t.Errorf("1122 at once is %d", got)
	}
	if got := Adjusted(rules, rowsOf(rules, "3456", "1111", "1234", "2345", "3456")); got != 5081 {
		t.Errorf("3456 in four is %d", got)
	}
}

func TestOverAllSecretsTheMeanIsTheMeanScore(t *testing.T) {
	for _, rules := range boards(
		game.Rules{Length: 1}, game.Rules{Length: 2}, game.Rules{Length: 3}, game.Rules{Length: 3, Limit: 3}, game.Rules{Length: 2, Limit: 1},
		game.Rules{Length: 4, Symbols: 6}, game.Rules{Length: 4, Symbols: 6, NoRepeats: true}, game.Rules{Length: 7, Symbols: 2},
	) {
		strategies := map[string]strategy{
			"fitting": anyFit, "lowest": lowestFit, "careless": careless, "random": anyCode,
			"quitting at once": quitter(1, 0), "quitting bad positions": quitter(2, 0.02),
		}
		if rules.Length <= 3 {
			strategies["most parts"] = mostParts()
		}
		for label, s := range strategies {
			results := playAll(rules, s)
			score, _ := spread(results, plain)
			// Each game is rounded once, to the nearest thousandth.
			if mean, _ := spread(results, adjusted); math.Abs(mean-score) > 0.0005 {
				t.Errorf("%s, %s: adjusted %.5f, score %.5f", name(rules), label, mean, score)
			}
		}
	}
}

func TestDeviationsOnTheDefaultBoards(t *testing.T) {
	mind, mild := game.Default(game.Mastermind), game.Default(game.Mild)
	for label, c := range map[string]struct {
		results               []result
		mean, plain, adjusted float64
	}{
		"most parts":        {playAll(mind, mostParts()), 4.37, 0.65, 0.15},
		"any fit":           {playSome(mind, anyFit, 4000), 4.64, 0.88, 0.28},
		"any fit, the mild": {playSome(mild, anyFit, 4000), 6.85, 1.77, 0.40},
	} {
		_, noise := spread(c.results, plain)
		mean, left := spread(c.results, adjusted)
		t.Logf("%s: mean %.3f, deviation %.3f plain and %.3f adjusted", label, mean, noise, left)
		if math.Abs(mean-c.mean) > 0.03 || math.Abs(noise-c.plain) > 0.05 || math.Abs(left-c.adjusted) > 0.03 {
			t.Errorf("%s: want %.2f, %.2f and %.2f", label, c.mean, c.plain, c.adjusted)
		}
	}
}

// The reference is the formula itself, in floating point and by Rules.Score.
func TestEachRowsLuckFollowsTheFormula(t *testing.T) {
	for _, rules := range boards(game.Rules{Length: 4}, game.Rules{Length: 3, Limit: 4}, game.Rules{Length: 4, Symbols: 7, NoRepeats: true}) {
		all, _ := solver.AllCodes(rules)
		s := float64(slopeOf(rules, all)) / 100
		v := func(n int) float64 { return max(2-1/float64(n), 1+s*math.Log(float64(n))) }
		for _, r := range playSome(rules, careless, 10) {
			codes, tracker, total := slices.Collect(all.Codes()), NewTracker(rules), float64(r.score)
			for _, row := range r.rows {
				parts, win := map[game.Feedback][]game.Code{}, rules.Score(row.Guess, row.Guess)
				for _, c := range codes {
					reply := rules.Score(c, row.Guess)
					parts[reply] = append(parts[reply], c)
				}
				delete(parts, win)
				var luck float64
				for _, part := range parts {
					luck += float64(len(part)) / float64(len(codes)) * v(len(part))
				}
				if codes = parts[row.Feedback]; row.Feedback != win {
					luck -= v(len(codes))
				}
				tracker.After(row) // must leave the tracker as it was
				before := tracker.luck
				tracker, total = tracker.After(row), total+luck
				if got := (tracker.luck - before).rounded(); math.Abs(got.Guesses()-luck) > 0.000501 {
					t.Fatalf("%s, %v: luck %d, want %f", name(rules), r.rows, got, luck)
				}
			}
			if got := tracker.Adjusted(); got != r.adjusted || math.Abs(got.Guesses()-total) > 0.000501 {
				t.Fatalf("%s, %v: tracked %d, at once %d, want %f", name(rules), r.rows, got, r.adjusted, total)
			}
		}
	}
}

func TestOnALargeBoardAdjustedIsTheScore(t *testing.T) {
	for _, v := range game.Variants() {
		rules, source := game.Default(v), rand.NewPCG(1, 1)
		rules.Length = 6
		secret, miss := rules.Random(source), rules.Random(source)
		won, quit := Adjusted(rules, rowsOf(rules, secret, miss, secret)), Adjusted(rules, rowsOf(rules, secret, miss))
		if Measurable(rules) || won != 2000 || quit != 11000 {
			t.Errorf("%s: a win in two is %d, and a quit %d", v, won, quit)
		}
	}
	if len(boards(game.Rules{Length: 5, Symbols: 8})) == 0 {
		t.Error("a board of exactly 32,768 codes is not measurable")
	}
}

func otherBoards() []game.Rules {
	return boards(
		game.Rules{Length: 1}, game.Rules{Length: 2}, game.Rules{Length: 3}, game.Rules{Length: 2, Symbols: 15},
		game.Rules{Length: 4, Symbols: 6, NoRepeats: true}, game.Rules{Length: 7, Symbols: 7, NoRepeats: true},
		game.Rules{Length: 4, Symbols: 9}, game.Rules{Length: 5, Symbols: 8}, game.Rules{Length: 12, Symbols: 2},
	)
}

func TestTheFittedSlopeCutsTheNoise(t *testing.T) {
	for _, rules := range otherBoards() {
		results := playSome(rules, anyFit, 300)
		_, noise := spread(results, plain)
		if _, left := spread(results, adjusted); left > 0.55*noise {
			t.Errorf("%s: deviation %.2f plain and %.2f adjusted", name(rules), noise, left)
		}
	}
}

// Stored results rest on these, so a change to them is a change of format.
func TestSlopesNeverChange(t *testing.T) {
	var got []int
	for _, rules := range otherBoards() {
		all, _ := solver.AllCodes(rules)
		got = append(got, slopeOf(rules, all))
		rules.Limit = 3
		if slopeOf(rules, all) != got[len(got)-1] {
			t.Errorf("%s: the slope depends on the limit", name(rules))
		}
	}
	if want := []int{112, 80, 55, 97, 38, 63, 40, 37, 56, 128, 142, 105}; !slices.Equal(got, want) {
		t.Errorf("got %#v, want %v", got, want)
	}
}

func TestIntegerLogarithm(t *testing.T) {
	for n := 1; n <= solver.LargestCodeSet; n++ {
		if got := float64(ln(n)) / 1e9; math.Abs(got-math.Log(float64(n))) > 2e-8 {
			t.Fatalf("ln %d = %.9f", n, got)
		}
	}
}

func TestSummarize(t *testing.T) {
	for _, c := range []struct {
		games []Thousandths
		want  Summary
	}{
		{nil, Summary{}},
		{[]Thousandths{4428}, Summary{1, 4428, 0}},
		{[]Thousandths{4000, 5000}, Summary{2, 4500, 6353}},
		{[]Thousandths{4000, 4000, 4000}, Summary{3, 4000, 0}},
		{[]Thousandths{-1, -2}, Summary{2, -2, 6}},
		{[]Thousandths{3000, 4000, 5000, 6000, 7000}, Summary{5, 5000, 1963}},
		{slices.Repeat([]Thousandths{4000, 6000}, 7), Summary{14, 5000, 599}},  // t = 2.1604
		{slices.Repeat([]Thousandths{4000, 6000}, 25), Summary{50, 5000, 287}}, // t = 2.0096
		{slices.Repeat([]Thousandths{99000, 101000}, 500_000), Summary{1_000_000, 100_000, 2}},
	} {
		if got := Summarize(c.games); got != c.want || got.HasMargin() != (len(c.games) >= 2) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

func TestTheMarginCoversTheTrueMeanNineteenTimesInTwenty(t *testing.T) {
	for _, v := range game.Variants() {
		results := playSome(game.Default(v), anyFit, 2000)
		truth, _ := spread(results, adjusted)
		random := rand.New(rand.NewPCG(1, 2))
		for _, n := range []int{2, 5, 10, 50} {
			const trials = 2000
			games, covered := make([]Thousandths, n), 0
			for range trials {
				for i := range games {
					games[i] = results[random.IntN(len(results))].adjusted
				}
				if s := Summarize(games); math.Abs(s.Mean.Guesses()-truth) <= s.Margin.Guesses() {
					covered++
				}
			}
			share := float64(covered) / trials
			t.Logf("%s, %d games: %.1f%%", v, n, 100*share)
			if share < 0.91 || share > 0.975 {
				t.Errorf("%s: the margin of %d games is no 95%% interval", v, n)
			}
		}
	}
}
