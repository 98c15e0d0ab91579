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
	value, found := c.Lookup(key)
	if !found {
		value = work()
		c.Put(key, value)
	}
	return value
}

// Lookup is the first half of Get, for work that can fail.
func (c Cache[K, V]) Lookup(key K) (value V, found bool) {
	hash := maphash.Comparable(seed, key)
	for _, place := range c.places(hash) {
		if held := place.Load(); held != nil && held.hash == hash && held.key == key {
			return held.value, true
		}
	}
	return value, false
}

// Put remembers a result that Lookup did not find.
func (c Cache[K, V]) Put(key K, value V) {
	c.put(&entry[K, V]{maphash.Comparable(seed, key), key, value})
}

func (c Cache[K, V]) places(hash uint64) [2]*atomic.Pointer[entry[K, V]] {
	return [...]*atomic.Pointer[entry[K, V]]{&c[hash%uint64(len(c))], &c[hash>>32%uint64(len(c))]}
}

// put takes a free place if there is one.
func (c Cache[K, V]) put(made *entry[K, V]) {
	places := c.places(made.hash)
	if !places[0].CompareAndSwap(nil, made) && !places[1].CompareAndSwap(nil, made) {
		places[rand.N(len(places))].Store(made)
	}
}
