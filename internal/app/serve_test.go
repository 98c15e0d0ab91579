package app_test

import (
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/testing/apptest"
)

func hostKeyOf(s *apptest.Server) (fingerprint string) {
	s.Connect(apptest.Login{Configure: func(config *ssh.ClientConfig) {
		config.HostKeyCallback = func(_ string, _ net.Addr, key ssh.PublicKey) error {
			fingerprint = ssh.FingerprintSHA256(key)
			return nil
		}
	}})
	return fingerprint
}

func filesIn(t *testing.T, dir string) (files []string) {
	t.Helper()
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

// serve is for a server that is expected not to start.
func serve(dataDir string, flags ...string) apptest.Result {
	return apptest.Main("", append([]string{"--listen", "127.0.0.1:0", "--data-dir", dataDir}, flags...)...)
}

func TestStartUpPrintsTheSSHLineAndTheHostKey(t *testing.T) {
	s := apptest.Start(t, apptest.Options{})
	_, port, _ := net.SplitHostPort(s.Addr)
	wantContains(t, s.Stdout.String(), "ssh -p "+port+" 127.0.0.1\n", hostKeyOf(s)+" (ED25519)")
}

func TestTheMemoryStoreWritesNothingButHostKeys(t *testing.T) {
	s := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory"}})
	s.Player("alice").Run(aRankedGame, aWrongGuess)
	want := []string{"hostkeys/ssh_host_ecdsa_key", "hostkeys/ssh_host_ed25519_key", "hostkeys/ssh_host_rsa_key"}
	if got := filesIn(t, s.DataDir); !slices.Equal(got, want) {
		t.Errorf("the data directory holds %q", got)
	}
}

func TestTheDefaultDataDirectory(t *testing.T) {
	for name, c := range map[string]struct {
		env  []string
		want string
	}{
		"systemd":      {[]string{"STATE_DIRECTORY=ROOT/a" + string(os.PathListSeparator) + "ROOT/d", "XDG_STATE_HOME=ROOT/b", "HOME=ROOT/c"}, "a"},
		"XDG":          {[]string{"XDG_STATE_HOME=ROOT/b", "HOME=ROOT/c"}, "b/codebreaker"},
		"relative XDG": {[]string{"XDG_STATE_HOME=b", "HOME=ROOT/c"}, "c/.local/state/codebreaker"},
		"home":         {[]string{"HOME=ROOT/c"}, "c/.local/state/codebreaker"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			for i := range c.env {
				c.env[i] = strings.ReplaceAll(c.env[i], "ROOT", root)
			}
			wantContains(t, play(t, c.env, "1234\n", "mild", "--secret", "1234").Stdout, won)
			if got := filesIn(t, root); !slices.Contains(got, c.want+"/play.db") {
				t.Errorf("got %q, want a database in %s", got, c.want)
			}
		})
	}
}

func TestWithoutAHomeTheDataDirectoryMustBeGiven(t *testing.T) {
	wantFailure(t, apptest.Main("", "play", "whoami"), 2, "HOME is not set", "--data-dir")
}

func TestStartUpFailuresNameTheCause(t *testing.T) {
	running := apptest.Start(t, apptest.Options{})
	missing := filepath.Join(t.TempDir(), "missing")
	notAFolder := apptest.WriteFile(t, "file", "")
	adminKeys := func(line string) string {
		return apptest.WriteFile(t, "admins", "# ours\n"+apptest.NewKey().Authorized()+line)
	}
	for name, c := range map[string]struct{ flags, causes []string }{
		"port in use":          {[]string{"--listen", running.Addr}, []string{running.Addr, "--listen"}},
		"metrics port in use":  {[]string{"--metrics-listen", running.Addr}, []string{running.Addr, "--metrics-listen"}},
		"directory in use":     {[]string{"--data-dir", running.DataDir}, []string{running.DataDir}},
		"directory is a file":  {[]string{"--data-dir", notAFolder}, []string{notAFolder, "not a directory"}},
		"no secret file":       {[]string{"--secret-file", missing}, []string{missing, "no such file"}},
		"empty secret file":    {[]string{"--secret-file", notAFolder}, []string{notAFolder, "empty"}},
		"no admin keys":        {[]string{"--admin-keys", missing}, []string{missing, "no such file"}},
		"bad admin key":        {[]string{"--admin-keys", adminKeys("ssh-ed25519 oops")}, []string{"line 3", "not a public key"}},
		"unknown key option":   {[]string{"--admin-keys", adminKeys("ключ " + apptest.NewKey().Authorized())}, []string{`"ключ"`}},
		"restricted admin key": {[]string{"--admin-keys", adminKeys(`from="10.0.0.1" ` + apptest.NewKey().Authorized())}, []string{"line 3", `"from"`}},
	} {
		t.Run(name, func(t *testing.T) {
			status := 2
			if strings.HasSuffix(name, "in use") { // a restart may find it free
				status = 1
			}
			wantFailure(t, serve(apptest.DataDir(t), c.flags...), status, c.causes...)
		})
	}
	wantWin(t, running.Player("alice"))
}

func TestABadHostKeyStopsStartUpAndIsKept(t *testing.T) {
	dir := apptest.DataDir(t)
	path := filepath.Join(dir, "hostkeys", "ssh_host_ed25519_key")
	check(t, os.WriteFile(path, []byte("damaged"), 0o600))
	wantFailure(t, serve(dir), 2, path)
	if kept, _ := os.ReadFile(path); string(kept) != "damaged" {
		t.Errorf("the file now holds %q", kept)
	}
}

func TestAnUnwritableDataDirectoryIsAMistakeInTheSettings(t *testing.T) {
	dir := t.TempDir()
	check(t, os.Chmod(dir, 0o500))
	if os.WriteFile(filepath.Join(dir, "file"), nil, 0o600) == nil {
		t.Skip("this user may write anywhere")
	}
	wantFailure(t, serve(dir), 2, dir, "permission denied")
}

func TestADatabasePasswordIsNeverPrinted(t *testing.T) {
	const password = "hunter2hunter2"
	// This test's own port, at which every connection is closed.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	rest := "://user:" + password + "@" + listener.Addr().String()
	for _, flags := range [][]string{
		{"--store", "postgres" + rest + "/db"},
		{"--store", "postgres" + rest + "x/db"},
		{"--store", "postgres://" + listener.Addr().String() + "/db?password=" + password + "&sslmode=nonsense"},
		{"--store", "mysql" + rest},
		{"--store", "memory", "postgres" + rest},
		{"--stor=postgres" + rest},
		{"-store=postgres" + rest},
		{"---store=postgres" + rest},
	} {
		result := serve(apptest.DataDir(t), append(flags, "--log-level", "debug")...)
		if result.Status == 0 || result.Stderr == "" || strings.Contains(result.Stdout+result.Stderr, password) {
			t.Errorf("%q: %+v", flags, result)
		}
	}
}
