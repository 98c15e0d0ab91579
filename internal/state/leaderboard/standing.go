package leaderboard

import (
	"math"
	"time"

	"codebreaker/internal/rules/skill"
)

// standing is an Entry cut down to what a row needs.
type standing struct {
	sortKey
	ranking     *ranking
	name        string
	total       uint32 // of the games in the average
	games, wins uint32
	adjusted    int32
	margin      uint32
	averaged    uint8 // games
	counted     uint8 // games in the skill
}

func newStanding(on *ranking, e Entry) standing {
	summary := skill.Summarize(e.Adjusted)
	return standing{
		sortKey:  sortKey{score: scoreOf(e), reached: e.Reached, player: e.Player},
		ranking:  on,
		name:     e.Name,
		total:    uint32(e.Total),
		averaged: uint8(max(e.Counted, 1)),
		games:    uint32(e.Games),
		wins:     uint32(e.Wins),
		adjusted: int32(summary.Mean),
		margin:   uint32(summary.Margin),
		counted:  uint8(summary.Games),
	}
}

// enter adds the standing to its leaderboard's trees.
func (s *standing) enter() {
	s.ranking.order.insert(s.sortKey)
	if s.canIdle() {
		s.ranking.established.insert(s.byAge())
	}
}

// leave undoes enter.
func (s *standing) leave() {
	s.ranking.order.remove(s.sortKey)
	if s.canIdle() {
		s.ranking.established.remove(s.byAge())
	}
}

// behind is the bit of a score that puts a player after the others: one who is
// provisional, or did not solve the daily.
const behind = 1 << 63

// scoreOf packs the first three criteria into one number: behind or not (1 bit),
// the mean (31 bits), and the games, inverted, or a daily's seconds (32 bits).
func scoreOf(e Entry) uint64 {
	mean := min(meanAdjusted(e.Adjusted), math.MaxInt32) << 32
	switch {
	case e.ByGuesses:
		return uint64(e.Total)
	case e.Key.Day == "":
		return behind*bit(e.Guest || e.Games < Established || e.Idle) | mean | uint64(^uint32(e.Games))
	case e.Wins == 0: // with no time, so that giving up sooner gains nothing
		return behind
	}
	return mean | uint64(uint32(max(e.Took, 0)/time.Second))
}

// meanAdjusted keeps 12 binary places of a thousandth, which is exact: two
// different means of at most 50 games are at least 1/2,450 of one apart. Luck
// has either sign, so the scale starts at -131 guesses.
func meanAdjusted(games []skill.Thousandths) uint64 {
	var total int64
	for _, adjusted := range games {
		total += int64(adjusted) + 1<<17
	}
	return uint64(max(total, 0)) << 12 / uint64(len(games))
}

func (s *standing) row(key Key, rank int) Row {
	mean := skill.Thousandths(s.adjusted)
	if key.Day != "" && !key.Exact {
		const half = 500
		mean = (mean + half/2) / half * half
	}
	return Row{
		Rank:        rank,
		Player:      s.player,
		Name:        s.name,
		Average:     float64(s.total) / float64(s.averaged),
		Games:       int(s.games),
		Wins:        int(s.wins),
		Provisional: key.Day == "" && s.score&behind != 0,
		Skill:       skill.Summary{Games: int(s.counted), Mean: mean, Margin: skill.Thousandths(s.margin)},
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
