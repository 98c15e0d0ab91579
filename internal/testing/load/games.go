package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"

	"codebreaker/game"
	"codebreaker/internal/app"
)

// openRow finds the pointer to the next row, after a guess or on a new board.
var openRow = regexp.MustCompile(`▸`)

// runGames has some of a crowd play ranked games in the TUI, while the others
// sit on the same board with its live leaderboard in view.
func (b *bench) runGames() {
	s := b.start(product, "--max-connections", strconv.Itoa(b.held+10))
	defer s.stop()
	s.addTopPlayer()
	all := s.gather("player", b.held, rankedBoard)
	all.settle(b.calm)
	players, onlookers := all[:b.players], all[b.players:]

	var ages timings
	var games map[string][]played
	shownBefore := onlookers.received()
	spent := s.measure("games", func() {
		var watching sync.WaitGroup
		watching.Go(func() { ages = s.timeRenames(onlookers, b.measure) })
		games = players.playUntil(time.Now().Add(b.measure), b.guessEvery)
		s.wait(&watching)
	})
	peakRSS, shown := s.usage().peakRSS, onlookers.received()
	s.stop() // with SIGKILL: whatever was shown must have been committed
	b.must(checkStore(b.ctx, s.dir, games))

	var latencies timings
	var finished float64
	for _, own := range games {
		for _, g := range own {
			if latencies = append(latencies, g.latencies...); g.outcome != game.Playing {
				finished++
			}
		}
	}
	t := b.table("games: %d connections, of which %d guess every %s for %s", b.held, b.players, b.guessEvery, b.measure)
	t.row("Guesses, and how many a second", len(latencies), float64(len(latencies))/spent.seconds)
	t.row("Games finished", finished, "met: no error, and the store holds every game as it was played")
	t.row("Guess to feedback, median and p99 (ms)", latencies.percentile(50), latencies.percentile(99))
	t.row("p99 against the median", ratio(latencies.percentile(99), latencies.percentile(50), 10, "the median"))
	t.row("Server CPU (% of a core)", spent.coreShare())
	t.row("Server memory, peak (MiB)", peakRSS/mib)
	t.row("Bytes a second to an onlooker", (shown.bytes-shownBefore.bytes)/spent.seconds/float64(len(onlookers)))
	t.row("Onlookers redrawn a second", (shown.reads-shownBefore.reads)/spent.seconds)
	t.row("Age of an onlooker's rows, median and p99 (ms)", ages.percentile(50), ages.percentile(99),
		verdict(ages.percentile(99)/1000, 2, " s"))
	t.print()
}

// playUntil returns each player's games by name, the unfinished last one too.
func (all crowd) playUntil(end time.Time, guessEvery time.Duration) map[string][]played {
	games := make([][]played, len(all))
	all.atOnce(func(i int, c *client) {
		next := c.pace(guessEvery, end)
		for {
			g := c.play(next)
			if len(g.guesses) > 0 {
				games[i] = append(games[i], g)
			}
			if g.outcome == game.Playing {
				return
			}
			c.ask("n", openRow)
		}
	})
	byName := map[string][]played{}
	for i, c := range all {
		byName[c.name] = games[i]
	}
	return byName
}

// checkStore compares the store's export with what the players saw: every guess
// and outcome, and the number of games in each standing.
func checkStore(ctx context.Context, dir string, games map[string][]played) error {
	var export, complaint bytes.Buffer
	process := app.Process{Args: []string{"export", "--data-dir", dir}, Stdout: &export, Stderr: &complaint}
	if app.Run(ctx, process) != 0 {
		return fmt.Errorf("cannot export the store: %s", &complaint)
	}
	names, stored, ranked := map[string]string{}, map[string]string{}, map[string]int{}
	for records := json.NewDecoder(&export); records.More(); {
		var r struct {
			Type, Name string
			ID, Player json.RawMessage
			Guesses    []string
			Outcome    game.Outcome
			Games      int
		}
		if err := records.Decode(&r); err != nil {
			return fmt.Errorf("cannot read the export: %w", err)
		}
		switch name := names[string(r.Player)]; r.Type {
		case "player":
			names[string(r.ID)] = r.Name
		case "game":
			stored[name] += fmt.Sprintln(r.Guesses, r.Outcome)
		case "standing":
			ranked[name] = r.Games
		}
	}
	for name, own := range games {
		seen, finished := "", 0
		for _, g := range own {
			if seen += fmt.Sprintln(g.guesses, g.outcome); g.outcome != game.Playing {
				finished++
			}
		}
		if stored[name] != seen || ranked[name] != finished {
			return fmt.Errorf("a result is lost: %s finished %d of\n%sbut the store ranks %d of\n%s", name, finished,
				seen, ranked[name], stored[name])
		}
	}
	return nil
}
