package admin

import (
	"slices"
	"strconv"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

const longestNotice = 400

// Connection is someone who is on.
type Connection struct {
	store.Connection
	RoomName string // its name in its room, unless it only watches
}

// Who lists everyone who is on, longest first.
func (c Commands) Who() ([]Connection, error) {
	connections, err := c.connections()
	return connections, c.core.Audit("who", "", err)
}

func (c Commands) connections() ([]Connection, error) {
	connections, err := transaction.Fetch(c.node.DB, func(tx *store.Tx) (connections []Connection) {
		for _, on := range c.node.Connections(tx) {
			var e store.Entrant
			if player, err := strconv.ParseInt(on.Person, 10, 64); err == nil && on.Room != "" {
				e, _ = tx.Entrant(on.Room, player)
			}
			connections = append(connections, Connection{on, e.Name})
		}
		return connections
	})
	slices.SortStableFunc(connections, func(x, y Connection) int { return x.Since.Compare(y.Since) })
	return connections, err
}

func (c Commands) connectionsOf(name string) ([]Connection, error) {
	connections, err := c.connections()
	return slices.DeleteFunc(connections, func(on Connection) bool { return !names.Same(on.Name, name) }), err
}

func (c Commands) announce(topic store.Topic, subject string) error {
	return c.node.DB.Update(func(t *transaction.Tx) { t.Announce(store.Change{Topic: topic, Subject: subject}) })
}

// Say shows a notice to everyone who is on.
func (c Commands) Say(text string) error {
	notice, err := names.DisplayText("a notice", text, longestNotice)
	if err == nil {
		err = c.announce(store.Say, notice)
	}
	return c.core.Audit("say", text, err)
}

// Kick ends a player's connections, and returns how many there were.
func (c Commands) Kick(name string) (int, error) {
	var found string // logged in place of what was typed, which may be a pupil's name
	connections, err := c.connectionsOf(name)
	if err == nil && len(connections) == 0 {
		err = problem.New(problem.NotFound, "nobody called %s is on", typed.Quote(name))
	} else if err == nil {
		found = connections[0].Name
		err = c.announce(store.Kick, found)
	}
	return len(connections), c.core.Audit("kick", found, err)
}
