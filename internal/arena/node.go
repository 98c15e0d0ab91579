package arena

import (
	"log/slog"
	"time"

	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Node is what a feature may use of this node, to act for the server and not for one player.
type Node struct {
	ID      string
	DB      *transaction.Runner // its writes have no Actor
	Jobs    *jobs.Runner
	Log     *slog.Logger
	Meter   Meter
	IsAdmin func(key string) bool // nil if there are no admins

	arena *Arena
}

// Node returns the node that the session is on.
func (c Core) Node() Node {
	a := c.session.arena
	return Node{
		ID: a.store.Node(), DB: a.db, Jobs: a.jobs, Log: a.log, Meter: a.meter, IsAdmin: a.config.IsAdmin, arena: a,
	}
}

// Load is what a node knows of itself without the store.
type Load struct {
	Uptime       time.Duration
	Online       int // players, on all nodes
	Leaderboards int // that have players
	SolverQueue  int
}

// Load reads no store, so it answers while that is down.
func (n Node) Load() Load {
	a := n.arena
	return Load{a.store.Now().Sub(a.started), a.roster.Crowd().Online, len(a.leaderboards.Keys()), a.SolverQueue()}
}

// Connections lists everyone who is connected, to any node.
func (n Node) Connections(tx *store.Tx) []store.Connection { return n.arena.connections(tx) }

func (a *Arena) connections(tx *store.Tx) []store.Connection {
	return append(a.roster.Connections(), tx.OtherConnections(a.store.Node())...)
}

// Rename changes a locked player's name, under the rules for every new name. The caller stores the player.
func (n Node) Rename(t *transaction.Tx, player *store.Player, name string) error {
	return n.arena.rename(t, player, name)
}

// Audit logs an admin's command with its outcome and any further attributes, and returns err.
func (c Core) Audit(command, target string, err error, more ...any) error {
	const longest = 300
	s, quoted := c.session, typed.QuoteUpTo(target, longest)
	s.arena.log.Info("admin", append([]any{"command", command, "target", quoted[1 : len(quoted)-1],
		"key", s.visitor.Key, "name", s.Identity().Name, "error", string(problem.CodeOf(err))}, more...)...)
	return err
}
