package store

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// HashKey makes the hashes that stand for fingerprints and names wherever a rule
// may outlast their player. A rule only asks "is it this one?", and a hash can
// answer that. A store makes its key when it first needs one.
type HashKey string

// hash includes the purpose, so that one person's rows in different tables cannot be matched up.
func (k HashKey) hash(purpose, text string) string {
	mac := hmac.New(sha256.New, []byte(k))
	mac.Write([]byte(purpose + "\n" + text))
	return hex.EncodeToString(mac.Sum(nil))
}

// BannedKey is the subject of a ban on the key with this fingerprint.
func (k HashKey) BannedKey(fingerprint string) string { return k.hash("ban", fingerprint) }

func (k HashKey) admittedKey(fingerprint string) string     { return k.hash("admitted", fingerprint) }
func (k HashKey) spentDaily(day, fingerprint string) string { return k.hash("daily "+day, fingerprint) }
func (k HashKey) spentKey(room, fingerprint string) string  { return k.hash("room "+room, fingerprint) }
func (k HashKey) retiredName(name string) string            { return k.hash("retired", strings.ToLower(name)) }

// erasedLabel is what the bans of an erased player are listed under.
func (k HashKey) erasedLabel(name string) string {
	return "erased-" + k.hash("label", strings.ToLower(name))[:10]
}

// HashKey finds the store's key. It is "" while no hash is stored.
func (tx *Tx) HashKey() HashKey { return scalar[HashKey](tx, `SELECT secret FROM hash_keys`) }

// ensureHashKey returns the store's key, and makes it if there is none.
func (tx *Tx) ensureHashKey() HashKey {
	if key := tx.HashKey(); key != "" {
		return key
	}
	tx.addHashKey(rand.Text())
	return tx.HashKey()
}

func (tx *Tx) addHashKey(seed string) {
	tx.exec(`INSERT INTO hash_keys (secret) VALUES ($1) ON CONFLICT DO NOTHING`, HashKey(seed).hash("key", ""))
}

// fingerprints lists the fingerprints of a player's keys, and one more that the caller gives.
func (tx *Tx) fingerprints(player int64, more string) []string {
	return append(all[string](tx, `SELECT fingerprint FROM player_keys WHERE player = $1`, player), more)
}

type hashKeyRecord struct{ Secret string }

const (
	firstHashedFormat = 3
	theHashKey        = "the hash_key record"
)

func (im *importer) checkHashKey(r hashKeyRecord) {
	im.require(im.format >= firstHashedFormat, "format %d has no hash_key record", im.format)
	im.shaped("secret", r.Secret, digestShape)
	delete(im.awaited, theHashKey)
}

// hashed checks a field that earlier formats hold as plain text of the given shape.
func (im *importer) hashed(field, text string, plain shape) {
	if im.format < firstHashedFormat {
		im.shaped(field, text, plain)
	} else if im.shaped(field, text, digestShape) && im.awaited[theHashKey] == 0 && im.tx.HashKey() == "" {
		im.awaited[theHashKey] = im.line
	}
}
