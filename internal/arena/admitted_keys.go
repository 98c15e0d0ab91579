package arena

import (
	"cmp"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// These methods serve the login to a private server, which comes before any
// session. A failure is logged, and the key is then asked again.

// AdmittedKey returns what AdmitKey stored for a key, or "" twice.
func (a *Arena) AdmittedKey(fingerprint string) (salt, hash string) {
	key, _ := transaction.Fetch(a.db, func(tx *store.Tx) store.AdmittedKey { return tx.AdmittedKey(fingerprint) })
	return key.Salt, key.Hash
}

// AdmitKey notes that a key has given the password with this hash.
func (a *Arena) AdmitKey(fingerprint, salt, hash string) {
	_ = a.db.Update(func(t *transaction.Tx) { t.AdmitKey(fingerprint, salt, hash) })
}

// PasswordSalt returns a salt that is in use, or else the one proposed.
func (a *Arena) PasswordSalt(proposal string) string {
	salt, _ := transaction.Fetch(a.db, (*store.Tx).PasswordSalt)
	return cmp.Or(salt, proposal)
}
