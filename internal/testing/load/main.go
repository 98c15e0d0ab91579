// Load is the load benchmark. It starts each server as a process of its own on
// 127.0.0.1, drives it with real SSH clients, and prints the figures beside
// their targets. It reads /proc, so it runs on Linux only.
//
//	go run ./internal/testing/load [flags] [SCENARIO...]
//
// The exit status is 1 after an error or a lost result, but not for a missed
// target. docs/reference/performance.md explains the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// bench is one run: its sizes, and where it works and prints.
type bench struct {
	boards, keyRate             int
	held, players               int
	spectators, moves           int
	pupils, rounds              int
	typists, hinters            int
	visitors, duelists          int
	measure, idle, soak         time.Duration
	guessEvery, moveEvery, calm time.Duration
	racers                      int
	skipStock, oneSize          bool
	profiles                    string
	cases                       []string
	scale                       float64

	trial
	dir string // holds the host keys, and each server's data
	out io.Writer
}

type scenario struct {
	name string
	run  func(*bench)
}

var scenarios = []scenario{
	{"boards", (*bench).runBoards},
	{"browsers", (*bench).runBrowsers},
	{"games", (*bench).runGames},
	{"room", (*bench).runRoom},
	{"race", (*bench).runRace},
	{"duels", (*bench).runDuels},
	{"class", (*bench).runClass},
	{"hints", (*bench).runHints},
	{"bystander", (*bench).runBystander},
	{"shutdown", (*bench).runShutdown},
	{"soak", (*bench).runSoak},
}

func main() {
	serveIfChild()
	// The clients' own collections would count as the servers' latency.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	b := &bench{out: out}
	names, err := b.parse(args)
	if err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "codebreaker-load"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)

	fmt.Fprintf(out, "%s, %d cores shared by clients and server, data under %s\n", runtime.Version(), runtime.NumCPU(),
		os.TempDir())
	for _, s := range scenarios {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		if err := b.try(ctx, s.run); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// parse reads the flags, and returns the scenarios that were named.
func (b *bench) parse(args []string) (names []string, err error) {
	flags := pflag.NewFlagSet("go run ./internal/testing/load [flags] [SCENARIO...]", pflag.ContinueOnError)
	flags.SortFlags = false
	var known, cases []string
	for _, s := range scenarios {
		known = append(known, s.name)
	}
	for _, c := range heavyCases {
		cases = append(cases, c.name)
	}
	flags.Usage = func() {
		fmt.Fprintf(b.out, "%s\n\nThe scenarios are %s.\nWith none named all run; see docs/reference/performance.md.\n"+
			"Targets are for the default sizes, and a miss leaves the exit status at 0.\n\n%s",
			flags.Name(), strings.Join(known, ", "), flags.FlagUsages())
	}
	flags.DurationVar(&b.measure, "measure", time.Minute, "how long keys or guesses are timed")
	flags.DurationVar(&b.calm, "calm", 2*time.Second, "the silence that shows a server to have settled")
	flags.BoolVar(&b.oneSize, "one-size", false, "give every terminal 80x24, in place of a mix of sizes")
	flags.IntVar(&b.boards, "boards", 5000, "boards, browsers: connections")
	flags.IntVar(&b.keyRate, "key-rate", 500, "boards, browsers, hints: keys a second, in all")
	flags.DurationVar(&b.idle, "idle", 3*time.Minute, "boards: the window for idle CPU")
	flags.BoolVar(&b.skipStock, "skip-stock", false, "boards: leave out the stock middleware, which needs gigabytes")
	flags.IntVar(&b.held, "held", 10000, "games, shutdown: connections")
	flags.IntVar(&b.players, "players", 2000, "games: how many of the connections play")
	flags.DurationVar(&b.guessEvery, "guess-every", 2*time.Second,
		"games, race, duels: the time between a player's guesses")
	flags.IntVar(&b.spectators, "spectators", 200, "room: spectators")
	flags.IntVar(&b.moves, "moves", 60, "room: moves that are timed")
	flags.DurationVar(&b.moveEvery, "move-every", 200*time.Millisecond, "room: the time between moves")
	flags.IntVar(&b.racers, "racers", 500, "race: players in the larger room")
	flags.IntVar(&b.duelists, "duelists", 1000, "duels: players")
	flags.IntVar(&b.pupils, "pupils", 300, "class, bystander: bots")
	flags.IntVar(&b.rounds, "rounds", 100, "class, bystander: rounds of the assignment")
	flags.IntVar(&b.typists, "typists", 1000, "hints: connections whose keys are timed")
	flags.IntVar(&b.hinters, "hinters", 50, "hints: players who ask for hints without a pause")
	flags.StringSliceVar(&b.cases, "cases", nil, "bystander: run only these of "+strings.Join(cases, ", "))
	flags.Float64Var(&b.scale, "scale", 1, "bystander: the size of each case, as a part of its full size")
	flags.IntVar(&b.visitors, "visitors", 200, "soak: visitors at any one time")
	flags.DurationVar(&b.soak, "soak", 10*time.Minute, "soak: its length")
	flags.StringVar(&b.profiles, "profiles", "", "write the real server's CPU and heap profiles into this `DIR`")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}

	switch {
	case min(b.boards, b.keyRate, b.players, b.spectators, b.moves, b.typists, b.hinters, b.duelists, b.pupils,
		b.rounds, b.visitors) < 1,
		min(b.measure, b.calm, b.idle, b.guessEvery, b.moveEvery, b.soak) <= 0, b.scale <= 0:
		return nil, errors.New("every count and time must be above zero")
	case b.racers < 2:
		return nil, errors.New("--racers must be at least 2, as half have the standings in view")
	case b.players >= b.held:
		return nil, errors.New("--players must be below --held, which includes the onlookers")
	case b.moves > mostMoves:
		return nil, fmt.Errorf("--moves can be %d at most, as they are one game's", mostMoves)
	}
	for _, name := range flags.Args() {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown scenario %q: there are %s", name, strings.Join(known, ", "))
		}
	}
	for _, name := range b.cases {
		if !slices.Contains(cases, name) {
			return nil, fmt.Errorf("unknown case %q: there are %s", name, strings.Join(cases, ", "))
		}
	}
	return flags.Args(), nil
}
