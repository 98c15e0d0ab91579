package main

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
)

// The baseline is the same bots in ordinary assignments.
const smallClass, fewRounds = 30, 10

// The last standings are long enough to push the last feedback out of what a client keeps.
var feedbackOrStandings = regexp.MustCompile(`"black":(\d),"white":(\d)|"played"`)

// teacherGame holds a connection, on which a teacher runs other commands.
var teacherGame = request{command: "mastermind --json", ready: startEvent}

// classCost is what the bots' guesses took, in all.
type classCost struct {
	cpu, bytes float64
	latencies  timings
}

func (c classCost) perGuess(total float64) float64 { return total / float64(len(c.latencies)) }

// runClass has a class of bots play an assignment as fast as they can, between
// two runs of the baseline, and then times its results.
func (b *bench) runClass() {
	s := b.start(product)
	defer s.stop()
	var small, large classCost
	b.playClasses(s, &small, "early", smallClass, fewRounds)
	endProfile := s.profile("class")
	room := b.playClasses(s, &large, "large", b.pupils, b.rounds)
	endProfile()
	b.playClasses(s, &small, "late", smallClass, fewRounds)

	t := b.table("class: %d bots play an assignment without a pause", b.pupils)
	t.row("for each guess", fmt.Sprintf("one room, %d rounds", b.rounds),
		fmt.Sprintf("rooms of %d, %d rounds", smallClass, fewRounds), "target")
	cpu, baseline := large.perGuess(large.cpu), small.perGuess(small.cpu)
	t.row("server CPU (ms)", cpu, baseline, ratio(cpu, baseline, 2, fmt.Sprint("rooms of ", smallClass)))
	t.row("bytes to its bot", large.perGuess(large.bytes), small.perGuess(small.bytes))
	t.row("median wait (ms)", large.latencies.percentile(50), small.latencies.percentile(50))
	t.print()
	b.timeResults(s, room)
}

// playClasses puts the bots in assignments of a size, and returns the last one's code.
func (b *bench) playClasses(s *server, sum *classCost, name string, size, rounds int) (room string) {
	var bots crowd
	for len(bots) < b.pupils {
		teacher := s.connect(fmt.Sprint(name, len(bots)), teacherGame)
		room = teacher.assign(rounds, "")
		teacher.close()
		class := s.gather(fmt.Sprint("bot", len(bots), "-"), min(size, b.pupils-len(bots)),
			request{command: "join --json " + room, ready: startEvent})
		bots = append(bots, class...)
	}
	latencies, before := make([]timings, len(bots)), s.usage()
	bots.atOnce(func(i int, bot *client) { latencies[i] = bot.playRounds(rounds) })
	sum.cpu += s.since(before).cpuMs
	sum.bytes += bots.received().bytes
	sum.latencies = append(sum.latencies, slices.Concat(latencies...)...)
	return room
}

// assign opens an assignment, with any more options, and returns its code.
func (c *client) assign(rounds int, options string) string {
	made, _ := c.run(fmt.Sprintf("assignment --json --rounds %d %s", rounds, options), "")
	return string(roomEvent.FindSubmatch(made)[1])
}

// playRounds makes random guesses that fit, and reads on to the end of the session.
func (c *client) playRounds(rounds int) (latencies timings) {
	c.mayEnd.Store(true)
	for range rounds {
		c.expect(startEvent)
		fitting := everyCode()
		for range defaultRules.Limit {
			guess := fitting.pick()
			groups, took := c.ask(string(guess)+"\n", feedbackOrStandings)
			if latencies = append(latencies, took); groups[1] == "" || groups[1] == "4" {
				break
			}
			fitting = fitting.after(guess, feedbackOf(groups))
		}
	}
	for range c.news {
		c.forget()
	}
	return latencies
}

// timeResults asks with nobody in the room, so that all is read from the store,
// and again while it is watched.
func (b *bench) timeResults(s *server, room string) {
	teacher := s.connect("large0", teacherGame)
	defer teacher.close()
	t := b.table("class: its results; the slowest of 3 (ms)")
	t.row("", "results", "--detail --csv", "target for results")
	for _, state := range []string{"cold", "watched"} {
		if state == "watched" {
			watcher := s.connect("large0", request{command: "watch --json " + room, ready: anything})
			defer watcher.close()
		}
		var plain, detail timings
		for range 3 {
			standings, took := teacher.run("results --json "+room, "")
			plain = append(plain, took)
			if done := bytes.Count(standings, fmt.Appendf(nil, `"played":%d,`, b.rounds)); done != b.pupils {
				b.fatalf("%d bots have every round, of %d", done, b.pupils)
			}
			rows, took := teacher.run("results --detail --csv "+room, "")
			detail = append(detail, took)
			if count := bytes.Count(rows, []byte("\n")) - 1; count != b.pupils*b.rounds {
				b.fatalf("the detail has %d rows, want %d", count, b.pupils*b.rounds)
			}
		}
		t.row(state, plain.percentile(100), detail.percentile(100), verdict(plain.percentile(100), 1000, " ms"))
	}
	t.print()
}
