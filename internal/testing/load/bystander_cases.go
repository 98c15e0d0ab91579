package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"sync/atomic"
	"time"

	"codebreaker/internal/state/store"
)

// heavyCases are the cases of the bystander scenario, each with the slowdown that it may cause.
var heavyCases = []heavyCase{
	{"erasure", 10, largeErasure},
	{"abandoned-duels", 10, abandonedDuels},
	{"perfect-duels", 10, duelsAtOnce(500, "duel --json --rival perfect")},
	{"large-duels", 10, duelsAtOnce(100, largeDuel+"easy")},
	{"results-text", 10, resultsAtOnce("")},
	{"results-csv", 10, resultsAtOnce(" --csv")},
	{"results-json", 10, resultsAtOnce(" --json")},
	{"history", 10, veteranAtOnce("history --limit 10000")},
	{"mydata", 10, veteranAtOnce("mydata")},
	{"grades", 3, largeGradebook},
}

const largeDuel = "duel --json --pegs 12 --colors 15 --guesses 99 --rival "

var startOrBusy = regexp.MustCompile(`"event":"start"|"code":"busy"`)

// largeErasure erases a player who has a long history, and as many open duels as one may have.
func largeErasure(b *bench, s *server) (string, func(addRow)) {
	duels, games := b.scaled(500), b.scaled(48000)
	s.addVeteran("leaver", games)
	leaver := s.connect("leaver", request{"home", true, anything}) // a game would end with its player, and hang up
	for range duels {
		leaver.guessOnce("duel --json --rival easy")
	}
	return fmt.Sprintf("forget --yes, with %d games and %d open duels", games, duels), func(add addRow) {
		_, took := leaver.run("forget --yes", "")
		s.sleep(b.measure / 6) // the games are deleted after the answer
		add("The answer came after (ms)", milliseconds(took))
	}
}

// guessOnce makes one guess in a game, and hangs up on it.
func (c *client) guessOnce(command string) {
	session := c.begin(command)
	defer session.Close()
	defer session.closeAfter(patience).Stop()
	session.readUntil(startEvent)
	session.write("1122\n")
	session.readUntil(feedbackEvent)
}

// abandonedDuels asks for the computer's dearest game, and hangs up on it.
func abandonedDuels(b *bench, s *server) (string, func(addRow)) {
	count := b.scaled(30)
	leavers, other := s.gather("leaver", count, keptOpen), s.connect("other", keptOpen)
	return fmt.Sprintf("%d times %q, hanging up at once", count, largeDuel+"perfect"), func(add addRow) {
		for _, c := range leavers {
			c.begin(largeDuel + "perfect")
		}
		s.sleep(b.calm / 10) // so that the server has begun
		for _, c := range leavers {
			c.close()
		}
		before := s.usage()
		s.sleep(b.calm)
		add("Server CPU once they have gone (% of a core)", s.since(before).coreShare())
		took, started := other.timeDuel("duel --json --pegs 6 --colors 9 --rival perfect")
		if !started {
			s.fatalf("the solver was busy with duels that nobody waits for")
		}
		add("Another player's duel starts after (ms)", milliseconds(took))
	}
}

// duelsAtOnce has so many players ask for the same duel with the computer.
func duelsAtOnce(full int, command string) preparation {
	return func(b *bench, s *server) (string, func(addRow)) {
		all := s.gather("duelist", b.scaled(full), keptOpen)
		return fmt.Sprintf("%d times %q at once", len(all), command), func(add addRow) {
			var sum contest
			all.atOnce(func(_ int, c *client) {
				if took, started := c.timeDuel(command); started {
					sum.add(func() { sum.waits = append(sum.waits, took) })
				}
			})
			add("Duels refused as busy", len(all)-len(sum.waits))
			add("Command to board, first tenth (ms)", sum.waits.percentile(10))
			add("Command to board, median (ms)", sum.waits.percentile(50))
			add("Command to board, worst (ms)", sum.waits.percentile(100))
		}
	}
}

// timeDuel waits for a duel's board or for the solver's refusal, and leaves.
func (c *client) timeDuel(command string) (took time.Duration, started bool) {
	began := time.Now()
	session := c.begin(command)
	defer session.Close()
	defer session.closeAfter(10 * patience).Stop()
	seen := session.readUntil(startOrBusy)
	return time.Since(began), startEvent.Match(seen)
}

// resultsAtOnce fills an assignment, and has many clients read all its rounds.
func resultsAtOnce(format string) preparation {
	return func(b *bench, s *server) (string, func(addRow)) {
		played := b.playClasses(s, new(classCost), "teacher", b.pupils, 1)
		teacher := s.connect("teacher0", keptOpen)
		room := teacher.assign(b.rounds, "")
		teacher.close()
		s.restartAfter(func(tx *store.Tx) { copyRoom(tx, played, room) })
		// Only the host sees every row.
		return b.readAtOnce(s, "teacher0", "results --detail"+format+" "+room,
			fmt.Sprintf("%d entrants and %d rounds", b.pupils, b.rounds))
	}
}

// veteranAtOnce has a player with many games run a report from many connections.
func veteranAtOnce(command string) preparation {
	return func(b *bench, s *server) (string, func(addRow)) {
		games := b.scaled(10000)
		s.addVeteran("veteran", games)
		return b.readAtOnce(s, "veteran", command, fmt.Sprint(games, " games"))
	}
}

// readAtOnce connects a player many times. The work is to run a report on each, and read it to its end.
func (b *bench) readAtOnce(s *server, player, command, subject string) (string, func(addRow)) {
	readers := make(crowd, b.scaled(100))
	for i := range readers {
		readers[i] = s.connect(player, keptOpen)
	}
	return fmt.Sprintf("%d times %q at once, on %s", len(readers), command, subject), func(add addRow) {
		var total atomic.Int64
		readers.atOnce(func(_ int, c *client) {
			session := c.begin(command)
			defer session.Close()
			size, err := io.Copy(io.Discard, session.output)
			c.must(cmp.Or(err, session.Wait()))
			total.Add(size)
		})
		add("Output, in all (MiB)", float64(total.Load())/mib)
	}
}
