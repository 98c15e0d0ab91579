package cluster

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

func TestAKeyThatGaveThePasswordIsKnownOnEveryNode(t *testing.T) {
	t.Parallel()
	database, file, key := pgtest.Database(t), apptest.WriteFile(t, "password", "correct horse"), apptest.NewKey()
	options := apptest.Options{Flags: []string{"--store", database, "--password-file", file}}
	first, second := apptest.Start(t, options), apptest.Start(t, options)
	getsIn := func(s *apptest.Server, typed string) bool {
		_, err := s.Dial(apptest.Login{Key: key, Configure: func(config *ssh.ClientConfig) { config.Auth = append(config.Auth, ssh.Password(typed)) }})
		return err == nil
	}
	equal(t, "a new key", getsIn(second, ""), false)
	equal(t, "with the password", getsIn(first, "correct horse"), true)
	equal(t, "on the other node", getsIn(second, ""), true)

	backup, moved := apptest.Main("", "export", "--store", database).Stdout, apptest.DataDir(t)
	equal(t, "the password in the export", strings.Contains(backup, "horse"), false)
	equal(t, "the import's status", apptest.Main(backup, "import", "-", "--data-dir", moved).Status, 0)
	equal(t, "after a move to SQLite", getsIn(apptest.Start(t, apptest.Options{DataDir: moved, Flags: []string{"--password-file", file}}), ""), true)

	must(t, os.WriteFile(file, []byte("battery staple"), 0o600))
	for _, s := range []*apptest.Server{first, second} {
		s.Log.Next("read the password file")
		s.Signal(syscall.SIGHUP)
		s.Log.Next("read the password file")
		equal(t, "after the change", getsIn(s, "correct horse"), false)
	}
	equal(t, "with the new password", getsIn(second, "battery staple"), true)
	first.Connect(apptest.Login{Key: key}).Output("forget --yes")
	equal(t, "after forget", getsIn(second, ""), false)
}
