package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"codebreaker/internal/app"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestThePasswordLetsInTheKeyThatSignedOrAGuest(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--password-file", apptest.WriteFile(t, "password", password), "--log-level", "debug")
	for _, gives := range []ssh.AuthMethod{ssh.Password(password), answers(password)} {
		key, asked := apptest.NewKey(), 0
		for _, guest := range []*apptest.Client{enter(t, s, gives), enter(t, s, offers(key, &asked), gives)} {
			if who := whoami(t, guest); !who.Guest || who.Key != "" {
				t.Errorf("with no signature, came in as %+v", who)
			}
		}
		wantKeptOut(t, s, signs(key))
		wantKeptOut(t, s, signs(key), ssh.Password(password+"!"))

		second := apptest.NewKey()
		for _, client := range []*apptest.Client{enter(t, s, signs(key, second), gives), enter(t, s, signs(second, key))} {
			if who := whoami(t, client); who.Key != key.Fingerprint() {
				t.Errorf("with a key, came in as %+v", who)
			}
		}
		wantKeptOut(t, s, signs(second))
	}
	s.Stop()
	if strings.Contains(s.Log.String(), password) {
		t.Errorf("the password is in the log:\n%s", s.Log)
	}
}

func TestAKeyIsNotAskedAgainUntilThePasswordChanges(t *testing.T) {
	t.Parallel()
	file, key, listed := apptest.WriteFile(t, "password", password), apptest.NewKey(), apptest.NewKey()
	s := apptest.Start(t, apptest.Options{Env: []string{
		"CODEBREAKER_PASSWORD_FILE=" + file, "CODEBREAKER_ALLOW_KEYS=" + apptest.WriteFile(t, "allowed", listed.Authorized()),
	}})
	enter(t, s, signs(key), answers(password))
	s = s.Restart()
	var games []*apptest.Session
	for _, method := range []ssh.AuthMethod{signs(key), answers(password), signs(listed)} {
		games = append(games, enter(t, s, method).Start(aGame))
	}
	reload(t, s, file, "# the same, saved again\r\n"+password+"\r\n", "read the password file")
	for _, game := range games {
		game.Send("0000\n")
		game.Stdout.WaitFor("Wrong!")
	}

	reload(t, s, file, "battery staple", "read the password file")
	wantContains(t, games[0].Wait().Stderr, revoked)
	wantContains(t, games[1].Wait().Stderr, revoked, "--as")
	games[2].Send("1234\n")
	games[2].Stdout.WaitFor(won)
	wantKeptOut(t, s, signs(key), answers(password))
	enter(t, s, signs(key), answers("battery staple"))
	wantWin(t, enter(t, s, signs(key)))
}

func TestForgetErasesThatAKeyGaveThePassword(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--password-file", apptest.WriteFile(t, "password", password))
	other := apptest.NewKey()
	enter(t, s, signs(other), answers(password))
	for _, first := range []string{"top", "name alice"} { // only the second stores a player
		key := apptest.NewKey()
		client := enter(t, s, signs(key), answers(password))
		client.Output(first)
		client.Output("forget --yes")
		wantKeptOut(t, s, signs(key))
	}
	enter(t, s, signs(other))
}

func TestAClassGetsInButGuessingIsSlowed(t *testing.T) {
	t.Parallel()
	school, clock := apptest.Login{From: "192.0.2.1"}, clockwork.NewFakeClock()
	s := apptest.Start(t, apptest.Options{Tuning: app.Tuning{Clock: clock}, Flags: []string{
		"--store", "memory", "--trusted-proxies", "127.0.0.1", "--metrics-listen", "127.0.0.1:0", "--password-file", apptest.WriteFile(t, "password", password),
	}})
	typesWrongly := func(times int) ssh.AuthMethod {
		return ssh.RetryableAuthMethod(ssh.PasswordCallback(func() (string, error) {
			if times--; times >= 0 {
				return fmt.Sprint("horse", times), nil
			}
			return password, nil
		}), times+1)
	}
	var class errgroup.Group
	for pupil := range 30 {
		class.Go(func() error {
			methods := []ssh.AuthMethod{signs(apptest.NewKey()), typesWrongly(3)}
			_, _, err := attempt(s, school, methods[pupil%2:]...)
			return err
		})
	}
	check(t, class.Wait())

	_, _, err := attempt(s, school, ssh.RetryableAuthMethod(ssh.Password("horse"), 0))
	if err == nil {
		t.Error("a script with the wrong password got in")
	}
	wantRefusals(t, s, "wrong_password", 91) // it repeated itself until the server hung up
	_, _, err = attempt(s, school, typesWrongly(5))
	check(t, err)
	_, told, err := attempt(s, school, typesWrongly(5))
	wantError(t, err, "unable to authenticate") // even with the right one, at the end
	wantContains(t, told, "Too many wrong passwords")
	wantRefusals(t, s, "wrong_password", 100)
	wantRefusals(t, s, "passwords", 2)
	_, _, err = attempt(s, apptest.Login{From: "192.0.2.2"}, typesWrongly(1))
	check(t, err)

	clock.Advance(2 * time.Second)
	for range 2 {
		_, _, err = attempt(s, school, typesWrongly(0))
		check(t, err)
	}
}
