// Package recent remembers the results of pure functions, for all connections.
package recent

import (
	"hash/maphash"
	"math/rand/v2"
	"sync/atomic"
)

// Cache has two places for each key, so a lookup takes no lock. A new key
// replaces the one in either, and keys in use soon settle in places of their own.
type Cache[K comparable, V any] []atomic.Pointer[entry[K, V]]

type entry[K, V any] struct {
	hash  uint64
	key   K
	value V
}

var seed = maphash.MakeSeed()

// New returns a cache that holds at most size results. It works best under half full.
func New[K comparable, V any](size int) Cache[K, V] { return make(Cache[K, V], size) }

// Get returns what work last made for key, or calls it. The key must say all
// that the result depends on, and nobody may change the result.
func (c Cache[K, V]) Get(key K, work func() V) V {
	hash := maphash.Comparable(seed, key)
	places := [2]uint64{hash % uint64(len(c)), hash >> 32 % uint64(len(c))}
	for _, place := range places {
		if held := c[place].Load(); held != nil && held.hash == hash && held.key == key {
			return held.value
		}
	}
	made := &entry[K, V]{hash, key, work()}
	c[places[rand.N(len(places))]].Store(made)
	return made.value
}
