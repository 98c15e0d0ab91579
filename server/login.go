package server

import (
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// guestUser needs no authentication, for scripts that run with BatchMode.
const guestUser = "guest"

// algorithms leave out the weak ones, some of which the library's defaults have.
var algorithms = gossh.SupportedAlgorithms()

// withoutSHA1 keeps an RSA host key from signing as ssh-rsa.
func withoutSHA1(key gossh.Signer) (gossh.Signer, error) {
	if signer, ok := key.(gossh.AlgorithmSigner); ok && key.PublicKey().Type() == gossh.KeyAlgoRSA {
		return gossh.NewSignerWithAlgorithms(signer, []string{gossh.KeyAlgoRSASHA256, gossh.KeyAlgoRSASHA512})
	}
	return key, nil
}

// login is who a connection has proved to be.
type login struct {
	ssh    ssh.Context
	client string // the family of the client's software
	user   string // as the client sent it: never log or show it
	key    string // the SHA256 fingerprint; empty for a guest
}

// loginConfig adds to wish's ways in one for guestUser, and tells the
// connection who came in.
func loginConfig(ctx ssh.Context) *gossh.ServerConfig {
	var signed string
	return &gossh.ServerConfig{
		Config:                  gossh.Config{KeyExchanges: algorithms.KeyExchanges, Ciphers: algorithms.Ciphers, MACs: algorithms.MACs},
		PublicKeyAuthAlgorithms: algorithms.PublicKeyAuths,

		NoClientAuth: true,
		NoClientAuthCallback: func(meta gossh.ConnMetadata) (*gossh.Permissions, error) {
			if meta.User() != guestUser {
				return nil, gossh.ErrNoAuth
			}
			return &gossh.Permissions{}, nil
		},
		// Anyone can offer anyone's public key. Only this callback has seen a signature.
		VerifiedPublicKeyCallback: func(_ gossh.ConnMetadata, key gossh.PublicKey, granted *gossh.Permissions, _ string) (*gossh.Permissions, error) {
			signed = fingerprint(key)
			return granted, nil
		},
		AuthLogCallback: func(meta gossh.ConnMetadata, _ string, err error) {
			if err == nil {
				connectionOf(ctx).loggedIn(login{
					user:   meta.User(),
					key:    signed,
					client: clientFamily(meta.ClientVersion()),
					ssh:    ctx,
				})
			}
		},
	}
}

// fingerprint names the key that signed. A certificate counts as the key inside
// it, so that renewing one does not make a new player.
func fingerprint(key gossh.PublicKey) string {
	if certificate, ok := key.(*gossh.Certificate); ok {
		key = certificate.Key
	}
	return gossh.FingerprintSHA256(key)
}

// clientFamily reduces a client's version string, which is any text it likes,
// to a word that is safe to log.
func clientFamily(version []byte) string {
	software := strings.TrimPrefix(strings.ToLower(string(version)), "ssh-2.0-")
	for _, family := range []string{"openssh", "putty", "dropbear", "paramiko", "libssh", "go"} {
		if strings.HasPrefix(software, family) {
			return family
		}
	}
	return "other"
}
