package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/internal/state/store"
)

// heavyCases are the cases of the bystander scenario.
var heavyCases = []heavyCase{
	{"erasure", largeErasure},
	{"abandoned-duels", abandonedDuels},
	{"perfect-duels", duelsAtOnce(500, "duel --json --rival perfect")},
	{"large-duels", duelsAtOnce(100, largeDuel+"easy")},
	{"results-text", resultsAtOnce("")},
	{"results-csv", resultsAtOnce(" --csv")},
	{"results-json", resultsAtOnce(" --json")},
	{"history", veteranAtOnce("history --limit 10000")},
	{"mydata", veteranAtOnce("mydata")},
	{"grades", largeGradebook},
}

const largeDuel = "duel --json --pegs 12 --colors 15 --guesses 99 --rival "

var startOrBusy = regexp.MustCompile(`"event":"start"|"code":"busy"`)

// abandonedDuels asks for the computer's dearest game, and hangs up on it.
func abandonedDuels(b *bench, s *server) (string, func() [][]any) {
	count := b.scaled(30)
	leavers, other := s.gather("leaver", count, keptOpen), s.connect("other", keptOpen)
	return fmt.Sprintf("%d times %q, hanging up at once", count, largeDuel+"perfect"), func() [][]any {
		for _, c := range leavers {
			session, _, _ := c.open()
			c.must(session.Start(largeDuel + "perfect"))
		}
		s.sleep(b.calm / 10) // so that the server has begun
		for _, c := range leavers {
			c.close()
		}
		before := s.usage()
		s.sleep(b.calm)
		after := s.usage()
		took, started := other.timeDuel("duel --json --pegs 6 --colors 9 --rival perfect")
		if !started {
			s.fatalf("the solver was busy with duels that nobody waits for")
		}
		return [][]any{
			{"Server CPU once they have gone (% of a core)", after.coreShare(before)},
			{"Another player's duel starts after (ms)", milliseconds(took)},
		}
	}
}

// duelsAtOnce has so many players ask for the same duel with the computer.
func duelsAtOnce(full int, command string) func(*bench, *server) (string, func() [][]any) {
	return func(b *bench, s *server) (string, func() [][]any) {
		all := s.gather("duelist", b.scaled(full), keptOpen)
		return fmt.Sprintf("%d times %q at once", len(all), command), func() [][]any {
			var sum contest
			all.atOnce(func(c *client) {
				if took, started := c.timeDuel(command); started {
					sum.add(func() { sum.waits = append(sum.waits, took) })
				}
			})
			return [][]any{
				{"Duels refused as busy", len(all) - len(sum.waits)},
				{"Command to board, first tenth (ms)", sum.waits.percentile(10)},
				{"Command to board, median (ms)", sum.waits.percentile(50)},
				{"Command to board, worst (ms)", sum.waits.percentile(100)},
			}
		}
	}
}

// timeDuel waits for a duel's board or for the solver's refusal, and leaves.
func (c *client) timeDuel(command string) (took time.Duration, started bool) {
	began := time.Now()
	session, _, output := c.open()
	defer session.Close()
	defer time.AfterFunc(10*patience, func() { session.Close() }).Stop()
	c.must(session.Start(command))
	var seen []byte
	for buffer := make([]byte, 4<<10); !startOrBusy.Match(seen); {
		n, err := output.Read(buffer)
		if seen = append(seen, buffer[:n]...); err != nil {
			c.fatalf("%s: %q ended after %q", c.name, command, seen)
		}
	}
	return time.Since(began), startEvent.Match(seen)
}

// resultsAtOnce fills an assignment, and has many clients read all its rounds.
func resultsAtOnce(format string) func(*bench, *server) (string, func() [][]any) {
	return func(b *bench, s *server) (string, func() [][]any) {
		played := b.playClasses(s, new(classCost), "teacher", b.pupils, 1)
		teacher := s.connect("teacher0", keptOpen)
		room := string(roomEvent.FindSubmatch(teacher.output(fmt.Sprint("assignment --json --rounds ", b.rounds)))[1])
		teacher.close()
		s.restartAfter(func(tx *store.Tx) { copyRoom(tx, played, room) })
		command, readers := "results --detail"+format+" "+room, make(crowd, b.scaled(100))
		for i := range readers {
			readers[i] = s.connect("teacher0", keptOpen) // only the host sees every row
		}
		title := fmt.Sprintf("%d times %q at once, on %d entrants and %d rounds", len(readers), command, b.pupils,
			b.rounds)
		return title, func() [][]any { return readers.readAtOnce(command) }
	}
}

// veteranAtOnce has a player with many games run a report from many connections.
func veteranAtOnce(command string) func(*bench, *server) (string, func() [][]any) {
	return func(b *bench, s *server) (string, func() [][]any) {
		games, readers := b.scaled(10000), make(crowd, b.scaled(100))
		s.addVeteran("veteran", games)
		for i := range readers {
			readers[i] = s.connect("veteran", keptOpen)
		}
		title := fmt.Sprintf("%d times %q at once, on %d games", len(readers), command, games)
		return title, func() [][]any { return readers.readAtOnce(command) }
	}
}

// readAtOnce has every client run a report and read it to its end.
func (all crowd) readAtOnce(command string) [][]any {
	var total atomic.Int64
	all.atOnce(func(c *client) {
		session, _, output := c.open()
		defer session.Close()
		c.must(session.Start(command))
		size, err := io.Copy(io.Discard, output)
		c.must(cmp.Or(err, session.Wait()))
		total.Add(size)
	})
	return [][]any{{"Output, in all (MiB)", float64(total.Load()) / mib}}
}

// atOnce has every client do something, and waits for them all.
func (all crowd) atOnce(do func(*client)) {
	var doing sync.WaitGroup
	for _, c := range all {
		doing.Go(func() { do(c) })
	}
	all[0].wait(&doing)
}
