// Package apptest runs the real program for tests, and talks to it through
// real SSH on loopback.
//
//	server := apptest.Start(t, apptest.Options{})
//	alice := server.Player("alice")
//	result := alice.Run("mild --secret 1234", "0000\n1234\n")
//
//	pipe := alice.Start("mastermind --random --json")
//	pipe.Send("1122\n")
//	pipe.Stdout.WaitFor(`"feedback"`)
//
//	screen := alice.Terminal("", apptest.PTY{})
//	screen.WaitFor("Mastermind")
//	screen.Send("\r")
//
// Everything is stopped when the test ends. Methods that return no error fail
// the test instead, so they belong on the test's own goroutine; [Server.Dial]
// and [Client.Exec] are for other goroutines.
package apptest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Patience ends a wait whose condition never comes true.
const Patience = 60 * time.Second

// Need returns the path of a program. Without it the test is skipped, or fails
// if CI is true.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil { // Debian keeps servers such as HAProxy off a user's PATH
		path, err = exec.LookPath("/usr/sbin/" + program)
	}
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Missing skips a test for want of something, or fails it if CI is true.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and CI must run this test", what)
	}
	t.Skipf("%s is not installed", what)
}

// WantContains marks the test as failed unless text holds all that is wanted.
func WantContains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
