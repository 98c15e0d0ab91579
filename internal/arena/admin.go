package arena

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"codebreaker/internal/names"
	"codebreaker/internal/problem"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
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

// audit logs a command with its outcome, and returns err.
func (ad Admin) audit(command, target string, err error) error {
	const longest = 100
	quoted := typed.QuoteUpTo(target, longest)
	ad.session.arena.log.Info("admin", "command", command, "target", quoted[1:len(quoted)-1],
		"key", ad.session.visitor.Key, "error", string(problem.CodeOf(err)))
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
		Boards: len(a.boards.Load().Keys()), SolverQueue: a.SolverQueue(),
	}
	err := a.read(func(tx *store.Tx) error {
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
}

// Who lists everyone who is on, longest first.
func (ad Admin) Who() ([]Connection, error) {
	connections, err := ad.connections()
	return connections, ad.audit("who", "", err)
}

func (ad Admin) connections() ([]Connection, error) {
	a := ad.session.arena
	rows := a.roster.Connections()
	err := a.read(func(tx *store.Tx) error {
		rows = append(rows, tx.OtherConnections(a.store.Node())...)
		return nil
	})
	connections := make([]Connection, len(rows))
	for i, c := range rows {
		connections[i] = Connection{c.Name, c.Fingerprint, c.Address, c.Activity, c.Node, c.Since}
	}
	slices.SortStableFunc(connections, func(x, y Connection) int { return x.Since.Compare(y.Since) })
	return connections, err
}

func (ad Admin) connectionsOf(name string) ([]Connection, error) {
	connections, err := ad.connections()
	return slices.DeleteFunc(connections, func(c Connection) bool { return !names.Same(c.Name, name) }), err
}

func (ad Admin) announce(topic store.Topic, subject string) error {
	return ad.session.arena.write(func(t *txn) error {
		t.Announce(store.Change{Topic: topic, Subject: subject})
		return nil
	})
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

// parseNetwork reads a CIDR or a single address. No name can be taken for one.
func parseNetwork(text string) (network netip.Prefix, isNetwork bool, err error) {
	text = typed.Fold(text)
	if !strings.ContainsAny(text, ".:/") {
		return network, false, nil
	}
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap().WithZone("")
		return netip.PrefixFrom(address, address.BitLen()), true, nil
	}
	if network, err = netip.ParsePrefix(text); err != nil {
		return network, true, problem.New(problem.Usage, "%s is not an address or a CIDR like 192.0.2.0/24", typed.QuoteUpTo(text, 50))
	}
	// Addresses are unmapped before they are checked, so the IPv6 form would match nobody.
	network = network.Masked()
	if network.Addr().Is4In6() {
		network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-96)
	}
	return network, true, nil
}

// Ban keeps out a player, by account and keys, or a network. It returns the
// name or CIDR as Bans will list it.
func (ad Admin) Ban(target string) (label string, err error) {
	network, isNetwork, err := parseNetwork(target)
	switch own := ad.session.visitor.Address; {
	case err != nil:
	case !isNetwork:
		label, err = ad.banPlayer(target)
	case network.Contains(own) && !own.IsLoopback():
		err = refused("%s includes your own address, so you would be locked out", network)
	default:
		label = network.String()
		err = ad.session.arena.write(func(t *txn) error {
			t.AddBan(store.BannedNetwork, label, label)
			return nil
		})
	}
	return label, ad.audit("ban", target, err)
}

func (ad Admin) banPlayer(name string) (label string, err error) {
	connections, err := ad.connectionsOf(name)
	if err != nil {
		return "", err
	}
	err = ad.session.arena.write(func(t *txn) error {
		player, err := playerNamed(t.Tx, name)
		label = player.Name
		if err == nil {
			t.AddBan(store.BannedPlayer, strconv.FormatInt(player.ID, 10), label)
			for _, key := range t.Keys(player.ID) {
				t.AddBan(store.BannedKey, key.Fingerprint, label)
			}
			return nil
		}
		// Someone who has only looked has no account, but may have a key.
		if len(connections) == 0 {
			return err
		}
		first := connections[0]
		switch {
		case first.Fingerprint == "":
			return refused("%s has no key and no account to ban; use kick, or ban the address", first.Name)
		case slices.ContainsFunc(connections, func(c Connection) bool { return c.Fingerprint != first.Fingerprint }):
			return refused("several people who have not played yet go by %s, so a ban would hit them all; use kick, or ban the address", first.Name)
		}
		label = first.Name
		t.AddBan(store.BannedKey, first.Fingerprint, label)
		return nil
	})
	return label, err
}

// Unban lifts the ban that Bans lists under a name or CIDR.
func (ad Admin) Unban(target string) error {
	label := target
	network, isNetwork, err := parseNetwork(target)
	if isNetwork {
		label = network.String()
	}
	if err == nil {
		err = ad.session.arena.write(func(t *txn) error {
			if !names.IsASCII(label) || !t.DeleteBans(label) {
				return problem.New(problem.NotFound, "%s is not banned", typed.QuoteUpTo(target, 50))
			}
			return nil
		})
	}
	return ad.audit("unban", target, err)
}

// Ban is a banned player or network.
type Ban struct {
	Target  string // a name or a CIDR
	Network bool
	Since   time.Time
}

// Bans lists the bans, oldest first.
func (ad Admin) Bans() (bans []Ban, err error) {
	err = ad.session.arena.read(func(tx *store.Tx) error {
		listed := map[string]bool{}
		for _, ban := range tx.Bans() {
			if !listed[ban.Label] {
				listed[ban.Label] = true
				bans = append(bans, Ban{Target: ban.Label, Network: ban.Kind == store.BannedNetwork, Since: ban.CreatedAt})
			}
		}
		return nil
	})
	return bans, ad.audit("bans", "", err)
}

// Rename gives a player another name, and returns it as stored: a guest's keeps
// its mark.
func (ad Admin) Rename(from, to string) (name string, err error) {
	err = ad.session.arena.write(func(t *txn) error {
		player, err := playerNamed(t.Tx, from)
		if err == nil {
			err = t.rename(&player, to)
		}
		name = player.Name
		if err == nil {
			t.UpdatePlayer(player)
			t.RelabelBans(from, name)
		}
		return err
	})
	return name, ad.audit("rename", from+" "+to, err)
}

// Void strikes a player's results from the leaderboards, stats and streaks, and
// returns how many games that was. They stay in the player's history.
func (ad Admin) Void(name string) (games int, err error) {
	err = ad.session.arena.write(func(t *txn) error {
		player, err := playerNamed(t.Tx, name)
		if err == nil {
			games = t.VoidGames(player.ID)
			t.DeleteStandings(player.ID)
		}
		return err
	})
	return games, ad.audit("void", name, err)
}
