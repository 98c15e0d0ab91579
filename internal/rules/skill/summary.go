package skill

import "math"

// Summary describes the adjusted guesses of some games.
type Summary struct {
	Games  int
	Mean   Thousandths // 0 with no games
	Margin Thousandths // half the mean's 95% interval; see HasMargin
}

// HasMargin reports whether there are enough games for a margin: one game says
// nothing of how far games differ, and its Margin of 0 is not to be shown.
func (s Summary) HasMargin() bool { return s.Games > 1 }

// Summarize returns the mean, and its margin by Student's t.
func Summarize(games []Thousandths) Summary {
	s, n := Summary{Games: len(games)}, int64(len(games))
	if n == 0 {
		return s
	}
	var sum, squares int64
	for _, g := range games {
		sum += int64(g)
		squares += int64(g) * int64(g)
	}
	s.Mean = billionths(sum/n*1e6 + sum%n*1e6/n).rounded()
	if s.HasMargin() {
		// No product is added to anything, so processors that fuse a multiply with an add get the same result.
		spread := max(0, float64(squares)-float64(sum)*float64(sum)/float64(n))
		s.Margin = Thousandths(math.Round(studentT(s.Games-1) * math.Sqrt(spread/float64(n*(n-1)))))
	}
	return s
}

// studentT is the 97.5th percentile of Student's t. Past the table, three terms
// of the Cornish-Fisher expansion are within 0.0001.
func studentT(freedom int) float64 {
	table := [...]float64{
		12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622, 2.2281, 2.2010, 2.1788,
	}
	if freedom <= len(table) {
		return table[freedom-1]
	}
	f := float64(freedom)
	return 1.959964 + (2.372271+(2.822499+2.555850/f)/f)/f
}
