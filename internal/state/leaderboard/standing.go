package leaderboard

import (
	"math"

	"codebreaker/internal/rules/skill"
)

// standing is an Entry cut down to what a row needs.
type standing struct {
	sortKey
	ranking     *ranking
	name        string
	average     float64
	games, wins uint32
	adjusted    int32
	margin      uint32
	counted     uint8
}

func newStanding(on *ranking, e Entry) standing {
	summary := skill.Summarize(e.Adjusted)
	return standing{
		sortKey:  sortKey{score: scoreOf(e), reached: e.Reached, player: e.Player},
		ranking:  on,
		name:     e.Name,
		average:  float64(e.Total) / float64(max(e.Counted, 1)),
		games:    uint32(e.Games),
		wins:     uint32(e.Wins),
		adjusted: int32(summary.Mean),
		margin:   uint32(summary.Margin),
		counted:  uint8(summary.Games),
	}
}

// scoreOf packs the first three criteria into one number: provisional or not
// (1 bit), the average (31 bits) and the games, inverted (32 bits).
//
// The average keeps 16 binary places, and that is exact: two different means of
// at most 20 games are at least 1/380 apart, and equal ones round alike.
func scoreOf(e Entry) uint64 {
	provisional := e.Key.Day == "" && (e.Guest || e.Games < Established)
	average := uint64(e.Total) << 16 / uint64(max(e.Counted, 1))
	if e.Key.Skill {
		average = meanAdjusted(e.Adjusted)
	}
	return bit(provisional)<<63 | min(average, math.MaxInt32)<<32 | uint64(^uint32(e.Games))
}

// meanAdjusted keeps 12 binary places of a thousandth, which is exact too: two
// different means of at most 50 games are at least 1/2,450 of one apart. Luck
// has either sign, so the scale starts at -131 guesses.
func meanAdjusted(games []skill.Thousandths) uint64 {
	var total int64
	for _, adjusted := range games {
		total += int64(adjusted) + 1<<17
	}
	return uint64(max(total, 0)) << 12 / uint64(len(games))
}

func (s *standing) row(rank int) Row {
	return Row{
		Rank:        rank,
		Player:      s.player,
		Name:        s.name,
		Average:     s.average,
		Games:       int(s.games),
		Wins:        int(s.wins),
		Provisional: s.score>>63 == 1,
		Skill:       skill.Summary{Games: int(s.counted), Mean: skill.Thousandths(s.adjusted), Margin: skill.Thousandths(s.margin)},
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
