package leaderboard

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/internal/rules/skill"
)

func TestMeansOrderExactly(t *testing.T) {
	random, rankings := rand.New(rand.NewPCG(5, 0)), New()
	var entries []Entry
	for player := range int64(5000) {
		e := randomEntry(random, classic, player+1)
		// Means that differ by far less than the thousandth to which they are shown.
		level := []skill.Thousandths{-2000, 4428, 140_000}[random.IntN(3)]
		e.Adjusted = nil
		for range min(e.Games, 50) {
			e.Adjusted = append(e.Adjusted, level+skill.Thousandths(random.IntN(2)))
		}
		rankings.Set(e.Player, []Entry{e})
		entries = append(entries, e)
	}
	provisional := func(e Entry) uint64 { return bit(e.Guest || e.Games < Established) }
	slices.SortFunc(entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(provisional(x), provisional(y)), compareMeans(x, y),
			cmp.Compare(y.Games, x.Games), cmp.Compare(x.Reached, y.Reached))
	})
	rows, _ := rankings.Top(classic, math.MaxInt)
	for i, e := range entries {
		if row := rows[i]; row.Player != e.Player || row.Skill != skill.Summarize(e.Adjusted) ||
			row.Average != float64(e.Total)/float64(e.Counted) {
			t.Fatalf("got %+v, want %+v", row, e)
		}
	}
}
