package store

import "time"

// AdmittedKey is a key that has given a private server's password. It need not
// be a player's.
type AdmittedKey struct {
	Fingerprint string // hashed
	Salt, Hash  string // of the password that it gave
	CreatedAt   time.Time
}

// AdmittedKey finds a key's record; it is zero if there is none.
func (tx *Tx) AdmittedKey(fingerprint string) AdmittedKey {
	return scalar[AdmittedKey](tx, selectFrom[AdmittedKey]("admitted_keys")+`WHERE fingerprint = $1`,
		tx.HashKey().admittedKey(fingerprint))
}

// AdmitKey replaces a key's record.
func (tx *Tx) AdmitKey(fingerprint, salt, hash string) {
	hashed := tx.ensureHashKey().admittedKey(fingerprint)
	tx.put("admitted_keys", &AdmittedKey{hashed, salt, hash, tx.now}, "fingerprint")
}

// PasswordSalt is the salt of some admitted key, or "".
func (tx *Tx) PasswordSalt() string {
	return scalar[string](tx, `SELECT salt FROM admitted_keys LIMIT 1`)
}

// DeleteAdmittedKeys forgets that this key, or any key of the player's, gave the password.
func (tx *Tx) DeleteAdmittedKeys(fingerprint string, player int64) {
	hashKey := tx.HashKey()
	for _, fingerprint := range tx.fingerprints(player, fingerprint) {
		tx.exec(`DELETE FROM admitted_keys WHERE fingerprint = $1`, hashKey.admittedKey(fingerprint))
	}
}

func (im *importer) checkAdmittedKey(k AdmittedKey) {
	im.hashed("fingerprint", k.Fingerprint, wordShape)
	im.shaped("salt", k.Salt, wordShape)
	im.shaped("hash", k.Hash, digestShape)
}

// privacy is the one record of whether the store's server is private. A store
// that has always been open has none.
type privacy struct {
	ID      int
	Private bool
}

// IsPrivate reports whether the store was last served to members only. Format 2
// has no record of that, but there a key that gave the password shows it.
func (tx *Tx) IsPrivate() bool {
	if record, found := one[privacy](tx, `SELECT id, private FROM privacy`); found {
		return record.Private
	}
	return tx.exists(`SELECT 1 FROM admitted_keys LIMIT 1`)
}

// SetPrivate notes whether the store is served to members only.
func (tx *Tx) SetPrivate(private bool) { tx.put("privacy", &privacy{1, private}, "id") }

func (im *importer) checkPrivacy(p privacy) { im.require(p.ID == 1, "the id of privacy must be 1") }
