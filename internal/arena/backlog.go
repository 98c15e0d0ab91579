package arena

import (
	"maps"
	"slices"
	"sync"

	"codebreaker/internal/tools/wake"
)

// backlog is a set of things that wait for a background job.
type backlog[T comparable] struct {
	filled chan struct{}
	mu     sync.Mutex
	items  map[T]struct{}
}

func newBacklog[T comparable]() *backlog[T] {
	return &backlog[T]{filled: make(chan struct{}, 1), items: map[T]struct{}{}}
}

func (b *backlog[T]) add(items ...T) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, item := range items {
		b.items[item] = struct{}{}
		wake.Nudge(b.filled)
	}
}

// take empties it.
func (b *backlog[T]) take() []T {
	b.mu.Lock()
	defer b.mu.Unlock()
	items := slices.Collect(maps.Keys(b.items))
	b.items = map[T]struct{}{}
	return items
}
