package server_test

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

const (
	password = "correct horse"
	contact  = "the IT office, room 12"
	revoked  = "no longer opens"
)

// attempt tries to log in, and returns all that the server said meanwhile.
func attempt(s *apptest.Server, login apptest.Login, methods ...ssh.AuthMethod) (client *apptest.Client, told string, err error) {
	login.Configure = func(config *ssh.ClientConfig) {
		config.Auth = methods
		config.BannerCallback = func(text string) error {
			told += text
			return nil
		}
	}
	client, err = s.Dial(login)
	return client, told, err
}

func enter(t *testing.T, s *apptest.Server, methods ...ssh.AuthMethod) *apptest.Client {
	t.Helper()
	client, _, err := attempt(s, apptest.Login{}, methods...)
	check(t, err)
	return client
}

func wantKeptOut(t *testing.T, s *apptest.Server, methods ...ssh.AuthMethod) {
	t.Helper()
	_, _, err := attempt(s, apptest.Login{}, methods...)
	wantError(t, err, "unable to authenticate")
}

func signs(keys ...*apptest.Key) ssh.AuthMethod {
	var signers []ssh.Signer
	for _, key := range keys {
		signers = append(signers, key.Signer)
	}
	return ssh.PublicKeys(signers...)
}

func answers(text string) ssh.AuthMethod {
	return ssh.KeyboardInteractive(func(_, _ string, questions []string, echoes []bool) ([]string, error) {
		if len(questions) != 1 || echoes[0] {
			return nil, errors.New("want one hidden question")
		}
		return []string{text}, nil
	})
}

// offers shows a public key, and counts the requests for a signature, which it cannot give.
func offers(key *apptest.Key, asked *int) ssh.AuthMethod {
	return ssh.PublicKeys(impostor{key.PublicKey(), func(io.Reader, []byte) (*ssh.Signature, error) {
		*asked++
		return nil, errors.New("the agent refused")
	}})
}

// reload saves a file, and waits for the server to log what became of it.
func reload(t *testing.T, s *apptest.Server, path, content, logged string) {
	t.Helper()
	before := strings.Count(s.Log.String(), logged)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	s.Signal(syscall.SIGHUP)
	s.Log.Wait(logged, func(log string) bool { return strings.Count(log, logged) > before })
}

func TestAnOutsiderLearnsOnlyHowToAsk(t *testing.T) {
	t.Parallel()
	member, admin, stranger := apptest.NewKey(), apptest.NewKey(), apptest.NewKey()
	allow := []string{"--allow-keys", apptest.WriteFile(t, "allowed", member.Authorized())}
	ask := []string{"--password-file", apptest.WriteFile(t, "password", password)}
	for name, c := range map[string]struct {
		flags  []string
		notice string
	}{
		"keys":     {allow, "send your public key (a .pub file in ~/.ssh) to whoever runs it."},
		"password": {ask, "give its password, or ask whoever runs it."},
		"both":     {append(allow, ask...), "give its password, or ask whoever runs it."},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, admission.Timeouts{}, append(c.flags, "--contact", contact,
				"--admin-keys", apptest.WriteFile(t, "admins", admin.Authorized()), "--motd", apptest.WriteFile(t, "motd", "For members"))...)
			insider, told, err := attempt(s, apptest.Login{}, signs(admin))
			if err != nil || told != "" {
				t.Fatalf("the admin got %v, and was told %q", err, told)
			}
			var account struct{ Code string }
			check(t, json.Unmarshal([]byte(insider.Output("code --json")), &account))

			var listed, unlisted int
			for way, methods := range map[string][]ssh.AuthMethod{
				"a key":                        {signs(stranger)},
				"keyboard-interactive":         {answers("")},
				"a password":                   {ssh.Password("incorrect")},
				"a key and a wrong password":   {signs(stranger), ssh.Password("Correct horse"), answers("correct")},
				"a sign-in code as a password": {ssh.Password(account.Code)},
				"a listed key, unsigned":       {offers(admin, &listed), answers("")},
				"an unlisted key, unsigned":    {offers(stranger, &unlisted), answers("")},
			} {
				for _, user := range []string{"guest", "alice"} {
					_, told, err := attempt(s, apptest.Login{User: user}, append(methods, answers(""))...)
					if want := "This server is private. To get in, " + c.notice + "\r\nContact: " + contact + "\r\n"; err == nil || told != want {
						t.Errorf("%s as %s: got the error %v, and was told %q", way, user, err, told)
					}
				}
			}
			if listed != 2 || unlisted != 2 {
				t.Errorf("a listed key was asked to sign %d times, and an unlisted one %d: that tells who is a member", listed, unlisted)
			}
			_, told, err = attempt(s, apptest.Login{User: "guest"})
			wantError(t, err, "unable to authenticate")
			wantContains(t, told, contact)
			wantKeptOut(t, s, ssh.PublicKeys(impostor{admin.PublicKey(), apptest.RSAKey().Sign}))

			for _, command := range []string{"top --as " + account.Code, "link " + account.Code} {
				result := apptest.Finish(t, s.OpenSSH(stranger, []string{"-o", "BatchMode=yes", "-o", "LogLevel=INFO"}, command), "")
				if result.Status != 255 || result.Stdout != "" || !strings.Contains(result.Stderr, contact) {
					t.Errorf("%s: got %+v", command, result)
				}
			}
		})
	}
}

func TestAListedKeyGetsInBehindManyOthers(t *testing.T) {
	t.Parallel()
	member := apptest.NewKey()
	var agent []*apptest.Key
	for range 8 {
		agent = append(agent, apptest.NewKey())
	}
	allowed := apptest.WriteFile(t, "allowed", member.Authorized())
	for _, more := range [][]string{nil, {"--password-file", apptest.WriteFile(t, "password", password)}} {
		s := start(t, admission.Timeouts{}, append(more, "--allow-keys", allowed)...)
		client := enter(t, s, signs(append(agent, member)...))
		if who := whoami(t, client); who.Key != member.Fingerprint() {
			t.Errorf("came in as %+v", who)
		}
		wantWin(t, client)
	}
}

func TestAKeyTakenOffTheListIsPutOut(t *testing.T) {
	t.Parallel()
	leaving, staying := apptest.NewKey(), apptest.NewKey()
	allowed := apptest.WriteFile(t, "allowed", leaving.Authorized()+staying.Authorized())
	s := start(t, admission.Timeouts{}, "--allow-keys", allowed)
	playing, unused, bystander := enter(t, s, signs(leaving)), enter(t, s, signs(leaving)), enter(t, s, signs(staying))
	board, pipe, other := openBoard(playing), playing.Start(aGame+" --json"), bystander.Start(aGame)
	pipe.Stdout.WaitFor(`"start"`)
	spare, err := playing.NewSession() // opened in time, to be used later
	check(t, err)

	reload(t, s, allowed, staying.Authorized(), "read the allowed keys")
	if shown, err := spare.Output("top"); err == nil || len(shown) > 0 {
		t.Errorf("a channel that was open already showed %q", shown)
	}
	if result, err := playing.Exec("top", ""); err == nil {
		t.Errorf("a new channel gave %+v", result)
	}
	wantRestored(t, board, "private server")
	wantContains(t, pipe.Wait().Stdout, `"code":"kicked"`, revoked)
	_, _ = unused.Wait(), playing.Wait()
	poll.Until(t, "both connections' ends", func() bool { return strings.Count(s.Log.String(), `"end":"access_revoked"`) == 2 })
	wantKeptOut(t, s, signs(leaving))
	wantContains(t, s.Log.String(), `"reason":"unlisted_key"`)

	other.Send("1234\n")
	other.Stdout.WaitFor(won)
}

func TestAReloadThatRemovesAnAdmin(t *testing.T) {
	t.Parallel()
	outsider, member := apptest.NewKey(), apptest.NewKey()
	admins := apptest.WriteFile(t, "admins", outsider.Authorized()+member.Authorized())
	s := start(t, admission.Timeouts{}, "--admin-keys", admins, "--allow-keys", apptest.WriteFile(t, "allowed", member.Authorized()))
	client := enter(t, s, signs(member))
	first, second := enter(t, s, signs(outsider)).Start(aGame+" --json"), client.Start(aGame+" --json")
	first.Stdout.WaitFor(`"start"`)
	second.Stdout.WaitFor(`"start"`)

	reload(t, s, admins, "", "read the admin keys")
	wantContains(t, first.Wait().Stderr, revoked)
	wantKeptOut(t, s, signs(outsider))
	wantContains(t, second.Wait().Stderr, "off the admins' list")
	if result := client.Run("admin who", ""); result.Status != 1 || result.Stdout != "" {
		t.Errorf("admin who: %+v", result)
	}
	wantWin(t, client)
}

func TestARemovedAdminIsOutOnAnOpenServer(t *testing.T) {
	t.Parallel()
	leaving, staying := apptest.NewKey(), apptest.NewKey()
	admins := apptest.WriteFile(t, "admins", leaving.Authorized()+staying.Authorized())
	s := start(t, admission.Timeouts{}, "--admin-keys", admins)
	removed, kept := enter(t, s, signs(leaving)), enter(t, s, signs(staying))
	running := removed.Start(aGame + " --json")
	running.Stdout.WaitFor(`"start"`)

	reload(t, s, admins, "half a li\n"+staying.Authorized()+"s\x00s\x00h\x00", "line 3")
	wantContains(t, s.Log.String(), "line 1")
	wantContains(t, running.Wait().Stderr, "off the admins' list")
	if removed.Run("admin who", "").Status != 1 {
		t.Error("the removed admin still is one")
	}
	kept.Output("admin who")
}

func TestABadFileLetsNobodyIn(t *testing.T) {
	t.Parallel()
	member := apptest.NewKey()
	for flag, c := range map[string]struct {
		content string
		method  ssh.AuthMethod
	}{
		"--allow-keys":    {member.Authorized(), signs(member)},
		"--admin-keys":    {member.Authorized(), signs(member)},
		"--password-file": {password, ssh.Password(password)},
	} {
		t.Run(flag, func(t *testing.T) {
			file := apptest.WriteFile(t, "file", c.content)
			s := start(t, admission.Timeouts{}, "--allow-keys", apptest.WriteFile(t, "nobody", ""), flag, file)
			for _, spoil := range []func() error{
				func() error { return os.WriteFile(file, nil, 0o600) },
				func() error { return os.WriteFile(file, []byte("hunter2\nhunter3\n"), 0o600) },
				func() error { return os.WriteFile(file, []byte(`{\rtf1 hunter2}`), 0o600) },
				func() error { return os.Remove(file) },
			} {
				running := enter(t, s, c.method).Start(aGame + " --json")
				running.Stdout.WaitFor(`"start"`)
				check(t, spoil())
				s.Signal(syscall.SIGHUP)
				wantContains(t, running.Wait().Stderr, revoked)
				wantKeptOut(t, s, c.method)
				wantKeptOut(t, s, signs(apptest.NewKey()), ssh.Password(""))
				wantKeptOut(t, s, ssh.Password("hunter2"))

				reload(t, s, file, c.content, `"entries":1`)
			}
			if strings.Contains(s.Log.String(), "hunter") {
				t.Errorf("a password is in the log:\n%s", s.Log)
			}
		})
	}
}
