package arena

import "sync"

// Memo lets everyone who shares a view share one drawing of it.
type Memo struct {
	mu       sync.Mutex
	drawings map[any]any
}

// Remember returns what draw made for key, calling it only the first time. The
// key must be comparable and say all that the drawing depends on, such as the
// theme and the width. draw must not use the same Memo.
func Remember[T any](m *Memo, key any, draw func() T) T {
	const kept = 32 // so that trying every window size cannot fill memory
	m.mu.Lock()
	defer m.mu.Unlock()
	if drawing, ok := m.drawings[key].(T); ok {
		return drawing
	}
	if m.drawings == nil || len(m.drawings) == kept {
		m.drawings = map[any]any{}
	}
	drawing := draw()
	m.drawings[key] = drawing
	return drawing
}
