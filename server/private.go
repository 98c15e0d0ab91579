package server

import (
	"crypto/sha256"
	"errors"
	"slices"

	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/access"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/problem"
)

const (
	maxLoginTries    = 24 // enough for an agent full of keys, and then for the password
	maxPasswordTries = 6  // as many as OpenSSH asks for; dbclient never gives up

	tooManyPasswords = "Too many wrong passwords have come from your address. Wait a few seconds and try again.\n"
)

var (
	errOutsider      = errors.New("the server is private")
	errAccessRevoked = problem.New(problem.Kicked, "your key or password no longer opens this private server")
	errAdminRevoked  = problem.New(problem.Kicked,
		"the operator has taken your key off the admins' list; connect again to play on")
)

// privateLogin is one client's tries at getting into a private server.
type privateLogin struct {
	conn     *connection
	gate     *access.Gate
	pass     *access.Pass // where to put the one that is granted
	signed   string       // the first key that signed, while it waits for the password
	notified bool
	mistyped bool                // the last password was wrong
	tries    int                 // by any method but a key
	wrong    [][sha256.Size]byte // the passwords that were refused
}

// makePrivate replaces every way in that config has.
func (c *connection) makePrivate(config *gossh.ServerConfig, pass *access.Pass) {
	l := &privateLogin{conn: c, gate: c.server.Gate, pass: pass}
	methods := l.methods()
	config.PublicKeyCallback, config.VerifiedPublicKeyCallback = methods.PublicKeyCallback, l.keySigned
	config.KeyboardInteractiveCallback = methods.KeyboardInteractiveCallback
	config.PasswordCallback, config.NoClientAuthCallback = methods.PasswordCallback, l.noAuthentication
	config.MaxAuthTries = maxLoginTries
}

func (l *privateLogin) methods() gossh.ServerAuthCallbacks {
	methods := gossh.ServerAuthCallbacks{PublicKeyCallback: l.keyOffered, KeyboardInteractiveCallback: l.interactive}
	if l.gate.HasPassword() {
		methods.PasswordCallback = func(_ gossh.ConnMetadata, typed []byte) (*gossh.Permissions, error) {
			return l.tryPassword(string(typed))
		}
	}
	return methods
}

// noAuthentication is the method that every client starts with, so it is no sign of an outsider yet.
func (l *privateLogin) noAuthentication(meta gossh.ConnMetadata) (*gossh.Permissions, error) {
	if meta.User() == guestUser {
		l.sayHowToGetIn()
	}
	return nil, gossh.ErrNoAuth
}

// keyOffered asks any new key for its signature. Public keys are public, so to
// answer from the list would tell an outsider who is on it.
func (l *privateLogin) keyOffered(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	if fingerprint(key) == l.signed {
		return nil, errOutsider
	}
	return l.conn.askToSign(key), nil
}

func (l *privateLogin) keySigned(
	_ gossh.ConnMetadata, key gossh.PublicKey, _ *gossh.Permissions, _ string,
) (*gossh.Permissions, error) {
	pass, admitted := l.gate.TryKey(fingerprint(key))
	switch {
	case admitted:
		*l.pass = pass
		return &gossh.Permissions{}, nil
	case !l.gate.HasPassword():
		return nil, l.refuse(refusedUnlistedKey, pass.Key)
	case l.signed != "":
		return nil, errOutsider
	}
	l.signed = pass.Key
	l.sayHowToGetIn()
	// The client's other keys are still tried, as one of them may need no password.
	return nil, &gossh.PartialSuccessError{Next: l.methods()}
}

// interactive is offered even with no password to ask for, since it is the
// moment to tell a client that has no key.
func (l *privateLogin) interactive(
	_ gossh.ConnMetadata, ask gossh.KeyboardInteractiveChallenge,
) (*gossh.Permissions, error) {
	l.sayHowToGetIn()
	if !l.gate.HasPassword() {
		l.countTry()
		return nil, errOutsider
	}
	question := "Password: "
	if l.mistyped { // with this method, clients do not say so themselves
		question = "That was wrong. " + question
	}
	answers, err := ask("", "", []string{question}, []bool{false})
	if err != nil {
		return nil, err
	}
	return l.tryPassword(answers[0]) // the library has checked that there is one
}

func (l *privateLogin) tryPassword(typed string) (*gossh.Permissions, error) {
	// A script repeats itself, which must not use up its neighbors' allowance.
	digest := sha256.Sum256([]byte(typed))
	l.mistyped = slices.Contains(l.wrong, digest)
	if !l.countTry() || l.mistyped {
		return nil, errOutsider
	}
	pass, refusal := l.gate.TryPassword(l.conn.Address, l.signed, typed)
	switch {
	case refusal == access.RefusedPasswords:
		defer l.conn.sendBanner(tooManyPasswords)
		return nil, l.refuse(refusal, l.signed)
	case refusal != "":
		l.wrong, l.mistyped = append(l.wrong, digest), true
		return nil, l.refuse(refusal, l.signed)
	}
	*l.pass = pass
	return &gossh.Permissions{}, nil
}

// countTry hangs up on a client that has had its tries.
func (l *privateLogin) countTry() bool {
	l.tries++
	if l.tries > maxPasswordTries {
		l.conn.Drop(admission.EndNoLogin)
	}
	return l.tries <= maxPasswordTries
}

func (l *privateLogin) refuse(reason, key string) error {
	l.sayHowToGetIn()
	l.conn.LoginRefused(reason, key)
	return errOutsider
}

// sayHowToGetIn sends the notice once. Whoever gets in at the first try is spared it.
func (l *privateLogin) sayHowToGetIn() {
	if !l.notified {
		l.notified = true
		l.conn.sendBanner(l.gate.Notice())
	}
}

// revoked reports whether what let a logged-in client in no longer would.
func (c *connection) revoked() bool {
	return c.server.Gate != nil && !c.server.Gate.Valid(c.login.pass)
}

// CheckAccess ends the connection of someone who has lost access, after the last of its requests.
func (c *connection) CheckAccess() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.login == nil {
		return // addSession checks one that is about to succeed
	}
	revoked := c.revoked()
	for _, s := range c.sessions {
		if revoked {
			s.interrupt(errAccessRevoked)
		} else if s.admin && !c.isAdmin() {
			s.interrupt(errAdminRevoked)
		}
	}
	if revoked && len(c.sessions) == 0 {
		c.Drop(admission.EndRevoked)
	}
}

func (c *connection) isAdmin() bool {
	return c.login.pass.Key != "" && c.server.IsAdmin(c.login.pass.Key)
}

// authorize decides what a request may do. Under the lock, it either sees new
// files or is seen by CheckAccess.
func (s *session) authorize(client *dispatch.Client) error {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.revoked() {
		return errAccessRevoked
	}
	s.admin = c.isAdmin()
	client.Visitor.Admin = s.admin
	return nil
}
