package store

import (
	"strconv"
	"time"
)

// BanKind says what a ban's subject is.
type BanKind string

// The kinds. Banning a player also bans each key, which outlasts the account.
const (
	BannedPlayer  BanKind = "player"  // a player's id
	BannedKey     BanKind = "key"     // a fingerprint, stored as [HashKey.BannedKey]
	BannedNetwork BanKind = "network" // a CIDR
)

// Ban keeps one subject out.
type Ban struct {
	Kind      BanKind
	Subject   string
	Label     string // the name or CIDR that the operator gave; an erased player's name is hashed
	CreatedAt time.Time
	Until     time.Time `db:"ends_at"` // zero for ever
	Reason    string
}

// Bans lists the bans in force, oldest first.
func (tx *Tx) Bans() []Ban {
	return all[Ban](tx, selectFrom[Ban]("bans")+`
		WHERE ends_at = 0 OR ends_at > $1 ORDER BY created_at, label`, tx.now)
}

// AddBan bans a subject, or gives its ban a new label and new terms.
func (tx *Tx) AddBan(b Ban) {
	if b.Kind == BannedKey {
		b.Subject = tx.ensureHashKey().BannedKey(b.Subject)
	}
	tx.PruneBans()
	b.CreatedAt = tx.now
	tx.put("bans", &b, "kind, subject", "created_at")
	tx.Announce(Change{Topic: BansChanged})
}

// PruneBans forgets the bans that have run out.
func (tx *Tx) PruneBans() { tx.exec(`DELETE FROM bans WHERE ends_at <> 0 AND ends_at <= $1`, tx.now) }

// DeleteBans lifts the bans with a label, and reports whether there were any.
func (tx *Tx) DeleteBans(label string) bool {
	tx.PruneBans()
	tx.Announce(Change{Topic: BansChanged})
	return tx.exec(`DELETE FROM bans WHERE `+tx.sameText("label")+` OR label = $2`, label,
		tx.HashKey().erasedLabel(label)) > 0
}

// RelabelBans keeps a renamed player's bans under the player's name.
func (tx *Tx) RelabelBans(from, to string) {
	tx.exec(`UPDATE bans SET label = $2 WHERE `+tx.sameText("label"), from, to)
}

// eraseBans lifts the ban on an account that is gone. The bans on its keys stay,
// under a label that does not name the player.
func (tx *Tx) eraseBans(player int64) {
	label, banned := one[string](tx, `DELETE FROM bans WHERE kind = 'player' AND subject = $1 RETURNING label`,
		strconv.FormatInt(player, 10))
	if banned {
		tx.RelabelBans(label, tx.ensureHashKey().erasedLabel(label))
		tx.Announce(Change{Topic: BansChanged})
	}
}
