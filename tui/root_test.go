package tui

import (
	"testing"

	"codebreaker/internal/state/views"

	tea "charm.land/bubbletea/v2"
)

func TestEscapeAfterAPauseStopsWaitingForTheSolver(t *testing.T) {
	r := openModel(t, enter(t, openArena(t), "alice", "key"), "mastermind --practice --random", views.Settings{})
	board := r.screen
	for _, key := range []rune{'h', tea.KeyLeft} {
		r.press(keyOf(key)) // the hint's command is never run
	}
	r.heldAt = r.heldAt.Add(1000 * burstGap) // no pause, however slow the machine
	if r.press(keyOf(tea.KeyEscape)); r.screen != board {
		t.Fatal("an Esc in a burst went ahead of the keys before it")
	}
	r.heldAt = r.heldAt.Add(-2 * burstGap)
	if r.press(keyOf(tea.KeyEscape)); r.screen == board {
		t.Error("an Esc after a pause was held")
	}
}
