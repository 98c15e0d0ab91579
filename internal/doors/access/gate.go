// Package access decides who gets into a private server: the keys on its lists,
// and whoever gives its password.
package access

import (
	"crypto/rand"
	"crypto/subtle"
	"net/netip"
	"time"

	"codebreaker/internal/tools/throttle"
)

// An address's allowances. A class of 30 can get the password wrong three times each.
const (
	wrongTries, wrongTryRefill = 100, 2 * time.Second
	newKeys, newKeyRefill      = 500, 2 * time.Second
)

// Why a password was not taken: the `reason` label of the refusal metric.
const (
	RefusedWrongPassword = "wrong_password"
	RefusedPasswords     = "passwords" // too many wrong ones
)

// Store keeps the keys that have given the password, for every node. It logs
// its own failures, which only mean that a key is asked again.
type Store interface {
	// AdmittedKey returns what AdmitKey stored, or "" twice.
	AdmittedKey(fingerprint string) (salt, hash string)
	AdmitKey(fingerprint, salt, hash string)
	// PasswordSalt returns a salt that is in use, or else the one proposed.
	PasswordSalt(proposal string) string
}

// Config is what a Gate needs. The functions answer from the files as last read.
type Config struct {
	Listed   func(fingerprint string) bool
	Password func() *Password // returns nil if there is none, or its file has gone bad
	Contact  string           // whom to ask for access; may be ""
	Store    Store
	Now      func() time.Time
}

// Gate admits clients. It is safe for concurrent use.
type Gate struct {
	config              Config
	wrongTries, newKeys *throttle.Throttle
	salt                string // for a store that has none yet
}

// NewGate returns a gate with whole allowances.
func NewGate(config Config) *Gate {
	return &Gate{config: config, wrongTries: throttle.New(wrongTries, wrongTryRefill),
		newKeys: throttle.New(newKeys, newKeyRefill), salt: rand.Text()}
}

// Pass is the ground on which a client got in.
type Pass struct {
	Key      string    // fingerprint of the key that signed; "" for a guest
	password *Password // the one that was given, now or on an earlier visit
}

// HasPassword reports whether there is a password to ask for.
func (g *Gate) HasPassword() bool { return g.config.Password() != nil }

// Valid reports whether a pass holds under the files as they are now.
func (g *Gate) Valid(pass Pass) bool {
	return pass.Key != "" && g.config.Listed(pass.Key) ||
		pass.password != nil && g.config.Password().matches(pass.password.digest)
}

// TryKey admits a key that has signed, if it is listed or has given the password before.
func (g *Gate) TryKey(fingerprint string) (Pass, bool) {
	pass := Pass{Key: fingerprint}
	if password := g.config.Password(); password != nil && !g.Valid(pass) {
		salt, hash := g.config.Store.AdmittedKey(fingerprint)
		if hash != "" && subtle.ConstantTimeCompare([]byte(hash), []byte(password.hash(salt))) == 1 {
			pass.password = password
		}
	}
	return pass, g.Valid(pass)
}

// TryPassword admits whoever types the password, and remembers the key that
// signed, if any. Only wrong tries use the allowance, but once it is gone a
// right one is refused too, or guessing would cost nothing.
// refusal is one of the Refused constants, or "".
func (g *Gate) TryPassword(address netip.Addr, fingerprint, typed string) (_ Pass, refusal string) {
	password, now := g.config.Password(), g.config.Now()
	right := password.matches(digestOf(typed))
	switch {
	case !right && g.wrongTries.Take(address, now):
		return Pass{}, RefusedWrongPassword
	case !right || !g.wrongTries.Has(address, now):
		return Pass{}, RefusedPasswords
	}
	if fingerprint != "" && g.newKeys.Take(address, now) {
		salt := g.config.Store.PasswordSalt(g.salt) // shared, so that a node hashes once
		g.config.Store.AdmitKey(fingerprint, salt, password.hash(salt))
	}
	return Pass{Key: fingerprint, password: password}, ""
}

// Contact says whom an outsider can ask for access. It may be "".
func (g *Gate) Contact() string { return g.config.Contact }

// Notice is all that an outsider is told, in lines.
func (g *Gate) Notice() string {
	text := "This server is private. To get in, send your public key (a .pub file in ~/.ssh) to whoever runs it.\n"
	if g.HasPassword() {
		text = "This server is private. To get in, give its password, or ask whoever runs it.\n"
	}
	if g.config.Contact != "" {
		text += "Contact: " + g.config.Contact + "\n"
	}
	return text
}
