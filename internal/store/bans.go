package store

import "time"

// BanKind says what a ban's subject is.
type BanKind string

// The kinds. Banning a player also bans each key, which outlasts the account.
const (
	BannedPlayer  BanKind = "player"  // a player's id
	BannedKey     BanKind = "key"     // a fingerprint
	BannedNetwork BanKind = "network" // a CIDR
)

// Ban keeps one subject out.
type Ban struct {
	Kind      BanKind
	Subject   string
	Label     string // the name or CIDR that the operator gave
	CreatedAt time.Time
}

func (b *Ban) fields() []any { return []any{&b.Kind, &b.Subject, &b.Label, &b.CreatedAt} }

// Bans lists every ban, oldest first.
func (tx *Tx) Bans() []Ban {
	return all(tx, (*Ban).fields, `SELECT kind, subject, label, created_at FROM bans ORDER BY created_at, label`)
}

// AddBan bans a subject, or relabels its ban.
func (tx *Tx) AddBan(kind BanKind, subject, label string) {
	tx.exec(`INSERT INTO bans (kind, subject, label, created_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (kind, subject) DO UPDATE SET label = excluded.label`, kind, subject, label, tx.now)
	tx.Announce(Change{Topic: BansChanged})
}

// DeleteBans lifts the bans with a label, and reports whether there were any.
func (tx *Tx) DeleteBans(label string) bool {
	tx.Announce(Change{Topic: BansChanged})
	return tx.exec(`DELETE FROM bans WHERE `+tx.sameText("label"), label) > 0
}

// RelabelBans keeps a renamed player's bans under the player's name.
func (tx *Tx) RelabelBans(from, to string) {
	tx.exec(`UPDATE bans SET label = $2 WHERE `+tx.sameText("label"), from, to)
}
