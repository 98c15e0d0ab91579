package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"codebreaker/internal/testing/apptest"
)

func withPassword(password string) apptest.Login {
	return apptest.Login{Configure: func(config *ssh.ClientConfig) { config.Auth = []ssh.AuthMethod{ssh.Password(password)} }}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	untidy := func(text, end string) string {
		return strings.ReplaceAll("# a comment\n\n"+text+"\n\n# another", "\n", " \t"+end)
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			saved, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(untidy(text, "\r\n"))
			check(t, err)
			return saved
		}
	}
	for name, save := range map[string]func(string) string{
		"notepad":    func(text string) string { return "\ufeff" + text + "\r\n" },
		"untidy":     func(text string) string { return untidy(text, "\n") },
		"old mac":    func(text string) string { return untidy(text, "\r") },
		"joined":     func(text string) string { return "# caf\xe9\r\n\ufeff" + text + "\r\n\x1a" },
		"powershell": utf16(unicode.LittleEndian),
		"big-endian": utf16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			admin, member, flags := apptest.NewKey(), apptest.NewKey(), []string{"--store", "memory"}
			for flag, text := range map[string]string{
				"--admin-keys": admin.Authorized(), "--allow-keys": member.Authorized(),
				"--password-file": "#1café", "--motd": "#1 rule: be kind", "--blocked-names": "Ärger",
			} {
				flags = append(flags, flag, apptest.WriteFile(t, "file", save(strings.TrimSpace(text))))
			}
			s := apptest.Start(t, apptest.Options{Flags: flags})
			s.Connect(apptest.Login{Key: admin}).Output("admin status")
			wantFailure(t, s.Connect(apptest.Login{Key: member}).Run("name ARGER", ""), 2, "not allowed")
			if result := s.Connect(withPassword("#1cafe\u0301")).Run("whoami --json",
				""); result.Stderr != "#1 rule: be kind\n" {
				t.Errorf("got %+v", result)
			}
		})
	}
}

func TestAFileThatCannotBeUsedStopsTheStart(t *testing.T) {
	key := strings.TrimSpace(apptest.NewKey().Authorized())
	serve := func(flag, path string) apptest.Result {
		return apptest.Main("", "serve", "--listen", "127.0.0.1:0", "--data-dir", t.TempDir(), flag, path)
	}
	for _, c := range []struct{ flag, content, cause string }{
		{"--allow-keys", key + "\nhunter2", ", line 2: not a public key"},
		{"--allow-keys", key + " me@laptop" + key, ", line 1: there are two keys"},
		{"--admin-keys", key + " me@laptop" + key, ", line 1: there are two keys"},
		{"--admin-keys", key + key, ", line 1: there are two keys"},
		{"--admin-keys", key + "\n# Ann" + key, ", line 2: a key runs on from this comment"},
		{"--allow-keys", `from="192.0.2.1" ` + key, ", line 1: the option"},
		{"--password-file", "", ": it holds no password"},
		{"--password-file", "#####\n# hunter2\n", ": it holds no password"},
		{"--password-file", "hunter2\n\nhunter3", ", line 3: this could be the password, and so could line 1"},
		{"--password-file", "#hunter2\n#hunter3", ", line 2: this could be the password"},
		{"--password-file", "hunter\xe9", ", line 1: this is not UTF-8"},
		{"--password-file", "h\x00u\x00", ", line 1: this is not UTF-8"},
		{"--motd", strings.Repeat("hello\n", 41), ", line 41: the welcome is too long"},
		{"--motd", "hello\n" + strings.Repeat("o", 4000), ", line 2: the welcome is too long"},
		{"--blocked-names", "one\ntwo, three", ", line 2: this is a list"},
	} {
		path := apptest.WriteFile(t, "file", c.content)
		result := serve(c.flag, path)
		wantFailure(t, result, 2, path+c.cause)
		if strings.Contains(result.Stderr, "hunter") {
			t.Errorf("the line is repeated: %s", result.Stderr)
		}
	}
	unusable := map[string]string{t.TempDir(): "directory", filepath.Join(t.TempDir(), "missing"): "no such file"}
	for content, cause := range map[string]string{
		`{\rtf1\ansi hunter2}`:           "RTF",
		"PK\x03\x04\x14\x00":             ".docx, .odt",
		"\xd0\xcf\x11\xe0\xa1\xb1":       ".doc",
		"%PDF-1.7\n":                     "PDF",
		"<!DOCTYPE html>\n":              "HTML",
		strings.Repeat("\n", 1<<20):      "more than 500000 lines",
		strings.Repeat("a", 1<<20):       "longer than 64 KiB",
		strings.Repeat("abc\n", 4<<20+1): "larger than",
	} {
		unusable[apptest.WriteFile(t, "file", content)] = cause
	}
	for flag := range strings.FieldsSeq("--admin-keys --allow-keys --password-file --motd --blocked-names --secret-file") {
		for path, cause := range unusable {
			wantFailure(t, serve(flag, path), 2, path, cause) // the unit does not restart after status 2
		}
	}
}

func TestTheLogCountsTheEntriesOfEachFile(t *testing.T) {
	key := func() string { return apptest.NewKey().Authorized() }
	flags := []string{"--store", "memory"}
	for flag, content := range map[string]string{
		"--admin-keys": "#" + key() + "# " + key(), "--allow-keys": key() + key(), "--password-file": "# ours\notter",
		"--motd": "one\ntwo\nthree", "--blocked-names": "# ours\nvillain\nrogue\n=cad\nknave",
	} {
		flags = append(flags, flag, apptest.WriteFile(t, "file", content))
	}
	log := apptest.Start(t, apptest.Options{Flags: flags}).Log.String()
	for count, what := range []string{"admin keys", "password file", "allowed keys", "motd", "blocked names"} {
		if !regexp.MustCompile(fmt.Sprintf(`read the %s .*entries=%d\n`, what, count)).MatchString(log) {
			t.Errorf("want %d entries for the %s in:\n%s", count, what, log)
		}
	}
}

func TestAPasswordIsTypedOnAnyKeyboard(t *testing.T) {
	spellings := []string{`the otter's "den" -- 7`, "the otter’s “den” — 7"}
	for _, saved := range spellings {
		file := apptest.WriteFile(t, "password", saved)
		s := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory", "--password-file", file}})
		for _, typed := range spellings {
			wantWin(t, s.Connect(withPassword(typed)))
		}
		if _, err := s.Dial(withPassword("the otters den -- 7")); err == nil {
			t.Error("the punctuation was not needed")
		}
	}
}

func TestTheWelcomeIsPlainTextAndSparesStdout(t *testing.T) {
	const shown = "#########\n# Hello #\n#########\n\n  Join #chess at noon\n"
	file := apptest.WriteFile(t, "motd", "# hidden\n\n#########\n# \x1b[1;31mHello\x1b[0m #\n#########\n\n\n  Join\t#chess\x1b]0;title\a at\u202e noon\a\n\n")
	s := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory"},
		Env: []string{"CODEBREAKER_MOTD=" + file}})
	alice, usual := s.Player("alice"), apptest.Start(t,
		apptest.Options{Flags: []string{"--store", "memory"}}).Player("alice")
	for _, command := range []string{aGame, "top", "top --json"} {
		got, want := alice.Run(command, "1234\n"), usual.Run(command, "1234\n")
		if got.Stdout != want.Stdout || !strings.HasPrefix(got.Stderr, shown) {
			t.Errorf("%s: got %+v, and without a welcome %+v", command, got, want)
		}
	}
	alice.Terminal("", apptest.PTY{}).WaitFor("Join #chess at noon")
	parsed := alice.Terminal("whoami --json", apptest.PTY{})
	if result := parsed.Wait(); strings.Contains(parsed.Text()+result.Stderr, "Hello") {
		t.Errorf("JSON on a terminal: %+v\n%s", result, parsed.Text())
	}

	check(t, os.WriteFile(file, []byte("Closed on Friday"), 0o600))
	s.Log.Next("read the motd")
	s.Signal(syscall.SIGHUP)
	s.Log.Next("read the motd")
	wantContains(t, alice.Run("top", "").Stderr, "Closed on Friday")
}

func TestNoNewNameHoldsABlockedWord(t *testing.T) {
	admin, file := apptest.NewKey(), apptest.WriteFile(t, "blocked", "villain\nplay\n")
	s := apptest.Start(t, apptest.Options{Admin: admin, Flags: []string{"--store", "memory"},
		Env: []string{"CODEBREAKER_BLOCKED_NAMES=" + file}})
	alice, bob := s.Player("alice"), s.Player("bob")
	_, room, _ := strings.Cut(alice.Output("challenge --json"), `"room":"`)
	room = room[:6]
	bob.Run("join "+room, "")
	for _, command := range []string{"name V1LL-AIN", "join " + room + " --name Ѵíl lain", "race --name villain",
		"assignment --title The Vil-lains", "room " + room + " rename bob --name villain"} {
		wantFailure(t, alice.Run(command, ""), 2, "not allowed on this server")
	}
	wantFailure(t, s.Guest("carol").Run("name villain", ""), 2, "not allowed")
	wantFailure(t, s.Connect(apptest.Login{Key: admin}).Run("admin rename bob villain", ""), 2, "not allowed")

	traces := regexp.MustCompile(`(?i)vill|llain`)
	for _, user := range []string{"Villain", "the.vіllain", "vilжlain", "long-long-long-vill-ain"} {
		for _, client := range []*apptest.Client{s.Player(user), s.Guest(user)} {
			joined := client.Run("join "+room, "1111\n/quit\n")
			if shown := joined.Stdout + joined.Stderr + client.Output("whoami --json") + alice.Output("results "+room); traces.MatchString(shown) {
				t.Errorf("%s is shown:\n%s", user, shown)
			}
		}
	}

	check(t, os.WriteFile(file, []byte("hero"), 0o600))
	s.Log.Next("read the blocked names")
	s.Signal(syscall.SIGHUP)
	s.Log.Next("read the blocked names")
	wantFailure(t, alice.Run("name hero", ""), 2, "not allowed")
	alice.Output("name villain")
}
