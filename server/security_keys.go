package server

import (
	"strings"

	gossh "golang.org/x/crypto/ssh"
)

const untouchedNotice = "Your security key's signature was refused. If the key was made with no-touch-required, " +
	"ask whoever runs this server to put that option before it in the list of keys.\n"

// askToSign gives the terms on which an offered key may sign. A security key
// needs no touch, unless the operator has listed it without no-touch-required:
// OpenSSH reads such a line in the same way.
func (c *connection) askToSign(key gossh.PublicKey) *gossh.Permissions {
	c.securityKeyAsked.Store(strings.HasPrefix(key.Type(), "sk-"))
	if c.server.NeedsTouch(fingerprint(key)) {
		return &gossh.Permissions{}
	}
	return &gossh.Permissions{Extensions: map[string]string{"no-touch-required": ""}}
}

// Close is the only call that the SSH library makes when it refuses a
// signature, so it is the last chance to say why. The notice is the same for
// listed and unlisted keys, and so tells an outsider nothing.
func (c *connection) Close() error {
	if c.securityKeyAsked.Swap(false) {
		c.sendBanner(untouchedNotice)
	}
	return c.Connection.Close()
}
