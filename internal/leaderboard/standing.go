package leaderboard

import "math"

// standing is an Entry cut down to one 64-byte cache line.
type standing struct {
	sortKey
	board       *board
	name        string
	average     float64
	games, wins uint32
}

func newStanding(on *board, e Entry) standing {
	return standing{
		sortKey: sortKey{score: scoreOf(e), reached: e.Reached, player: e.Player},
		board:   on,
		name:    e.Name,
		average: float64(e.Total) / float64(max(e.Counted, 1)),
		games:   uint32(e.Games),
		wins:    uint32(e.Wins),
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
	return bit(provisional)<<63 | min(average, math.MaxInt32)<<32 | uint64(^uint32(e.Games))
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
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
