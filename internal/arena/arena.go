// Package arena holds all policy: who plays what, what is ranked, and who may
// see what. Front ends reach it through a [Session] and get views that hold a
// secret only once it may be shown.
//
// The store is the truth. Every action is one transaction; leaderboards, rooms
// and bans are copies in memory, read again when the store announces a change.
// That is the same on one node and on many.
//
// Every error has a code and a message from package problem.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/bans"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/outage"
	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/presence"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/standings"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// Config is what an Arena needs. Only Store is required.
type Config struct {
	Store              *store.Store
	Log                *slog.Logger
	SecretFile         string                     // the operator's secret for Master Mild
	SecretFileRequired bool                       // the operator named it, so it must exist
	PublicAddress      string                     // host:port for ssh lines; "" for the one that each visitor reached
	WebURL             func(server string) string // the web door's URL, given that host:port; may be nil
	Meter              Meter
	Retain             time.Duration // how long guests, ended rooms and abandoned games are kept; 0 for ever
	Limits             Limits
	Jobs               jobs.Kinds                   // the features' kinds of long job
	Choices            map[kinds.Kind]kinds.Choices // for tests: in place of the presets, in rooms with a host
	Welcome            func() []string              // the operator's greeting, as it is now
	Blocked            func() names.Blocklist       // the words that no new name may hold, as they are now
	IsAdmin            func(key string) bool        // as the list is now
}

// Meter receives measurements. No argument ever holds a client's text.
type Meter interface {
	transaction.Meter
	GuessTook(time.Duration)
	Refused(reason string)
}

type noMeter struct{}

func (noMeter) GameEnded(string, string, string)      {}
func (noMeter) GuessTook(time.Duration)               {}
func (noMeter) StoreTook(string, time.Duration, bool) {}
func (noMeter) Refused(string)                        {}

// Arena is one node's view of the game world.
type Arena struct {
	config  Config
	store   *store.Store
	db      *transaction.Runner
	outages *outage.Monitor
	jobs    *jobs.Runner
	log     *slog.Logger
	meter   Meter
	solver  *solver.Pool
	started time.Time

	leaderboards *standings.Copy
	bans         *bans.List
	roster       *presence.Roster[*Session]
	followers    *standings.Followers
	rooms        liveRooms
	largeRooms   keptRooms
	writer       *rooms.Writer
	waiting      *pairing.Queue
	allowances   allowances

	stale  sync.Map    // its keys are the changes whose reread failed
	opened atomic.Bool // Open has finished

	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Open loads the leaderboards and starts following the store.
func Open(ctx context.Context, config Config) (*Arena, error) {
	config.Limits = config.Limits.withDefaults()
	a := &Arena{
		config: config, store: config.Store,
		log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), meter: cmp.Or[Meter](config.Meter, noMeter{}),
		solver: solver.NewPool(), started: config.Store.Now(),
		roster: presence.New[*Session](config.Store), rooms: liveRooms{open: map[string]*liveRoom{}},
		allowances: newAllowances(config.Limits),
	}
	if _, err := a.readSecretFile(); err != nil {
		return nil, problem.New(problem.Usage, "%v", err) // for the operator, whose setting is wrong
	}
	var err error
	if a.outages, err = outage.NewMonitor(a.store, a.log); err != nil {
		return nil, fmt.Errorf("cannot read the database: %w", err)
	}
	a.db = transaction.NewRunner(a.store, a.outages, a.log, a.meter)
	a.writer = &rooms.Writer{
		Node: a.store.Node(), MaxPlayers: config.Limits.RoomPlayers, Choices: config.Choices,
		LiveCopy: a.rooms.copyOf, CheckWords: a.checkWords, CountRefusal: a.meter.Refused,
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	a.stop = stop
	a.jobs = jobs.NewRunner(running, jobs.Config{
		Store: a.store, DB: a.db, Rooms: a.writer, Log: a.log,
		Kinds: config.Jobs, Retain: config.Retain, Connections: a.connections,
	})
	a.bans = bans.NewList(a.db, a.store.Now)
	a.leaderboards = standings.NewCopy(a.store, a.db)
	a.followers = standings.NewFollowers(a.leaderboards, a.roster.Crowd)
	a.waiting = pairing.NewQueue(pairing.Config{
		Store: a.store, DB: a.db, RoomPlayers: config.Limits.RoomPlayers, OffersChanged: a.followers.OffersChanged,
		StartDuel: func(t *transaction.Tx, rules game.Rules, bots bool, players ...store.Player) string {
			return a.writer.StartDuel(t, rules, bots, nil, players...)
		},
	})
	a.store.Follow(a.onChanges)
	if err := a.reloadEverything(ctx); err != nil {
		return nil, fmt.Errorf("cannot read the database: %w", err)
	}

	a.opened.Store(true)
	start := func(task string, loop func(context.Context)) {
		a.workers.Go(func() { wake.KeepRunning(running, a.log, task, loop) })
	}
	start("live screens", a.followers.Run)
	start("maintenance", a.maintain)
	start("pairing", a.waiting.Run)
	start("jobs", a.jobs.Run)
	start("checking writes", a.outages.Run)
	if a.store.Shared() {
		start("heartbeat", a.sharePresence)
	}
	return a, nil
}

func (a *Arena) sharePresence(ctx context.Context) {
	a.roster.Share(ctx, a.store, a.log, func(nodeGone bool) {
		a.followers.CrowdChanged()
		if nodeGone {
			a.jobs.Wake() // it may have left some
			a.recountSeats()
		}
	})
}

// Close stops the arena's own work. Sessions should have left, and the store
// stays open.
func (a *Arena) Close() {
	a.stop()
	a.workers.Wait()
	a.largeRooms.releaseAll()
}

// Bans is this node's copy of the bans.
func (a *Arena) Bans() *bans.List { return a.bans }

// Ready reports whether the store answers.
func (a *Arena) Ready() error { return a.store.Ping() }

// SolverQueue is the number of requests that wait for the solver.
func (a *Arena) SolverQueue() int { return a.solver.Waiting() }
