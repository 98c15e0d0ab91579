package leaderboard

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/internal/rules/skill"
)

var bySkill = Key{Rules: classic.Rules, Skill: true}

func TestSkillBoardsOrderExactly(t *testing.T) {
	total := func(e Entry) (sum int) {
		for _, adjusted := range e.Adjusted {
			sum += int(adjusted)
		}
		return sum
	}
	random, rankings := rand.New(rand.NewPCG(5, 0)), New()
	var entries []Entry
	for player := range int64(5000) {
		e := randomEntry(random, bySkill, player+1)
		// Means that differ by far less than the thousandth to which they are shown.
		level := []skill.Thousandths{-2000, 4428, 140_000}[random.IntN(3)]
		for range min(e.Games, 50) {
			e.Adjusted = append(e.Adjusted, level+skill.Thousandths(random.IntN(2)))
		}
		rankings.Add(e)
		entries = append(entries, e)
	}
	provisional := func(e Entry) uint64 { return bit(e.Guest || e.Games < Established) }
	slices.SortFunc(entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(provisional(x), provisional(y)), cmp.Compare(total(x)*len(y.Adjusted), total(y)*len(x.Adjusted)),
			cmp.Compare(y.Games, x.Games), cmp.Compare(x.Reached, y.Reached))
	})
	rows, _ := rankings.Top(bySkill, math.MaxInt)
	for i, e := range entries {
		if row := rows[i]; row.Player != e.Player || row.Skill != skill.Summarize(e.Adjusted) || row.Average != float64(e.Total)/float64(e.Counted) {
			t.Fatalf("got %+v, want %+v", row, e)
		}
	}
	if keys := rankings.Keys(); len(keys) > 0 {
		t.Errorf("the plain boards are %v", keys)
	}
}
