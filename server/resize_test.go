package server_test

import (
	"testing"
	"time"

	"codebreaker/internal/app"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/tools/painter"
)

func TestAZeroDimensionIsIgnored(t *testing.T) {
	t.Parallel()
	terminals := make(chan *dispatch.Terminal, 1)
	s := apptest.Start(t, apptest.Options{
		Flags:  []string{"--store", "memory"},
		Tuning: app.Tuning{Before: func(client *dispatch.Client) { terminals <- client.Terminal }},
	})
	// Line mode leaves the resizes for the test to read.
	channel, err := openRaw(s.Player("alice"), aGame+" --plain", "xterm", 120, 40)
	check(t, err)
	resized := (<-terminals).Resized
	for _, step := range []struct {
		width, height uint32
		want          painter.Size
	}{
		{100, 0, painter.Size{Width: 100, Height: 40}},
		{0, 30, painter.Size{Width: 100, Height: 30}},
		{0, 0, painter.Size{Width: 100, Height: 30}},
	} {
		check(t, resizeRaw(channel, step.width, step.height))
		select {
		case got := <-resized:
			if got != step.want {
				t.Errorf("after %dx%d the size is %v, want %v", step.width, step.height, got, step.want)
			}
		case <-time.After(apptest.Patience):
			t.Fatal("no size came")
		}
	}
}
