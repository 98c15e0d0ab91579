package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

var errLeft = errors.New("the player left")

// occupy stands in for requests that keep every worker of a lane busy.
func occupy(t *testing.T, pool *Pool, lane int) (release func()) {
	done := make(chan struct{})
	for range pool.queue.workers {
		go func() { _ = doWork(t.Context(), pool, lane, func(*meter) error { <-done; return nil }) }()
	}
	synctest.Wait()
	return func() { close(done) }
}

func TestAFullLaneRefusesMoreAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, large := unpacedPool(), mind(12, 15)
		release := occupy(t, pool, largeHints)
		ctx, leave := context.WithCancelCause(t.Context())
		var players sync.WaitGroup
		for range laneLengths[largeHints] {
			players.Go(func() {
				if _, err := pool.Hint(ctx, large, nil); !errors.Is(err, errLeft) {
					t.Errorf("a waiting player who left got %v", err)
				}
			})
		}
		synctest.Wait()
		if _, err := pool.Hint(ctx, large, nil); problem.CodeOf(err) != problem.Busy || pool.Waiting() != laneLengths[largeHints] {
			t.Errorf("with %d waiting, one more got %v", pool.Waiting(), err)
		}
		if _, err := pool.Hint(ctx, game.Default(game.Mastermind), nil); err != nil {
			t.Errorf("a hint on a small board: %v", err)
		}
		if _, err := pool.List(ctx, large, nil); err != nil {
			t.Errorf("a count on a large board: %v", err)
		}

		leave(errLeft)
		players.Wait()
		release()
		if _, err := pool.Hint(t.Context(), large, nil); err != nil || pool.Waiting() != 0 {
			t.Errorf("after everyone left, %d wait and a hint gets %v", pool.Waiting(), err)
		}
	})
}

func TestAReviewLetsOthersInBetweenItsRows(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // one worker
	synctest.Test(t, func(t *testing.T) {
		pool, rules := unpacedPool(), game.Default(game.Mastermind)
		release := occupy(t, pool, small)
		reviewed := false
		go func() {
			_, err := pool.Review(t.Context(), rules, played(rules, "3456", "1122", "3344", "3456"))
			reviewed = err == nil
		}()
		synctest.Wait()
		turns := 0
		for ; !reviewed; turns++ {
			last := release
			release = occupy(t, pool, small) // next in line after the review
			last()
			synctest.Wait()
		}
		release()
		if turns < 3 {
			t.Errorf("three rows were reviewed in %d turns", turns)
		}
	})
}

func TestWorkStopsSoonWhereverItIsCancelled(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 13))
	for _, test := range []struct {
		rules game.Rules
		rows  int
	}{{mind(4, 6), 1}, {mind(5, 8), 1}, {mind(10, 10), 4}, {mind(12, 15), 12}, {mild(4), 3}, {mild(12), 2}} {
		b, clues := mustRead(t, test.rules, randomRows(test.rules, random, test.rules.Random(random), test.rows))
		for pauses, finished := 1, false; !finished; pauses *= 3 {
			var m *meter
			var stoppedAt int64
			left := pauses
			m = newMeter(func() error {
				if left--; left > 0 {
					return nil
				}
				stoppedAt = m.spent
				return errLeft
			})
			if s, err := (request{codeSpace: b, clues: clues}).fitting(m); err == nil {
				b.choose(m, clues, s)
			}
			if finished = m.err == nil; !finished && m.spent-stoppedAt > 10*million {
				t.Errorf("%s: %d more steps after pause %d", name(test.rules), m.spent-stoppedAt, pauses)
			}
		}
	}
}

func TestEveryMethodReturnsTheCauseOfCancellation(t *testing.T) {
	ctx, leave := context.WithCancelCause(t.Context())
	leave(errLeft)
	pool := unpacedPool()
	for _, rules := range []game.Rules{mind(4, 6), mind(12, 15), mild(12)} {
		secret := rules.Random(fixedRandom())
		rows := randomRows(rules, rand.New(rand.NewPCG(4, 14)), secret, 2)
		_, counting := pool.List(ctx, rules, rows)
		_, hinting := pool.Hint(ctx, rules, rows)
		_, reviewing := pool.Review(ctx, rules, rows)
		_, cracking := pool.Crack(ctx, rules, secret)
		for i, err := range []error{counting, hinting, reviewing, cracking} {
			if !errors.Is(err, errLeft) {
				t.Errorf("%s, method %d: %v", name(rules), i, err)
			}
		}
	}
}

// labor pretends to compute for a while, on the clock of a synctest bubble.
func labor(d time.Duration) func(*meter) error {
	return func(m *meter) error {
		for ; d > 0 && m.spend(stepsBetweenPauses); d -= time.Millisecond {
			time.Sleep(time.Millisecond)
		}
		return nil
	}
}

func TestLongWorkTakesAThirdOfTheProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool()
		timed := func(work time.Duration) (time.Duration, error) {
			start := time.Now()
			err := doWork(t.Context(), pool, largeHints, labor(work))
			return time.Since(start), err
		}
		if took, err := timed(burst); took != burst || err != nil {
			t.Errorf("a burst took %v: %v", took, err)
		}
		if took, err := timed(10 * time.Second); took < 29*time.Second || took > 30*time.Second || err != nil {
			t.Errorf("10 s of work took %v: %v", took, err)
		}
		if took, err := timed(time.Hour); took > backstop+time.Second || problem.CodeOf(err) != problem.Busy {
			t.Errorf("endless work took %v: %v", took, err)
		}
	})
}

func TestManyPlayersAtOnceGetTheSameAnswers(t *testing.T) {
	pool := NewPool()
	var players sync.WaitGroup
	for _, rules := range []game.Rules{game.Default(game.Mastermind), game.Default(game.Mild), mind(7, 7)} {
		random := rand.New(rand.NewPCG(4, 15))
		rows := randomRows(rules, random, rules.Random(random), 5)
		want, err := pool.Hint(t.Context(), rules, rows)
		if err != nil {
			t.Fatal(err)
		}
		for range 4 {
			players.Go(func() {
				if got, err := pool.Hint(t.Context(), rules, rows); got != want || err != nil {
					t.Errorf("%s: %+v, %v; want %+v", name(rules), got, err, want)
				}
			})
		}
	}
	players.Wait()
}

func TestLongWorkHoldsUpNoQuickWork(t *testing.T) {
	pool := NewPool()
	began, release, ended := make(chan struct{}), make(chan struct{}), make(chan error)
	for range pool.queue.workers {
		go func() { ended <- pool.Run(t.Context(), false, func() { began <- struct{}{}; <-release }) }()
		<-began
	}
	ran := false
	if err := pool.Run(t.Context(), true, func() { ran = true }); err != nil || !ran {
		t.Errorf("quick work: ran is %t, error %v", ran, err)
	}
	if _, err := pool.Hint(t.Context(), game.Default(game.Mastermind), nil); err != nil {
		t.Errorf("a hint: %v", err)
	}
	close(release)
	for range pool.queue.workers {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}
