package arena

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/bans"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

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

// Ban keeps out a player, by account and keys, or a network, for ever if lasting
// is 0. It returns the ban as Bans will list it.
func (ad Admin) Ban(target string, lasting time.Duration, reason string) (ban Ban, err error) {
	const longestReason = 200
	network, isNetwork, err := parseNetwork(target)
	if lasting > 0 {
		ban.Until = ad.session.Now().Add(lasting)
	}
	if reason != "" && err == nil {
		ban.Reason, err = names.DisplayText("a reason", reason, longestReason)
	}
	switch own := ad.session.visitor.Address; {
	case err != nil:
	case !isNetwork:
		ban.Target, ban.SparesAdmin, err = ad.banPlayer(target, ban.Terms)
	case network.Contains(own) && !own.IsLoopback():
		err = refused("%s includes your own address, so you would be locked out", network)
	default:
		ban.Target = network.String()
		err = ad.session.arena.db.Update(func(t *transaction.Tx) { addBan(t, store.BannedNetwork, ban.Target, ban.Target, ban.Terms) })
	}
	return ban, ad.audit("ban", target+ban.Suffix(), err)
}

func addBan(t *transaction.Tx, kind store.BanKind, subject, label string, terms bans.Terms) {
	t.AddBan(store.Ban{Kind: kind, Subject: subject, Label: label, Until: terms.Until, Reason: terms.Reason})
}

func (ad Admin) banPlayer(name string, terms bans.Terms) (label string, sparesAdmin bool, err error) {
	connections, err := ad.connectionsOf(name)
	if err != nil {
		return "", false, err
	}
	isAdmin := ad.session.arena.config.IsAdmin
	err = ad.session.arena.db.Write(func(t *transaction.Tx) error {
		banKey := func(key string) {
			addBan(t, store.BannedKey, key, label, terms)
			sparesAdmin = sparesAdmin || isAdmin != nil && isAdmin(key)
		}
		player, err := PlayerNamed(t.Tx, name)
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
			return refused("%s has no key and no account to ban; use kick, or ban the address", first.Name)
		case slices.ContainsFunc(connections, func(c Connection) bool { return c.Fingerprint != first.Fingerprint }):
			return refused("several people who have not played yet go by %s, so a ban would hit them all; use kick, or ban the address", first.Name)
		}
		label = first.Name
		banKey(first.Fingerprint)
		return nil
	})
	return label, sparesAdmin, err
}

// Unban lifts the ban that Bans lists under a name or CIDR.
func (ad Admin) Unban(target string) error {
	label := names.Fold(target)
	network, isNetwork, err := parseNetwork(target)
	if isNetwork {
		label = network.String()
	}
	if err == nil {
		err = ad.session.arena.db.Write(func(t *transaction.Tx) error {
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
	bans.Terms
	SparesAdmin bool // one of the keys is an admin's; Bans leaves this out
}

// Bans lists the bans, oldest first.
func (ad Admin) Bans() (list []Ban, err error) {
	stored, err := transaction.Fetch(ad.session.arena.db, (*store.Tx).Bans)
	listed := map[string]bool{}
	for _, ban := range stored {
		if !listed[ban.Label] {
			listed[ban.Label] = true
			list = append(list, Ban{Target: ban.Label, Network: ban.Kind == store.BannedNetwork, Since: ban.CreatedAt,
				Terms: bans.Terms{Until: ban.Until, Reason: ban.Reason}})
		}
	}
	return list, ad.audit("bans", "", err)
}
