package durability

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/crypto/ssh"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

const fixturePassword = "correct horse"

func startPrivate(t *testing.T, dir string) *apptest.Server {
	return apptest.Start(t, apptest.Options{
		DataDir: dir, Flags: []string{"--password-file", apptest.WriteFile(t, "password", fixturePassword)},
		Tuning: app.Tuning{Clock: clockwork.NewFakeClockAt(fixtureTime.Add(time.Hour))},
	})
}

// makeAdmittedKey is no fixturePart, since it needs a server with other flags.
func makeAdmittedKey(t *testing.T, dir string) {
	server, login := startPrivate(t, dir), loginOf(t, "alice")
	login.Configure = func(config *ssh.ClientConfig) { config.Auth = append(config.Auth, ssh.Password(fixturePassword)) }
	server.Connect(login)
	server.Stop()
}

// checkAdmittedKey pins the way in which the password is hashed.
func checkAdmittedKey(t *testing.T, fixture string) {
	dir := apptest.DataDir(t)
	if result := apptest.Main("", "import", filepath.Join(fixture, exportFile), "--data-dir", dir); result.Status != 0 {
		t.Fatalf("import: %+v", result)
	}
	wantContains(t, apptest.Main("", "serve", "--listen", "127.0.0.1:0", "--data-dir", dir).Stderr, "--public")
	wantContains(t, startPrivate(t, dir).Connect(loginOf(t, "alice")).Output("whoami --json"), `"name":"alice"`)
}
