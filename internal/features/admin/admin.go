// Package admin is the operator's commands. Each reaches every node, and is logged.
package admin

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// Jobs has the work of the long jobs that these commands begin. Give it to arena.Open.
var Jobs = jobs.Kinds{store.RenameJob: renameInRooms, store.VoidJob: voidGames, store.UnvoidJob: voidGames}

// Commands are the admin's commands, as one session may run them.
type Commands struct {
	session *arena.Session
	core    arena.Core
	node    arena.Node
}

// Open refuses anyone who did not sign with an admin key.
func Open(s *arena.Session) (Commands, error) {
	core := arena.CoreOf(s)
	node := core.Node()
	if !core.Visitor().Admin {
		node.Log.Warn("admin refused", "name", s.Identity().Name, "key", core.Visitor().Key)
		node.Meter.Refused("not_admin")
		return Commands{}, problem.New(problem.Refused, "admin is for the operator's keys only")
	}
	return Commands{s, core, node}, nil
}

// Status is the state of the server.
type Status struct {
	Node  string // this one
	Nodes int
	arena.Load
	Rooms   int // that are not over
	StoreOK bool
}

// Status reports on the server.
func (c Commands) Status() Status {
	status := Status{Node: c.node.ID, Nodes: 1, Load: c.node.Load()}
	err := c.node.DB.Read(func(tx *store.Tx) error {
		status.Nodes += len(tx.OtherNodes(status.Node))
		status.Rooms = tx.CountOpenRooms()
		return nil
	})
	if err == nil { // a full disk still answers reads, but after a failure each write first stores a check
		err = c.node.DB.Update(func(*transaction.Tx) {})
	}
	status.StoreOK = c.core.Audit("status", "", err) == nil
	return status
}
