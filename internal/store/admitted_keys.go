package store

import (
	"regexp"
	"time"
)

// AdmittedKey is a key that has given a private server's password. It need not
// be a player's.
type AdmittedKey struct {
	Fingerprint string
	Salt, Hash  string // of the password that it gave
	CreatedAt   time.Time
}

func (k *AdmittedKey) fields() []any { return []any{&k.Fingerprint, &k.Salt, &k.Hash, &k.CreatedAt} }

// AdmittedKey finds a key's record; it is zero if there is none.
func (tx *Tx) AdmittedKey(fingerprint string) AdmittedKey {
	key, _ := one(tx, (*AdmittedKey).fields, `SELECT fingerprint, salt, hash, created_at FROM admitted_keys WHERE fingerprint = $1`, fingerprint)
	return key
}

// AdmitKey replaces a key's record.
func (tx *Tx) AdmitKey(fingerprint, salt, hash string) {
	tx.exec(`INSERT INTO admitted_keys (fingerprint, salt, hash, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT (fingerprint)
		DO UPDATE SET salt = excluded.salt, hash = excluded.hash, created_at = excluded.created_at`, fingerprint, salt, hash, tx.now)
}

// PasswordSalt is the salt of some admitted key, or "".
func (tx *Tx) PasswordSalt() string {
	return scalar[string](tx, `SELECT salt FROM admitted_keys LIMIT 1`)
}

// DeleteAdmittedKeys forgets that this key, and the player's, gave the password.
func (tx *Tx) DeleteAdmittedKeys(fingerprint string, player int64) {
	tx.exec(`DELETE FROM admitted_keys WHERE fingerprint IN
		(SELECT fingerprint FROM player_keys WHERE player = $2 UNION SELECT CAST($1 AS TEXT))`, fingerprint, player)
}

var passwordHashShape = shape{regexp.MustCompile(`^[0-9a-f]{64}$`), "64 lowercase hexadecimal digits"}

func (im *importer) checkAdmittedKey(k AdmittedKey) {
	im.shaped("fingerprint", k.Fingerprint, wordShape)
	im.shaped("salt", k.Salt, wordShape)
	im.shaped("hash", k.Hash, passwordHashShape)
}
