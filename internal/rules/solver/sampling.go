package solver

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	mostListed  = 1 << 15 // every code of 5 pegs and 8 colors
	mostSampled = 1 << 12
)

// collector counts a stream of codes. It keeps them all while they are few, and
// then a uniform sample, without ever building the codes that it passes over.
type collector struct {
	codes  []code
	seen   int64
	next   int64   // the position in the stream of the next code to keep
	chance float64 // of keeping any one code
	random *rand.Rand
}

func newCollector() collector { return collector{chance: 1, random: fixedRandom()} }

// skip counts n codes if none of them is to be kept.
func (c *collector) skip(n int64) bool {
	if c.next < c.seen+n {
		return false
	}
	c.seen += n
	return true
}

// offer counts n codes, of which nth builds one.
func (c *collector) offer(n int64, nth func(i int64) code) {
	for c.next < c.seen+n {
		c.codes = append(c.codes, nth(c.next-c.seen))
		for len(c.codes) > mostListed || c.chance < 1 && len(c.codes) > mostSampled {
			c.codes = slices.DeleteFunc(c.codes, func(code) bool { return c.random.IntN(2) == 0 })
			c.chance /= 2
		}
		c.next++
		if c.chance < 1 {
			c.next += int64(c.random.ExpFloat64() / -math.Log1p(-c.chance))
		}
	}
	c.seen += n
}

// reservoir keeps a bounded, weighted sample of a stream by priority sampling.
// An item that survives also counts for those dropped, so the weights keep their
// expected sum. Promise steers which items survive, and adds no bias.
type reservoir[T any] struct {
	entries   []entry[T]
	most      int
	threshold float64 // zero until an item has been dropped
	random    *rand.Rand
}

type entry[T any] struct {
	item                      T
	weight, promise, priority float64
}

func (r *reservoir[T]) offer(item T, weight, promise float64) {
	promise = max(promise, 1e-200) // long products must not round to nothing
	luck := 1 - r.random.Float64()
	if weight*promise <= r.threshold*luck {
		return
	}
	r.entries = append(r.entries, entry[T]{item, weight, promise, weight * promise / luck})
	if len(r.entries) <= r.most {
		return
	}
	var some [31]float64
	for i := range some {
		some[i] = r.entries[i*r.most/len(some)].priority
	}
	slices.Sort(some[:])
	r.threshold = some[len(some)/2]
	r.entries = slices.DeleteFunc(r.entries, func(e entry[T]) bool { return e.priority <= r.threshold })
}

func (r *reservoir[T]) complete() bool { return r.threshold == 0 }

// weight is the number of items that an entry stands for.
func (r *reservoir[T]) weight(e entry[T]) float64 { return max(e.weight, r.threshold/e.promise) }
