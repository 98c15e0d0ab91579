package main

import (
	"crypto/sha256"
	"math/rand/v2"
)

// windowOf gives each name a window size of its own, the same in every run. Most
// people keep their terminal's default, and the rest have dragged it to any size.
func (s *server) windowOf(name string) (columns, rows int) {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(name))))
	switch percent := random.IntN(100); {
	case percent < 40 || s.oneSize:
		return 80, 24
	case percent < 60:
		return 120, 30 // Windows Terminal
	case percent < 70:
		return 237, 63 // all of a 1080p screen
	}
	return 80 + random.IntN(121), 24 + random.IntN(37)
}
