package painter

import (
	"context"
	"io"
	"runtime"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// pegs is a model that places a peg for each key, and builds its frame anew.
type pegs int

func (p pegs) Init() tea.Cmd  { return nil }
func (p pegs) View() tea.View { return tea.NewView(board(int(p) % 12)) }

func (p pegs) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if _, ok := msg.(tea.KeyPressMsg); ok {
		p++
	}
	return p, nil
}

// BenchmarkPaint times a whole frame that another screen has had too, and the change that one key makes.
func BenchmarkPaint(b *testing.B) {
	frames := [2][]string{split(board(3)), split(board(4))}
	for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI} {
		for _, part := range []string{"frame", "key"} {
			b.Run(profile.String()+"/"+part, func(b *testing.B) {
				var written int
				out := writerFunc(func(p []byte) (int, error) { written = len(p); return written, nil })
				s := screen{out: out, size: Size{120, 24}, profile: profile}
				b.ReportAllocs()
				for turn := 0; b.Loop(); turn++ {
					if part == "frame" {
						s.invalidate()
					}
					if err := s.paint(frames[turn%2]); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(written), "bytes-written")
			})
		}
	}
}

// BenchmarkIdlePrograms reports the heap and stacks that are left of a program some
// time after one key, its last frame included.
func BenchmarkIdlePrograms(b *testing.B) {
	const programs = 2000
	for b.Loop() {
		memory, goroutines := heldMemory(), runtime.NumGoroutine()
		ctx, cancel := context.WithCancel(b.Context())
		var running sync.WaitGroup
		for range programs {
			in, keys := io.Pipe()
			running.Go(func() {
				defer keys.Close()
				_, _ = Run(ctx, pegs(0),
					&Terminal{In: in, Out: io.Discard, Resized: make(chan Size), Profile: colorprofile.TrueColor})
			})
			_, _ = keys.Write([]byte("1"))
		}
		time.Sleep(2 * quietTime)
		b.ReportMetric(float64(heldMemory()-memory)/programs/1024, "KiB/program")
		b.ReportMetric(float64(runtime.NumGoroutine()-goroutines)/programs, "goroutines/program")
		b.ReportMetric(0, "ns/op")
		cancel()
		running.Wait()
	}
}

func heldMemory() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc + stats.StackInuse
}
