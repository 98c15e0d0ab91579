// Package recent remembers the results of pure functions, for all connections.
package recent

import (
	"hash/maphash"
	"sync/atomic"
)

// Cache has one place for each key, so a lookup takes no lock, and a new key
// simply replaces whichever was there. The zero value is empty.
type Cache[K comparable, V any] struct {
	places [4096]atomic.Pointer[entry[K, V]]
}

type entry[K, V any] struct {
	key   K
	value V
}

var seed = maphash.MakeSeed()

// Get returns what work last made for key, or calls it. The key must say all
// that the result depends on, and nobody may change the result.
func (c *Cache[K, V]) Get(key K, work func() V) V {
	place := &c.places[maphash.Comparable(seed, key)%uint64(len(c.places))]
	if held := place.Load(); held != nil && held.key == key {
		return held.value
	}
	made := &entry[K, V]{key, work()}
	place.Store(made)
	return made.value
}
