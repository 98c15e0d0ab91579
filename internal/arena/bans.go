package arena

import (
	"net/netip"
	"strconv"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// BanTerms are how long a ban lasts, and what the banned are told.
type BanTerms struct {
	Until  time.Time // zero for ever
	Reason string
}

// told completes a sentence such as "you are banned from this server".
func (b BanTerms) told() (text string) {
	if !b.Until.IsZero() {
		text = " until " + b.Until.Format("2006-01-02 15:04") + " UTC"
	}
	if b.Reason != "" {
		text += "; the reason: " + b.Reason
	}
	return text
}

// banList is the bans, ready to check. It never changes, so it may hold some
// that have run out.
type banList struct {
	subjects map[banSubject]BanTerms // players and keys
	networks map[netip.Prefix]BanTerms
	hashKey  store.HashKey
}

type banSubject struct {
	kind store.BanKind
	name string
}

// longest finds the ban in force that ends last. Zero values match nothing.
func (b *banList) longest(now time.Time, player int64, key string, address netip.Addr) (longest BanTerms, banned bool) {
	consider := func(terms BanTerms, found bool) {
		inForce := found && (terms.Until.IsZero() || terms.Until.After(now))
		if inForce && (!banned || terms.Until.IsZero() || !longest.Until.IsZero() && terms.Until.After(longest.Until)) {
			longest, banned = terms, true
		}
	}
	terms, found := b.subjects[banSubject{store.BannedPlayer, strconv.FormatInt(player, 10)}]
	consider(terms, found)
	terms, found = b.subjects[banSubject{store.BannedKey, b.hashKey.BannedKey(key)}]
	consider(terms, found)
	for network, terms := range b.networks {
		consider(terms, network.Contains(address))
	}
	return longest, banned
}

// checkBan refuses the session as the given player. It spares admins, who must
// be able to lift a ban.
func (s *Session) checkBan(player int64) error {
	if terms, banned := s.arena.bans.Load().longest(s.Now(), player, s.visitor.Key, s.visitor.Address); banned && !s.visitor.Admin {
		return problem.New(problem.Banned, "you are banned from this server%s", terms.told())
	}
	return nil
}

// RefusesAddress reports whether to turn an address away before its handshake.
// A ban on loopback waits until after login, so that an admin on the machine
// itself always gets in.
func (a *Arena) RefusesAddress(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	_, banned := a.bans.Load().longest(a.store.Now(), 0, "", address)
	return banned && !address.IsLoopback()
}

// AddressBanTerms is what follows "your address is banned", or "".
func (a *Arena) AddressBanTerms(address netip.Addr) string {
	terms, _ := a.bans.Load().longest(a.store.Now(), 0, "", address.Unmap().WithZone(""))
	return terms.told()
}

// reloadBans also ends the sessions that are now banned.
func (a *Arena) reloadBans() error {
	a.copies.bans.Lock()
	defer a.copies.bans.Unlock()
	var hashKey store.HashKey
	stored, err := transaction.Fetch(a.db, func(tx *store.Tx) []store.Ban {
		bans := tx.Bans()
		hashKey = tx.HashKey() // second, so that it is there if the bans need it
		return bans
	})
	if err != nil {
		return err
	}
	bans := &banList{subjects: map[banSubject]BanTerms{}, networks: map[netip.Prefix]BanTerms{}, hashKey: hashKey}
	for _, ban := range stored {
		terms := BanTerms{ban.Until, ban.Reason}
		if ban.Kind != store.BannedNetwork {
			bans.subjects[banSubject{ban.Kind, ban.Subject}] = terms
		} else if network, err := netip.ParsePrefix(ban.Subject); err == nil {
			bans.networks[network] = terms
		}
	}
	a.bans.Store(bans)
	for _, s := range a.roster.All() {
		if err := s.checkBan(s.who().player.ID); err != nil {
			s.cancel(err)
		}
	}
	return nil
}
