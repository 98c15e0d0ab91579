package store

import "time"

// AdmittedKey is a key that has given a private server's password. It need not
// be a player's.
type AdmittedKey struct {
	Fingerprint string // hashed
	Salt, Hash  string // of the password that it gave
	CreatedAt   time.Time
}

func (k *AdmittedKey) fields() []any { return []any{&k.Fingerprint, &k.Salt, &k.Hash, &k.CreatedAt} }

// AdmittedKey finds a key's record; it is zero if there is none.
func (tx *Tx) AdmittedKey(fingerprint string) AdmittedKey {
	key, _ := one(tx, (*AdmittedKey).fields,
		`SELECT fingerprint, salt, hash, created_at FROM admitted_keys WHERE fingerprint = $1`,
		tx.HashKey().admittedKey(fingerprint))
	return key
}

// AdmitKey replaces a key's record.
func (tx *Tx) AdmitKey(fingerprint, salt, hash string) {
	tx.exec(`INSERT INTO admitted_keys (fingerprint, salt, hash, created_at)
		VALUES ($1, $2, $3, $4) ON CONFLICT (fingerprint)
		DO UPDATE SET salt = excluded.salt, hash = excluded.hash, created_at = excluded.created_at`,
		tx.ensureHashKey().admittedKey(fingerprint), salt, hash, tx.now)
}

// PasswordSalt is the salt of some admitted key, or "".
func (tx *Tx) PasswordSalt() string {
	return scalar[string](tx, `SELECT salt FROM admitted_keys LIMIT 1`)
}

// DeleteAdmittedKeys forgets that this key, and the player's, gave the password.
func (tx *Tx) DeleteAdmittedKeys(fingerprint string, player int64) {
	key := tx.HashKey()
	for _, fingerprint := range tx.fingerprints(player, fingerprint) {
		tx.exec(`DELETE FROM admitted_keys WHERE fingerprint = $1`, key.admittedKey(fingerprint))
	}
}

func (im *importer) checkAdmittedKey(k AdmittedKey) {
	im.hashed("fingerprint", k.Fingerprint, wordShape)
	im.shaped("salt", k.Salt, wordShape)
	im.shaped("hash", k.Hash, digestShape)
}
