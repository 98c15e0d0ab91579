package arena

import (
	"slices"
	"strconv"
	"time"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

const longestNotice = 400

// Admin is the operator's commands. Each reaches every node, and is logged.
type Admin struct{ session *Session }

// Admin refuses anyone who did not sign with an admin key.
func (s *Session) Admin() (Admin, error) {
	if !s.visitor.Admin {
		s.arena.log.Warn("admin refused", "name", s.Identity().Name, "key", s.visitor.Key)
		s.arena.meter.Refused("not_admin")
		return Admin{}, refused("admin is for the operator's keys only")
	}
	return Admin{s}, nil
}

// audit logs a command with its outcome and any further attributes, and returns err.
func (ad Admin) audit(command, target string, err error, more ...any) error {
	const longest = 300
	quoted := typed.QuoteUpTo(target, longest)
	ad.session.arena.log.Info("admin", append([]any{"command", command, "target", quoted[1 : len(quoted)-1],
		"key", ad.session.visitor.Key, "name", ad.session.Identity().Name, "error", string(problem.CodeOf(err))}, more...)...)
	return err
}

// Status is the state of the server.
type Status struct {
	Node        string // this one
	Nodes       int
	Uptime      time.Duration // of this node
	Online      int           // players, on all nodes
	Boards      int           // leaderboards with players
	Rooms       int           // that are not over
	SolverQueue int
	StoreOK     bool
}

// Status reports on the server.
func (ad Admin) Status() Status {
	a := ad.session.arena
	status := Status{
		Node: a.store.Node(), Nodes: 1, Uptime: a.store.Now().Sub(a.started), Online: a.roster.Crowd().Online,
		Boards: len(a.leaderboards.Keys()), SolverQueue: a.SolverQueue(),
	}
	err := a.db.Read(func(tx *store.Tx) error {
		status.Nodes += len(tx.OtherNodes(status.Node))
		status.Rooms = tx.CountOpenRooms()
		return nil
	})
	status.StoreOK = ad.audit("status", "", err) == nil
	return status
}

// Connection is someone who is on.
type Connection struct {
	Name, Fingerprint, Address string
	Activity                   string // the command word
	Node                       string
	Since                      time.Time
	Room, RoomName             string // that it sits in, and as whom unless it only looks on
}

// Who lists everyone who is on, longest first.
func (ad Admin) Who() ([]Connection, error) {
	connections, err := ad.connections()
	return connections, ad.audit("who", "", err)
}

func (ad Admin) connections() ([]Connection, error) {
	a := ad.session.arena
	var connections []Connection
	err := a.db.Read(func(tx *store.Tx) error {
		for _, c := range append(a.roster.Connections(), tx.OtherConnections(a.store.Node())...) {
			var e store.Entrant
			if player, err := strconv.ParseInt(c.Person, 10, 64); err == nil && c.Room != "" {
				e, _ = tx.Entrant(c.Room, player)
			}
			connections = append(connections, Connection{c.Name, c.Fingerprint, c.Address, c.Activity, c.Node, c.Since, c.Room, e.Name})
		}
		return nil
	})
	slices.SortStableFunc(connections, func(x, y Connection) int { return x.Since.Compare(y.Since) })
	return connections, err
}

func (ad Admin) connectionsOf(name string) ([]Connection, error) {
	connections, err := ad.connections()
	return slices.DeleteFunc(connections, func(c Connection) bool { return !names.Same(c.Name, name) }), err
}

func (ad Admin) announce(topic store.Topic, subject string) error {
	return ad.session.arena.db.Update(func(t *transaction.Tx) { t.Announce(store.Change{Topic: topic, Subject: subject}) })
}

// Say shows a notice to everyone who is on.
func (ad Admin) Say(text string) error {
	notice, err := names.DisplayText("a notice", text, longestNotice)
	if err == nil {
		err = ad.announce(store.Say, notice)
	}
	return ad.audit("say", text, err)
}

// Kick ends a player's connections, and returns how many there were.
func (ad Admin) Kick(name string) (int, error) {
	connections, err := ad.connectionsOf(name)
	if err == nil && len(connections) == 0 {
		err = problem.New(problem.NotFound, "nobody called %s is on", typed.Quote(name))
	} else if err == nil {
		err = ad.announce(store.Kick, connections[0].Name)
	}
	return len(connections), ad.audit("kick", name, err)
}
