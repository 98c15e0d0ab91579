package main

import (
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"codebreaker/game"
)

func TestMain(m *testing.M) {
	serveIfChild()
	os.Exit(m.Run())
}

func needProc(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark reads /proc")
	}
}

// The figures mean nothing at this size. Each scenario has to reach its verdict.
func TestEveryScenarioRuns(t *testing.T) {
	needProc(t)
	t.Parallel()
	var out strings.Builder
	err := run(t.Context(), strings.Fields(`--measure 200ms --calm 20ms --idle 20ms --soak 200ms
		--boards 3 --key-rate 100 --scale 0.001 --held 4 --players 2 --guess-every 10ms
		--racers 2 --spectators 2 --moves 1 --move-every 20ms --pupils 2 --rounds 2 --duelists 3 --typists 2 --hinters 1 --visitors 2`), &out)
	if err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	targets := 6 + 2 + 3 + 3 + 3 + 1 + 3 + 2 + 2 + 1 + len(heavyCases) + 2
	if got := strings.Count(out.String(), "met: ") + strings.Count(out.String(), "MISSED: "); got != targets {
		t.Errorf("%d verdicts, want %d:\n%s", got, targets, &out)
	}
}

func TestALostResultIsFound(t *testing.T) {
	needProc(t)
	t.Parallel()
	b := &bench{dir: t.TempDir()}
	var s *server
	var g played
	err := b.try(t.Context(), func(b *bench) {
		s = b.start(product)
		defer s.stop()
		g = s.connect("alice", rankedBoard).play(atOnce)
	})
	if err != nil {
		t.Fatal(err)
	}

	if err := checkStore(t.Context(), s.dir, map[string][]played{"alice": {g}}); err != nil {
		t.Errorf("the game that was played: %v", err)
	}
	unstored := played{guesses: []string{"1234"}, outcome: game.Won}
	if err := checkStore(t.Context(), s.dir, map[string][]played{"alice": {g, unstored}}); err == nil {
		t.Error("a game that the store lacks went unnoticed")
	}
}

func TestAnyFailureEndsTheScenario(t *testing.T) {
	needProc(t)
	t.Parallel()
	for want, goWrong := range map[string]func(*server){
		"alice: the session ended": func(s *server) {
			s.connect("alice", rankedBoard).conn.Close()
			s.sleep(patience)
		},
		"one of a crowd": func(s *server) {
			var playing sync.WaitGroup
			c := s.connect("alice", rankedBoard)
			playing.Go(func() { c.expect(startEvent) })
			playing.Go(func() { s.fatalf("one of a crowd") })
			s.wait(&playing)
		},
		"the floor server has ended": func(s *server) { s.order(beginProfile, "no/such/directory") },
	} {
		var s *server
		err := (&bench{dir: t.TempDir()}).try(t.Context(), func(b *bench) {
			s = b.start(floor)
			defer s.stop()
			goWrong(s)
			t.Errorf("%s: the scenario went on", want)
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("the error is %v, want %q", err, want)
		}
		if s.process.ProcessState == nil {
			t.Errorf("%s: the server outlived the scenario", want)
		}
	}
}

func TestPercentilesAreByNearestRank(t *testing.T) {
	var samples timings
	for i := 200; i > 0; i-- {
		samples = append(samples, time.Duration(i)*time.Millisecond)
	}
	if median, p99 := samples.percentile(50), samples.percentile(99); median != 100 || p99 != 198 {
		t.Errorf("median %v and p99 %v, want 100 and 198", median, p99)
	}
}
