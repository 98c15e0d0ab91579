package arena

import (
	"math"
	"slices"
	"sync"
	"time"

	"codebreaker/internal/state/store"
)

const (
	// settleTime is far longer than a write may take, so no game that ended this
	// long ago is still to be committed, by any node.
	settleTime = 30 * time.Second
	// countedAtOnce keeps each query short, since others wait for its connection.
	countedAtOnce = 2000
	// worthKeeping bounds the memory by the games stored. Fewer are quickly counted again.
	worthKeeping = 100
)

var beginningOfTime, endOfTime = time.UnixMicro(math.MinInt64), time.UnixMicro(math.MaxInt64)

// settledCounts sums up a player's solo games that ended by a certain time. It is
// only in memory, and asks nothing of whoever writes games, such as an older node.
//
// A finished solo game changes only when all of its player's are voided,
// restored or erased. So the counts hold as long as one voided game and one that
// stands are as they were.
type settledCounts struct {
	mu      sync.Mutex
	by      time.Time
	games   int
	counts  map[store.Result]int
	samples map[bool]string // a game's id, by whether it was voided
}

// soloCounts sums up all of a player's finished solo games. It reads only those
// that it has not counted before.
func (a *Arena) soloCounts(player int64) (counts []store.ResultCount, err error) {
	kept, _ := a.copies.settled.LoadOrStore(player, &settledCounts{})
	c := kept.(*settledCounts)
	c.mu.Lock()
	defer c.mu.Unlock()

	settled := a.store.Now().Add(-settleTime)
	for more := true; more && err == nil; {
		err = a.db.Read(func(tx *store.Tx) error {
			more = c.countMore(tx, player, settled)
			if !more {
				counts = tx.SoloCounts(player, c.by, endOfTime)
			}
			return nil
		})
	}
	if c.games < worthKeeping {
		a.copies.settled.Delete(player)
	}
	counts = slices.Grow(counts, len(c.counts))
	for result, games := range c.counts {
		counts = append(counts, store.ResultCount{Result: result, Games: games})
	}
	return counts, err
}

// countMore adds the next games, and reports whether others may be left.
func (c *settledCounts) countMore(tx *store.Tx, player int64, settled time.Time) bool {
	if !c.holds(tx) {
		c.by, c.games, c.counts, c.samples = beginningOfTime, 0, map[store.Result]int{}, map[bool]string{}
	}
	games, end := tx.LastSoloEnd(player, c.by, settled, countedAtOnce)
	if games == 0 {
		return false
	}
	for _, count := range tx.SoloCounts(player, c.by, end) {
		c.games += count.Games
		c.counts[count.Result] += count.Games
		if c.samples[count.Voided] == "" {
			c.samples[count.Voided] = count.Sample
		}
	}
	c.by = end
	return games == countedAtOnce
}

func (c *settledCounts) holds(tx *store.Tx) bool {
	for voided, id := range c.samples {
		if g, found := tx.Game(id); !found || g.Voided != voided {
			return false
		}
	}
	return c.games > 0
}
