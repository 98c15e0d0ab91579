package server

import (
	"errors"
	"strings"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/access"
)

// guestUser needs no authentication, for scripts that run with BatchMode.
const guestUser = "guest"

// algorithms leave out the weak ones, some of which the library's defaults have.
var algorithms = gossh.SupportedAlgorithms()

// useHostKeys keeps an RSA key from signing as ssh-rsa, which is SHA-1.
func (s *server) useHostKeys(srv *ssh.Server) (err error) {
	for _, key := range s.HostKeys {
		if signer, ok := key.(gossh.AlgorithmSigner); ok && key.PublicKey().Type() == gossh.KeyAlgoRSA {
			key, err = gossh.NewSignerWithAlgorithms(signer, []string{gossh.KeyAlgoRSASHA256, gossh.KeyAlgoRSASHA512})
			if err != nil {
				return err
			}
		}
		srv.AddHostKey(key)
	}
	return nil
}

// login is who a connection has proved to be.
type login struct {
	ssh  ssh.Context
	user string      // as the client sent it: never log or show it
	pass access.Pass // on an open server, only its Key
}

// loginMethods decides who gets into an open server: with a key as its player, and otherwise as a
// guest. Clients try the methods in this order, so only one that has nothing
// but passwords prompts.
func (s *server) loginMethods(srv *ssh.Server) error {
	srv.ServerConfigCallback = s.loginConfig
	if s.Gate != nil {
		return nil // wish's handlers would replace those of makePrivate
	}
	askNothing := func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }
	return errors.Join(
		srv.SetOption(wish.WithKeyboardInteractiveAuth(askNothing)),
		srv.SetOption(wish.WithPasswordAuth(func(ssh.Context, string) bool { return true })),
	)
}

// loginConfig sets what wish has no options for: the algorithms, guestUser's way
// in, and telling the connection who has logged in.
func (s *server) loginConfig(ctx ssh.Context) *gossh.ServerConfig {
	var pass access.Pass
	c := connectionOf(ctx)
	config := &gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: algorithms.KeyExchanges, Ciphers: algorithms.Ciphers, MACs: algorithms.MACs,
		},
		PublicKeyAuthAlgorithms: algorithms.PublicKeyAuths,

		NoClientAuth: true,
		NoClientAuthCallback: func(meta gossh.ConnMetadata) (*gossh.Permissions, error) {
			if meta.User() != guestUser {
				return nil, gossh.ErrNoAuth
			}
			return &gossh.Permissions{}, nil
		},
		PreAuthConnCallback: func(client gossh.ServerPreAuthConn) { c.loginClient = client },
		// Any key is welcome: it names a player, and grants nothing else.
		PublicKeyCallback: func(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
			return c.askToSign(key), nil
		},
		// Anyone can offer anyone's public key. Only this callback has seen a signature.
		VerifiedPublicKeyCallback: func(
			_ gossh.ConnMetadata, key gossh.PublicKey, _ *gossh.Permissions, _ string,
		) (*gossh.Permissions, error) {
			pass.Key = fingerprint(key)
			return &gossh.Permissions{}, nil
		},
		AuthLogCallback: func(meta gossh.ConnMetadata, _ string, err error) {
			c.securityKeyAsked.Store(false)
			if err == nil {
				c.setLogin(login{ssh: ctx, user: meta.User(), pass: pass})
				c.LoggedIn(clientFamily(meta.ClientVersion()), pass.Key)
			}
		},
	}
	if s.Gate != nil {
		c.makePrivate(config, &pass)
	}
	return config
}

// sendBanner shows text to a client that has not logged in yet.
func (c *connection) sendBanner(text string) {
	_ = c.loginClient.SendAuthBanner(strings.ReplaceAll(text, "\n", "\r\n")) // a failure ends the login anyway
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
