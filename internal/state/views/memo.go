package views

import "sync"

// Memo lets everyone who shares a view share one drawing of it.
type Memo struct {
	mu       sync.Mutex
	drawings map[any]any
}

// Remember returns what draw made for key, calling it only the first time. The
// key must be comparable and say all that the drawing depends on, such as the
// theme and the width. draw may use the same Memo, with other keys.
func Remember[T any](m *Memo, key any, draw func() T) T {
	const kept = 256 // so that trying every window size cannot fill memory
	m.mu.Lock()
	drawing, found := m.drawings[key].(func() T)
	if !found {
		if m.drawings == nil || len(m.drawings) == kept {
			m.drawings = map[any]any{}
		}
		drawing = sync.OnceValue(draw)
		m.drawings[key] = drawing
	}
	m.mu.Unlock()
	return drawing()
}
