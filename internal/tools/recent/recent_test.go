package recent

import "testing"

func TestEachKeyGetsItsOwnValueAndALatestOneIsKept(t *testing.T) {
	cache := New[int, int](64)
	for key := range 3 * len(cache) {
		first := cache.Get(key, func() int { return -key })
		again := cache.Get(key, func() int { return 1 })
		if first != -key || again != -key {
			t.Fatalf("key %d gave %d and then %d", key, first, again)
		}
	}
}
