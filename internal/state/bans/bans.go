// Package bans keeps a node's copy of the bans, and checks players, keys and addresses against it.
package bans

import (
	"net/netip"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// Terms are how long a ban lasts, and what the banned are told.
type Terms struct {
	Until  time.Time // zero for ever
	Reason string
}

// Suffix completes a sentence such as "you are banned from this server".
func (t Terms) Suffix() (text string) {
	if !t.Until.IsZero() {
		text = " until " + t.Until.Format("2006-01-02 15:04") + " UTC"
	}
	if t.Reason != "" {
		text += "; the reason: " + t.Reason
	}
	return text
}

func (t Terms) outlasts(moment time.Time) bool { return t.Until.IsZero() || t.Until.After(moment) }

// List is the bans as last read. Reload it before the first check.
type List struct {
	db  *transaction.Runner
	now func() time.Time

	reloading sync.Mutex // so that an older reading never replaces a newer one
	current   atomic.Pointer[snapshot]
}

// snapshot never changes, so it may hold bans that have run out.
type snapshot struct {
	subjects map[subject]Terms // players and keys
	networks map[netip.Prefix]Terms
	hashKey  store.HashKey
}

type subject struct {
	kind store.BanKind
	name string
}

// NewList returns a List that has read nothing yet.
func NewList(db *transaction.Runner, now func() time.Time) *List { return &List{db: db, now: now} }

// Reload reads the bans again.
func (l *List) Reload() error {
	l.reloading.Lock()
	defer l.reloading.Unlock()
	read := &snapshot{subjects: map[subject]Terms{}, networks: map[netip.Prefix]Terms{}}
	stored, err := transaction.Fetch(l.db, func(tx *store.Tx) []store.Ban {
		bans := tx.Bans()
		read.hashKey = tx.HashKey() // after the bans, since the first ban of a key creates it
		return bans
	})
	if err != nil {
		return err
	}
	for _, ban := range stored {
		terms := Terms{ban.Until, ban.Reason}
		if ban.Kind != store.BannedNetwork {
			read.subjects[subject{ban.Kind, ban.Subject}] = terms
		} else if network, err := netip.ParsePrefix(ban.Subject); err == nil {
			read.networks[network] = terms
		}
	}
	l.current.Store(read)
	return nil
}

// longest finds the ban in force that ends last. Zero values match nothing.
func (l *List) longest(player int64, key string, address netip.Addr) (longest Terms, banned bool) {
	bans, now := l.current.Load(), l.now()
	consider := func(terms Terms, found bool) {
		endsLater := !banned || terms.Until.IsZero() || !longest.outlasts(terms.Until)
		if found && terms.outlasts(now) && endsLater {
			longest, banned = terms, true
		}
	}
	terms, found := bans.subjects[subject{store.BannedPlayer, strconv.FormatInt(player, 10)}]
	consider(terms, found)
	terms, found = bans.subjects[subject{store.BannedKey, bans.hashKey.BannedKey(key)}]
	consider(terms, found)
	for network, terms := range bans.networks {
		consider(terms, network.Contains(address.Unmap().WithZone("")))
	}
	return longest, banned
}

// Check returns a Banned error if the player, the key or the address is banned.
func (l *List) Check(player int64, key string, address netip.Addr) error {
	if terms, banned := l.longest(player, key, address); banned {
		return problem.New(problem.Banned, "you are banned from this server%s", terms.Suffix())
	}
	return nil
}

// CheckAddress returns a Banned error if an address must be turned away before its handshake.
// A ban on loopback waits until after login, so that an admin on the machine
// itself always gets in.
func (l *List) CheckAddress(address netip.Addr) error {
	if terms, banned := l.longest(0, "", address); banned && !address.IsLoopback() {
		return problem.New(problem.Banned, "your address is banned from this server%s", terms.Suffix())
	}
	return nil
}
