package tui

import (
	"fmt"
	"testing"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/views"
)

func populatedArena(b *testing.B) *arena.Arena {
	a := openArena(b)
	for i := range 2 * panelRows {
		session := enter(b, a, fmt.Sprint("player", i), fmt.Sprint("key", i))
		typeKeys(openModel(b, session, "mastermind --random", views.Settings{}), "1122\rq\r")
		session.Leave()
	}
	return a
}

// BenchmarkKey is a key's Update and drawing on a ranked board with three rows.
func BenchmarkKey(b *testing.B) {
	session := enter(b, populatedArena(b), "alice", "key")
	defer session.Leave()
	r := openModel(b, session, "mastermind --random", views.Settings{})
	typeKeys(r, "1111\r2222\r3333\r")
	b.ReportAllocs()
	for keys := []tea.Msg{keyOf('4'), keyOf(tea.KeyBackspace)}; b.Loop(); keys[0], keys[1] = keys[1], keys[0] {
		r.Update(keys[0])
		r.Lines()
	}
}

// BenchmarkFirstFrame opens a screen and draws it once.
func BenchmarkFirstFrame(b *testing.B) {
	session := enter(b, populatedArena(b), "player0", "key0")
	defer session.Leave()
	for _, line := range []string{"home", "mastermind --random"} {
		b.Run(line, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				openModel(b, session, line, views.Settings{}).Lines()
			}
		})
	}
}
