package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"codebreaker/internal/app"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// These tests count the process's goroutines, so they do not run in parallel.

// A board of one peg lets a player win by trying the colors in turn.
const (
	onePeg = "mastermind --pegs 1 --colors 9 --json"
	colors = "123456789"
)

var patientTuning = app.Tuning{Timeouts: admission.Timeouts{Login: never, Stall: never}}

type event struct {
	Event, Game, Guess, Outcome, Secret string
	Black, Guesses                      int
}

// playOnePeg begins a ranked game, calls begun, and plays it to a win, checking
// that every reply is to its own guess.
func playOnePeg(client *apptest.Client, firstColor int, begun func()) (id string, guesses int, err error) {
	begun = sync.OnceFunc(begun)
	defer begun()
	channel, err := openRaw(client, onePeg+" --random", "", 0, 0)
	if err != nil {
		return "", 0, err
	}
	events := json.NewDecoder(bufio.NewReader(channel))
	var start, end event
	if err := events.Decode(&start); err != nil {
		return "", 0, err
	}
	begun()
	var feedback event
	for ; feedback.Black == 0; guesses++ {
		guess := string(colors[(firstColor+guesses)%len(colors)])
		fmt.Fprintln(channel, guess)
		if err := events.Decode(&feedback); err != nil || feedback.Event != "feedback" || feedback.Guess != guess {
			return "", 0, fmt.Errorf("guessed %s, got %+v (error: %w)", guess, feedback, err)
		}
	}
	if err := events.Decode(&end); err != nil || end.Outcome != "won" || end.Guesses != guesses || end.Secret != feedback.Guess {
		return "", 0, fmt.Errorf("won with %s in %d, got %+v (error: %w)", feedback.Guess, guesses, end, err)
	}
	return start.Game, guesses, nil
}

func TestTwoHundredPlayersAtOnce(t *testing.T) {
	const players = 200
	before := goleak.IgnoreCurrent()
	s := apptest.Start(t, apptest.Options{Tuning: patientTuning})
	serving := goleak.IgnoreCurrent()

	games, guesses := make([]string, players), make([]int, players)
	var playing sync.WaitGroup
	playing.Add(players)
	var crowd errgroup.Group
	for i := range players {
		crowd.Go(func() error {
			client, err := s.Dial(apptest.Login{User: fmt.Sprint("player", i), Key: apptest.NewKey()})
			if err != nil {
				playing.Done()
				return err
			}
			defer client.Close()
			games[i], guesses[i], err = playOnePeg(client, i, func() { playing.Done(); playing.Wait() })
			return err
		})
	}
	check(t, crowd.Wait())
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(games)))); distinct != players {
		t.Errorf("%d different games", distinct)
	}

	reader := s.Guest("reader")
	rows := slices.Collect(strings.Lines(reader.Output("top " + onePeg + " --bots --limit 500")))
	reader.Close()
	if len(rows) != players {
		t.Fatalf("the board has %d rows", len(rows))
	}
	previous := 0.0
	for place, text := range rows {
		var row struct {
			Rank, Games, Wins int
			Name              string
			Average, Adjusted float64
		}
		check(t, json.Unmarshal([]byte(text), &row))
		var i int
		_, err := fmt.Sscanf(row.Name, "player%d", &i)
		check(t, err)
		if row.Rank != place+1 || row.Games != 1 || row.Wins != 1 || row.Average != float64(guesses[i]) || row.Adjusted < previous {
			t.Errorf("row %d is %+v; that player took %d guesses", place+1, row, guesses[i])
		}
		previous, guesses[i] = row.Adjusted, -1 // a second row for the player would not match
	}

	awaitGoroutines(t, serving)
	s.Stop()
	awaitGoroutines(t, before)
}

func awaitGoroutines(t *testing.T, baseline goleak.Option) {
	t.Helper()
	// The store's pool keeps the connections that a busy moment opened.
	pool := goleak.IgnoreTopFunction("database/sql.(*DB).connectionCleaner")
	for deadline := time.Now().Add(apptest.Patience); ; {
		err := goleak.Find(baseline, pool) // it retries for half a second itself
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// A nuisance misbehaves on a new connection. It does not read its output.
type nuisance struct {
	name  string
	count int
	// act returns once the harm is done. Its error means that it never began.
	act func(t *testing.T, conn *freezable) error
}

// inSession makes a nuisance that first opens a full-screen game.
func inSession(width, height uint32, act func(channel ssh.Channel, conn *freezable)) func(*testing.T, *freezable) error {
	return func(t *testing.T, conn *freezable) error {
		client, err := apptest.Handshake(t, conn, apptest.Login{})
		if err != nil {
			return err
		}
		channel, err := openRaw(client, "mastermind --secret 1122", "xterm-256color", width, height)
		if err != nil {
			return err
		}
		if _, err := channel.Read(make([]byte, 1)); err != nil {
			return err
		}
		act(channel, conn)
		return nil
	}
}

func typing(text string) func(ssh.Channel, *freezable) {
	return func(channel ssh.Channel, _ *freezable) { _, _ = io.WriteString(channel, text) }
}

var nuisances = []nuisance{
	{"silent socket", 140, func(*testing.T, *freezable) error { return nil }},
	{"not SSH", 60, func(_ *testing.T, conn *freezable) error {
		_, err := io.WriteString(conn, "SSH-2.0-x\r\n"+strings.Repeat("\xff", 1000))
		return err
	}},
	{"stalled reader", 80, inSession(80, 24, func(channel ssh.Channel, conn *freezable) {
		conn.frozen.Store(true)
		_, _ = io.WriteString(channel, "1234\r\f5612\r\f")
	})},
	{"key flood", 10, inSession(80, 24, typing(strings.Repeat("1\x7f", 1<<10)))},
	{"byte flood", 10, inSession(80, 24, typing("\x1b]11;"+strings.Repeat("x", 200<<10)))},
	{"unfinished paste", 60, inSession(80, 24, typing("\x1b[200~"+strings.Repeat(" ", 8<<10)))},
	{"huge window", 40, inSession(math.MaxUint32, 65535, func(channel ssh.Channel, _ *freezable) {
		for i := range uint32(20) {
			_ = resizeRaw(channel, 65535*(i%2), 65535)
		}
	})},
	{"abrupt drop", 100, inSession(80, 24, func(channel ssh.Channel, conn *freezable) {
		_, _ = io.WriteString(channel, "1234\r12")
		_ = conn.Conn.(*net.TCPConn).SetLinger(0) // a reset, not a goodbye
		conn.Close()
	})},
}

func memoryInUse() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc + stats.StackInuse
}

func openDescriptors() int {
	entries, _ := os.ReadDir("/dev/fd") // none on Windows
	return len(entries)
}

func TestFiveHundredMisbehavingClients(t *testing.T) {
	// Nothing times out, so that all of them are there at once.
	s := start(t, patientTuning.Timeouts)
	goroutines, descriptors, memory := goleak.IgnoreCurrent(), openDescriptors(), memoryInUse()
	player := s.Player("alice")
	game := player.Start(aGame)

	thawed := make(chan struct{})
	thaw := sync.OnceFunc(func() { close(thawed) })
	defer thaw()
	var conns []*freezable
	var crowd errgroup.Group
	crowd.SetLimit(16)
	for _, n := range nuisances {
		game.Send("0000\n")
		game.Stdout.Next("Wrong!")
		for range n.count {
			conn := &freezable{Conn: dialTCP(t, s), thawed: thawed}
			conns = append(conns, conn)
			crowd.Go(func() error {
				if err := n.act(t, conn); err != nil {
					return fmt.Errorf("%s: %w", n.name, err)
				}
				return nil
			})
		}
	}
	check(t, crowd.Wait())
	if len(conns) != 500 {
		t.Fatalf("%d clients", len(conns))
	}
	game.Send("1234\n")
	wantContains(t, game.Wait().Stdout, won)
	newcomer := s.Player("bob")
	wantWin(t, newcomer)

	// This counts the clients' halves too. One unclamped window would be gigabytes.
	const allowedEach = 256 << 10
	grown := int64(memoryInUse() - memory)
	t.Logf("%d KiB a client", grown/500>>10)
	if grown > 500*allowedEach {
		t.Errorf("memory grew by %d MiB", grown>>20)
	}

	player.Close()
	newcomer.Close()
	for _, conn := range conns {
		conn.Close()
	}
	thaw()
	awaitConnections(t, s, 0)
	awaitGoroutines(t, goroutines)
	poll.Until(t, "the descriptors to close", func() bool { return openDescriptors() <= descriptors })
}
