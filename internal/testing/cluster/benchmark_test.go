package cluster

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

// durablePostgres commits to the disk, as a real one does.
func durablePostgres(b *testing.B) (database string) {
	postgres := pgtest.New(b)
	postgres.Stop(b, "fast")
	postgres.Start(b, "fsync=on")
	database = postgres.Database(b)
	equal(b, "fsync", queryValue[string](b, database, `SHOW fsync`), "on")
	return database
}

// BenchmarkGuesses has bots play ranked games through the proxy as fast as they
// are answered. An operation is a guess.
func BenchmarkGuesses(b *testing.B) {
	for _, nodes := range []int{1, 3} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			c := newCluster(b, layout{nodes: nodes, database: durablePostgres(b)})
			crowd := startBots(b, c.proxy.address, 60, 0)
			crowd.waitForGames(3)

			before := c.cpu()
			first := crowd.guesses.Load()
			for target := first; b.Loop(); {
				for target++; crowd.guesses.Load() < target && !b.Failed(); {
					time.Sleep(10 * time.Millisecond)
				}
			}
			guesses := float64(crowd.guesses.Load() - first)
			b.ReportMetric(guesses/b.Elapsed().Seconds(), "guesses/s")
			var total time.Duration
			for part, used := range c.cpu() {
				total += used - before[part]
				b.ReportMetric(float64((used-before[part]).Microseconds())/guesses, part+"-cpu-µs/guess")
			}
			b.ReportMetric(total.Seconds()/b.Elapsed().Seconds(), "cores")
			c.audit(crowd)
		})
	}
}

// cpu is the processor time that each part has used so far. It needs Linux.
func (c *cluster) cpu() map[string]time.Duration {
	// Any backend's parent is the server's first process.
	conn := connectDatabase(c.t, c.database)
	defer conn.Close(c.t.Context())
	backend, found := readProcess(int(conn.PgConn().PID()))
	if !found {
		return nil
	}
	parts := map[int]string{os.Getpid(): "clients", c.proxy.pid: "haproxy", backend.parent: "postgres"}
	for _, n := range c.nodes {
		parts[n.PID] = "nodes"
	}

	used := map[string]time.Duration{}
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		pid, _ := strconv.Atoi(filepath.Base(path))
		switch p, _ := readProcess(pid); {
		case pid == backend.parent:
			used["postgres"] += p.cpu + p.endedChildrenCPU
		case p.parent == backend.parent:
			used["postgres"] += p.cpu
		case parts[pid] != "":
			used[parts[pid]] += p.cpu
		}
	}
	return used
}

type process struct {
	parent                int
	cpu, endedChildrenCPU time.Duration
}

// readProcess reads /proc/PID/stat, whose fields are numbered in proc(5).
func readProcess(pid int) (_ process, found bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return process{}, false
	}
	const firstAfterName, tick = 3, 10 * time.Millisecond
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	field := func(number int) int {
		value, _ := strconv.Atoi(fields[number-firstAfterName])
		return value
	}
	return process{field(4), time.Duration(field(14)+field(15)) * tick, time.Duration(field(16)+field(17)) * tick}, true
}

// BenchmarkResultOnAnotherNode times a ranked game from sending its last guess
// to one node until an open leaderboard in the TUI on another node shows the
// result. An operation is one such game.
func BenchmarkResultOnAnotherNode(b *testing.B) {
	for _, setting := range []struct {
		name string
		bots int
		deaf bool
	}{{"idle", 0, false}, {"busy", 20, false}, {"no-notifications", 0, true}} {
		b.Run(setting.name, func(b *testing.B) {
			l := layout{database: durablePostgres(b)}
			if setting.deaf {
				l.store = startRelay(b, l.database, true).url
			}
			c := newCluster(b, l)
			const board = "mild --digits 12 --tries 1"
			player := c.connectTo(c.nodes[0], newLogin("first"))
			viewer := c.connectTo(c.nodes[1], newLogin("viewer"))
			crowd := startBots(b, c.proxy.address, setting.bots, testPause)
			crowd.waitForGames(1)

			screen := viewer.Terminal("top "+board+" --bots", apptest.PTY{})
			screen.WaitFor("Leaderboard")
			var delays []time.Duration
			first := crowd.guesses.Load()
			for games := 1; b.Loop(); games++ {
				game := start(b, player, board+" --random")
				game.await("start")
				// Uneven pauses keep the games out of step with the nodes' timers.
				time.Sleep(time.Duration(games*137%500) * time.Millisecond)

				sent := time.Now()
				game.Send("000000000000\n")
				screen.WaitUntil("the result", func(text string) bool { return showsGames(text, games) })
				delays = append(delays, time.Since(sent))
				game.Wait()
			}
			slices.Sort(delays)
			for _, percentile := range []int{50, 99} {
				b.ReportMetric(delays[(len(delays)*percentile+99)/100-1].Seconds()*1000, fmt.Sprintf("p%d-ms", percentile))
			}
			b.ReportMetric(float64(crowd.guesses.Load()-first)/b.Elapsed().Seconds(), "other-guesses/s")
			b.ReportMetric(0, "ns/op") // it would mostly be the pauses
		})
	}
}

// showsGames reads the games of the one player, which follow their skill and its margin.
func showsGames(screen string, games int) bool {
	return regexp.MustCompile(`\d\.\d\d\*? +(±\S+ +)?` + strconv.Itoa(games) + ` `).MatchString(screen)
}
