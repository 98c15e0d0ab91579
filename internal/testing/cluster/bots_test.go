package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// Bots try the codes of a small board in order. So a game takes about five
// guesses, as real ones do, and a missing or doubled guess stands out.
const (
	botBoard = "mastermind --pegs 2 --colors 3 --guesses 7"
	botLimit = 7
)

var botGuesses = []string{"11", "12", "13", "21", "22", "23", "31"}

// bots play ranked games through one address. Like people, they try a guess
// again when told to, and come back when they are cut off.
type bots struct {
	t       testing.TB
	address string
	pause   time.Duration // before each game
	cancel  context.CancelFunc
	playing sync.WaitGroup
	all     []*bot
	guesses atomic.Int64 // that were answered

	mu       sync.Mutex
	problems map[string]string // the message of each error code that was met
}

type bot struct {
	*bots
	login    apptest.Login
	finished atomic.Int64
	seen     map[string]progress // by game
}

// progress is how far a game has come.
type progress struct {
	turns   int
	outcome string // "" until it is over
}

// testPause keeps bots from taking the CPU that other tests need.
const testPause = 100 * time.Millisecond

func startBots(t testing.TB, address string, count int, pause time.Duration) *bots {
	ctx, cancel := context.WithCancel(context.Background())
	crowd := &bots{t: t, address: address, pause: pause, cancel: cancel, problems: map[string]string{}}
	for i := range count {
		b := &bot{bots: crowd, login: newLogin(fmt.Sprint("bot", i)), seen: map[string]progress{}}
		crowd.all = append(crowd.all, b)
		crowd.playing.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(testPause) {
				b.visit(ctx)
			}
		})
	}
	t.Cleanup(crowd.stop)
	return crowd
}

// stop lets the games under way run to their end.
func (crowd *bots) stop() {
	crowd.cancel()
	crowd.playing.Wait()
}

// waitForGames waits until every bot has finished so many more games.
func (crowd *bots) waitForGames(more int64) {
	crowd.t.Helper()
	var before []int64
	for _, b := range crowd.all {
		before = append(before, b.finished.Load())
	}
	for i, b := range crowd.all {
		poll.Until(crowd.t, b.login.User+" to finish games", func() bool { return b.finished.Load() >= before[i]+more })
	}
}

func (crowd *bots) told(code string) string {
	crowd.mu.Lock()
	defer crowd.mu.Unlock()
	return crowd.problems[code]
}

// visit plays games on one connection, until something ends it.
func (b *bot) visit(ctx context.Context) {
	client, err := apptest.Dial(b.t, b.address, b.login)
	if err != nil {
		return
	}
	defer client.Close()
	for ctx.Err() == nil && b.play(client) == nil {
		b.finished.Add(1)
		time.Sleep(b.pause)
	}
}

func (b *bot) play(client *apptest.Client) error {
	defer time.AfterFunc(apptest.Patience, func() {
		b.t.Errorf("%s was left waiting", b.login.User)
		client.Close()
	}).Stop()
	session, err := client.NewSession()
	if err != nil {
		return err
	}
	defer session.Close()
	in, inErr := session.StdinPipe()
	out, outErr := session.StdoutPipe()
	if err := errors.Join(inErr, outErr, session.Start(botBoard+" --random --json")); err != nil {
		return err
	}

	var id string
	for events := json.NewDecoder(out); ; {
		var e event
		if err := events.Decode(&e); err != nil {
			return err
		}
		turns := b.seen[id].turns
		switch e.Event {
		case "start":
			id, turns = e.Game, len(e.History)
			if turns < b.seen[id].turns {
				b.t.Errorf("game %s came back with %d of %d answered guesses", id, turns, b.seen[id].turns)
			}
		case "feedback":
			b.guesses.Add(1)
			turns++
		case "end":
			b.seen[id] = progress{e.Guesses, e.Outcome}
			return nil
		case "error":
			b.mu.Lock()
			b.problems[e.Code] = e.Message
			b.mu.Unlock()
			if !e.Retry {
				return errors.New(e.Message)
			}
			time.Sleep(testPause)
		}
		b.seen[id] = progress{turns: turns}
		// After a winning guess this one is spare, and the server never reads it.
		if turns < botLimit {
			_, _ = fmt.Fprintln(in, botGuesses[turns]) // a failure shows when reading
		}
	}
}

type storedGame struct {
	ID, Name, Outcome, Secret string
	Guesses                   []string
	PlayedAt, Adjusted        int64
}

func (c *cluster) botGames() []storedGame {
	return query[storedGame](c.t, c.database, `SELECT games.id, name, outcome, secret,
			ARRAY(SELECT guess FROM moves WHERE game = games.id ORDER BY turn), played_at, adjusted
		FROM games JOIN players ON players.id = player WHERE name LIKE 'bot%' ORDER BY played_at`)
}

// audit stops the bots, and holds what they were told against the database,
// and the database against every node's leaderboard.
func (c *cluster) audit(crowd *bots) {
	t := c.t
	t.Helper()
	crowd.stop()
	games := c.botGames()
	stored := map[string]storedGame{}
	for _, g := range games {
		stored[g.ID] = g
		if !slices.Equal(g.Guesses, botGuesses[:len(g.Guesses)]) {
			t.Errorf("a guess is missing or doubled in %+v", g)
		}
	}
	for _, b := range crowd.all {
		for id, seen := range b.seen {
			g := stored[id]
			if len(g.Guesses) < seen.turns || seen.outcome != "" && (progress{len(g.Guesses), g.Outcome}) != seen {
				t.Errorf("%s saw %+v of game %s, but the database has %+v", b.login.User, seen, id, g)
			}
		}
	}

	want := boardOf(games)
	equal(t, "players on the board", len(want), len(crowd.all))
	for _, n := range c.nodes {
		viewer := n.Player("viewer")
		var got []boardRow
		defer func() {
			if !slices.Equal(got, want) {
				t.Logf("%s has the board\n%v\nbut the games give\n%v", n.name, got, want)
			}
		}()
		poll.Until(t, n.name+"'s board to be right", func() bool {
			got = list[boardRow](t, viewer, "top "+botBoard+" --bots --limit 100")
			return slices.Equal(got, want)
		})
	}
}

type boardRow struct {
	Rank        int
	Name        string
	Average     float64
	Games, Wins int
	Provisional bool
}

// boardOf works a leaderboard out from games, oldest first, by the documented rules.
func boardOf(games []storedGame) (board []boardRow) {
	const counted, established = 20, 10
	scores, reached := map[string][]int{}, map[string]int64{}
	adjusted := map[string][]int64{}
	for _, g := range games {
		score := slices.Index(g.Guesses, g.Secret) + 1
		if score == 0 && len(g.Guesses) < botLimit {
			continue
		}
		scores[g.Name], reached[g.Name] = append(scores[g.Name], cmp.Or(score, botLimit+1)), g.PlayedAt
		adjusted[g.Name] = append(adjusted[g.Name], g.Adjusted)
	}
	skill := func(row boardRow) (mean float64) {
		latest := adjusted[row.Name][max(0, row.Games-50):]
		for _, value := range latest {
			mean += float64(value)
		}
		return mean / float64(len(latest))
	}
	for name, all := range scores {
		row := boardRow{Name: name, Games: len(all), Provisional: len(all) < established}
		for i, score := range all {
			if score <= botLimit {
				row.Wins++
			}
			if i >= len(all)-counted {
				row.Average += float64(score)
			}
		}
		row.Average /= float64(min(len(all), counted))
		board = append(board, row)
	}
	slices.SortFunc(board, func(a, b boardRow) int {
		return cmp.Or(
			strings.Compare(fmt.Sprint(a.Provisional), fmt.Sprint(b.Provisional)), // false first
			cmp.Compare(skill(a), skill(b)), cmp.Compare(b.Games, a.Games), cmp.Compare(reached[a.Name], reached[b.Name]),
		)
	})
	for i := range board {
		board[i].Rank = i + 1
	}
	return board
}
