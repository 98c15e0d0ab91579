package arena

import (
	"cmp"

	"codebreaker/internal/store"
)

// These methods serve the login to a private server, which comes before any
// session. read and write log a failure, and the key is then asked again.

// AdmittedKey returns what AdmitKey stored for a key, or "" twice.
func (a *Arena) AdmittedKey(fingerprint string) (salt, hash string) {
	var key store.AdmittedKey
	_ = a.read(func(tx *store.Tx) error {
		key = tx.AdmittedKey(fingerprint)
		return nil
	})
	return key.Salt, key.Hash
}

// AdmitKey notes that a key has given the password with this hash.
func (a *Arena) AdmitKey(fingerprint, salt, hash string) {
	_ = a.write(func(t *txn) error {
		t.AdmitKey(fingerprint, salt, hash)
		return nil
	})
}

// PasswordSalt returns a salt that is in use, or else the one proposed.
func (a *Arena) PasswordSalt(proposal string) string {
	var salt string
	_ = a.read(func(tx *store.Tx) error {
		salt = tx.PasswordSalt()
		return nil
	})
	return cmp.Or(salt, proposal)
}
