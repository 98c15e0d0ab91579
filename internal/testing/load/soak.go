package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

var firstFrame = regexp.MustCompile(`(?s)Mastermind.*` + regexp.QuoteMeta(ansi.SetModeAutoWrap))

// The soak is read in so many periods. The first of each half is left to warm up.
const soakPeriods = 10

// period is the state of the soak, with memory averaged since the last one.
type period struct {
	visits, players int64
	rss, held, heap float64
}

// runSoak has visitors come, play a ranked game and go. New players arrive only
// in the first half, which prices their rows; in the second, memory must be flat.
func (b *bench) runSoak() {
	s := b.start(product)
	defer s.stop()
	defer s.profile("soak")()

	var visits, players atomic.Int64
	began := time.Now()
	end, thinking := began.Add(b.soak), min(b.guessEvery/4, b.soak/100)
	// Each door has players of its own, so that none takes over another's game.
	wait := s.spawn(b.visitors, func(door int) {
		for known := 0; time.Now().Before(end); visits.Add(1) {
			number := known
			if known == 0 || time.Since(began) < b.soak/2 && rand.N(2) == 0 {
				known++
				players.Add(1)
			} else {
				number = rand.N(known)
			}
			s.visit(fmt.Sprintf("v%d-%d", door, number), thinking, end)
		}
	})
	var periods [soakPeriods]period
	for i := range periods {
		const samples = 20
		p := &periods[i]
		for range samples {
			s.sleep(b.soak / soakPeriods / samples)
			p.rss += s.usage().rss / samples
			memory := s.order(reportMemory)
			p.held += memory.held / samples
			p.heap += memory.live / samples
		}
		p.visits, p.players = visits.Load(), players.Load()
	}
	wait()
	b.reportSoak(periods)
}

// visit plays one game, or hangs up in the middle of every fourth.
func (s *server) visit(name string, thinking time.Duration, end time.Time) {
	c := s.connect(name, request{"mastermind --random --new", true, firstFrame})
	defer c.close()
	// A game that was left is given up, as its rows would pass for the feedback to a new guess.
	if frame, _ := c.expect(firstFrame); strings.Contains(frame[0], "Give up") {
		c.ask("\r", openRow)
	}
	if rand.N(4) == 0 {
		end = time.Now().Add(2 * thinking)
	}
	c.play(c.pace(thinking, end))
}

func (b *bench) reportSoak(periods [soakPeriods]period) {
	t := b.table("soak: %d visitors at a time for %s", b.visitors, b.soak)
	t.row("Until", "visits", "players", "RSS (MiB)", "held by Go (MiB)", "live heap (MiB)")
	for i, p := range periods {
		t.row(b.soak*time.Duration(i+1)/soakPeriods, p.visits, p.players, p.rss/mib, p.held/mib, p.heap/mib)
	}
	t.print()
	warm, half, settled, last := periods[1], periods[soakPeriods/2-1], periods[soakPeriods/2+1], periods[soakPeriods-1]
	t.row("Live heap for each new player (bytes)", (half.heap-warm.heap)/float64(half.players-warm.players))
	t.row("Live heap for each later visit (bytes)", (last.heap-settled.heap)/float64(last.visits-settled.visits))
	t.row("RSS at the end", ratio(last.rss, settled.rss, 1.05, "the second half's start"))
	t.print()
}
