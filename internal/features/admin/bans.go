package admin

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/bans"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// parseNetwork reads a CIDR or a single address. No player's name looks like either.
func parseNetwork(text string) (network netip.Prefix, isNetwork bool, err error) {
	text = typed.Fold(text)
	if !strings.ContainsAny(text, ".:/") {
		return network, false, nil
	}
	network, ok := typed.ParseNetwork(text)
	if !ok {
		err = problem.New(problem.Usage,
			"%s is not an address or a CIDR like 192.0.2.0/24", typed.QuoteUpTo(text, 50))
	}
	return network, true, err
}

// Ban keeps out a player, by account and keys, or a network, for ever if lasting
// is 0. It returns the ban as Bans will list it.
func (c Commands) Ban(target string, lasting time.Duration, reason string) (ban Ban, err error) {
	const longestReason = 200
	network, isNetwork, err := parseNetwork(target)
	if lasting > 0 {
		ban.Until = c.session.Now().Add(lasting)
	}
	if reason != "" && err == nil {
		ban.Reason, err = names.DisplayText("a reason", reason, longestReason)
	}
	switch own := c.core.Visitor().Address; {
	case err != nil:
	case !isNetwork:
		ban.Target, ban.SparesAdmin, err = c.banPlayer(target, ban.Terms)
	case network.Contains(own) && !own.IsLoopback():
		err = problem.New(problem.Refused, "%s includes your own address, so you would be locked out", network)
	default:
		ban.Target = network.String()
		err = c.node.DB.Update(func(t *transaction.Tx) {
			addBan(t, store.BannedNetwork, ban.Target, ban.Target, ban.Terms)
		})
	}
	if ban.Target == "" { // what was typed may be a pupil's name
		return ban, c.core.Audit("ban", "", err)
	}
	return ban, c.core.Audit("ban", ban.Target+ban.Suffix(), err)
}

func addBan(t *transaction.Tx, kind store.BanKind, subject, label string, terms bans.Terms) {
	t.AddBan(store.Ban{Kind: kind, Subject: subject, Label: label, Until: terms.Until, Reason: terms.Reason})
}

func (c Commands) banPlayer(name string, terms bans.Terms) (label string, sparesAdmin bool, err error) {
	connections, err := c.connectionsOf(name)
	if err != nil {
		return "", false, err
	}
	err = c.node.DB.Write(func(t *transaction.Tx) error {
		banKey := func(key string) {
			addBan(t, store.BannedKey, key, label, terms)
			sparesAdmin = sparesAdmin || c.node.IsAdmin != nil && c.node.IsAdmin(key)
		}
		player, err := arena.PlayerNamed(t.Tx, name)
		label = player.Name
		if err == nil {
			addBan(t, store.BannedPlayer, strconv.FormatInt(player.ID, 10), label, terms)
			for _, key := range t.Keys(player.ID) {
				banKey(key.Fingerprint)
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
			return problem.New(problem.Refused,
				"%s has no key and no account to ban; use kick, or ban the address", first.Name)
		case slices.ContainsFunc(connections, func(on Connection) bool { return on.Fingerprint != first.Fingerprint }):
			return problem.New(problem.Refused, "several people who have not played yet go by %s, "+
				"so a ban would hit them all; use kick, or ban the address", first.Name)
		}
		label = first.Name
		banKey(first.Fingerprint)
		return nil
	})
	return label, sparesAdmin, err
}

// Unban lifts the ban that Bans lists under a name or CIDR.
func (c Commands) Unban(target string) error {
	label := names.Fold(target)
	network, isNetwork, err := parseNetwork(target)
	if isNetwork {
		label = network.String()
	}
	if err == nil {
		err = c.node.DB.Write(func(t *transaction.Tx) error {
			if !names.IsASCII(label) || !t.DeleteBans(label) {
				return problem.New(problem.NotFound, "%s is not banned", typed.QuoteUpTo(target, 50))
			}
			return nil
		})
	}
	if err != nil { // what was typed may be a pupil's name
		target = ""
	}
	return c.core.Audit("unban", target, err)
}

// Ban is a banned player or network.
type Ban struct {
	Target  string // a name or a CIDR
	Network bool
	Since   time.Time
	bans.Terms
	SparesAdmin bool // one of the keys is an admin's; Bans leaves this out
}

// Bans lists the bans, oldest first.
func (c Commands) Bans() (list []Ban, err error) {
	stored, err := transaction.Fetch(c.node.DB, (*store.Tx).Bans)
	listed := map[string]bool{}
	for _, ban := range stored {
		if !listed[ban.Label] {
			listed[ban.Label] = true
			list = append(list, Ban{Target: ban.Label, Network: ban.Kind == store.BannedNetwork, Since: ban.CreatedAt,
				Terms: bans.Terms{Until: ban.Until, Reason: ban.Reason}})
		}
	}
	return list, c.core.Audit("bans", "", err)
}
