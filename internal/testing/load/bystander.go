package main

import (
	"slices"
	"time"
)

// heavyCase is heavy work that one client can ask for, which must not hold up
// anyone else. To add one, write its prepare and list it in heavyCases.
type heavyCase struct {
	name         string
	mostSlowdown float64 // how many times its quiet p99 the bystander's may be
	prepare      preparation
}

// preparation fills a new server with what a case needs. It returns a title, and
// the work to time the bystander beside. That work may add rows to the table.
type preparation func(*bench, *server) (title string, work func(addRow))

type addRow func(label string, figure any)

// scaled is a case's full size, cut down by --scale.
func (b *bench) scaled(full int) int { return max(1, int(float64(full)*b.scale)) }

// runBystander times one player's guesses on a quiet server, and then beside each heavy case.
func (b *bench) runBystander() {
	for _, c := range heavyCases {
		if len(b.cases) == 0 || slices.Contains(b.cases, c.name) {
			b.runHeavyCase(c)
		}
	}
}

func (b *bench) runHeavyCase(c heavyCase) {
	s := b.start(product)
	defer s.stop()
	title, work := c.prepare(b, s)
	player := s.startBystander()
	defer player.stop()
	s.sleep(b.calm)
	quiet := s.observe(player, func() { s.sleep(b.measure / 6) })
	var rows [][]any
	endProfile := s.profile("bystander-" + c.name)
	busy := s.observe(player, func() {
		work(func(label string, figure any) { rows = append(rows, []any{label, "-", figure, ""}) })
	})
	endProfile()

	t := b.table("bystander, %s: %s", c.name, title)
	t.row("", "quiet", "beside it", "target")
	t.row("Guesses timed", len(quiet.guesses), len(busy.guesses), "")
	t.row("Guess to feedback, median (ms)", quiet.guesses.percentile(50), busy.guesses.percentile(50), "")
	t.compare("Guess to feedback, p99 (ms)", quiet.guesses.percentile(99), busy.guesses.percentile(99),
		c.mostSlowdown, "quiet")
	t.row("Guess to feedback, worst (ms)", quiet.guesses.percentile(100), busy.guesses.percentile(100), "")
	t.row("Server memory, most resident (MiB)", quiet.mostRSS/mib, busy.mostRSS/mib, "")
	t.row("The work took (s)", "-", busy.took.Seconds(), "")
	for _, row := range rows {
		t.row(row...)
	}
	t.print()
}

// stretch is what a bystander and the server went through while some work ran.
type stretch struct {
	guesses timings
	mostRSS float64 // bytes
	took    time.Duration
}

// observe follows the server and the bystander until work returns.
func (s *server) observe(player *server, work func()) (seen stretch) {
	player.takeTimings()
	done := make(chan struct{})
	go func() {
		defer close(done)
		began := time.Now()
		work()
		seen.took = time.Since(began)
	}()
	for {
		seen.mostRSS = max(seen.mostRSS, s.usage().rss)
		select {
		case <-done:
			s.check()
			seen.guesses = player.takeTimings()
			return seen
		case <-time.After(100 * time.Millisecond):
		}
	}
}
