package arena

import (
	"net/netip"
	"slices"
	"strconv"

	"codebreaker/internal/problem"
	"codebreaker/internal/store"
)

var errBanned = problem.New(problem.Banned, "you are banned from this server")

// banList is the bans, ready to check. It never changes.
type banList struct {
	players  map[int64]bool
	keys     map[string]bool
	networks []netip.Prefix
}

func (b *banList) coversAddress(address netip.Addr) bool {
	return slices.ContainsFunc(b.networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

// covers spares admins, who must be able to lift a ban.
func (b *banList) covers(s *Session) bool {
	return !s.visitor.Admin && (b.players[s.who().player.ID] || b.keys[s.visitor.Key] || b.coversAddress(s.visitor.Address))
}

// RefusesAddress reports whether to turn an address away before its handshake.
// A ban on loopback waits until after login, so that an admin on the machine
// itself always gets in.
func (a *Arena) RefusesAddress(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return !address.IsLoopback() && a.bans.Load().coversAddress(address)
}

// reloadBans also ends the sessions that are now banned.
func (a *Arena) reloadBans() error {
	a.copies.bans.Lock()
	defer a.copies.bans.Unlock()
	bans := &banList{players: map[int64]bool{}, keys: map[string]bool{}}
	err := a.read(func(tx *store.Tx) error {
		for _, ban := range tx.Bans() {
			switch ban.Kind {
			case store.BannedKey:
				bans.keys[ban.Subject] = true
			case store.BannedPlayer:
				if id, err := strconv.ParseInt(ban.Subject, 10, 64); err == nil {
					bans.players[id] = true
				}
			case store.BannedNetwork:
				if network, err := netip.ParsePrefix(ban.Subject); err == nil {
					bans.networks = append(bans.networks, network)
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	a.bans.Store(bans)
	for _, s := range a.roster.All() {
		if bans.covers(s) {
			s.cancel(errBanned)
		}
	}
	return nil
}
