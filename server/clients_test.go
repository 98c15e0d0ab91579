package server_test

import (
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

// A realClient builds the command line of another SSH implementation. Without
// a key, it must come in as a guest.
type realClient func(t *testing.T, s *apptest.Server, key *apptest.Key, command string) *exec.Cmd

func openSSH(t *testing.T, s *apptest.Server, key *apptest.Key, command string) *exec.Cmd {
	apptest.Need(t, "ssh")
	return s.OpenSSH(key, nil, command)
}

func plink(t *testing.T, s *apptest.Server, key *apptest.Key, command string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(s.Addr)
	printed := regexp.MustCompile(`SHA256:\S+`).FindString(s.Stdout.String())
	args := []string{"-batch", "-noagent", "-hostkey", printed, "-P", port, "-l", "player"}
	if key != nil {
		converted := filepath.Join(t.TempDir(), "key.ppk")
		check(t, apptest.Command(t, "puttygen", key.File(t), "-o", converted).Run())
		args = append(args, "-i", converted)
	}
	return apptest.Command(t, "plink", append(args, host, command)...)
}

func dbclient(t *testing.T, s *apptest.Server, key *apptest.Key, command string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(s.Addr)
	converted := filepath.Join(t.TempDir(), "key.dropbear") // a guest's is missing
	if key != nil {
		check(t, apptest.Command(t, "dropbearconvert", "openssh", "dropbear", key.File(t), converted).Run())
	}
	return apptest.Command(t, "dbclient", "-y", "-y", "-i", converted, "-p", port, "-l", "player", host, command)
}

const paramikoScript = `
import sys, paramiko
host, port, key, command = sys.argv[1:]
transport = paramiko.Transport((host, int(port)))
transport.start_client()
if key:
    kind = paramiko.RSAKey if key.startswith("rsa:") else paramiko.Ed25519Key
    transport.auth_publickey("player", kind.from_private_key_file(key.split(":", 1)[1]))
else:
    transport.auth_interactive("player", lambda title, instructions, prompts: [])
channel = transport.open_session()
channel.exec_command(command)
typed = sys.stdin.read()
if typed:
    channel.sendall(typed)
sys.stdout.buffer.write(channel.makefile("rb").read())
sys.exit(channel.recv_exit_status())
`

func paramiko(t *testing.T, s *apptest.Server, key *apptest.Key, command string) *exec.Cmd {
	pythons := []string{"/usr/bin/python3", "python3"} // Debian's package is for the first
	found := slices.IndexFunc(pythons, func(python string) bool {
		return exec.Command(python, "-c", "import importlib.util as u; assert u.find_spec('paramiko')").Run() == nil
	})
	if found < 0 {
		apptest.Missing(t, "paramiko")
	}
	host, port, _ := net.SplitHostPort(s.Addr)
	file := ""
	if key != nil {
		file = strings.TrimPrefix(key.PublicKey().Type(), "ssh-") + ":" + key.File(t)
	}
	return apptest.Command(t, pythons[found], "-c", paramikoScript, host, port, file, command)
}

func TestRealClientsGetInAndWin(t *testing.T) {
	t.Parallel()
	for name, client := range map[string]realClient{"openssh": openSSH, "putty": plink, "dropbear": dbclient, "paramiko": paramiko} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, admission.Timeouts{})
			result := apptest.Finish(t, client(t, s, apptest.NewKey(), aGame), "0000\n1234\n")
			if result.Status != 0 || !strings.HasSuffix(result.Stdout, ">> Correct - You won!\n") {
				t.Errorf("the game: %+v", result)
			}
			s.Log.WaitFor(`"client":"` + name + `"`)

			for _, key := range []*apptest.Key{apptest.NewKey(), apptest.RSAKey(), nil} {
				result := apptest.Finish(t, client(t, s, key, "whoami --json"), "")
				if result.Status != 0 {
					t.Fatalf("whoami: %+v", result)
				}
				who := parseIdentity(t, result.Stdout)
				if who.Guest != (key == nil) || (key != nil && who.Key != key.Fingerprint()) {
					t.Errorf("with the key %v, came in as %+v", key, who)
				}
			}
		})
	}
}

func TestOpenSSHInBatchModeGetsInAsGuest(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	result := apptest.Finish(t, s.OpenSSH(nil, []string{"-o", "BatchMode=yes", "-l", "guest"}, "whoami --json"), "")
	if !parseIdentity(t, result.Stdout).Guest || result.Stderr != "" {
		t.Errorf("got %+v", result)
	}
}

func TestWhoamiShowsWhichOfTwoKeysSigned(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	first, second := apptest.NewKey(), apptest.NewKey()
	result := apptest.Finish(t, s.OpenSSH(second, []string{"-i", first.File(t)}, "whoami"), "")
	wantContains(t, result.Stdout, first.Fingerprint())
	wantContains(t, s.Player("alice").Output("help whoami"), "IdentitiesOnly")
}

func TestRealClientsShowWhyTheyWereRefused(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--max-connections", "1")
	s.Player("alice")
	for name, client := range map[string]realClient{"openssh": openSSH, "putty": plink} {
		t.Run(name, func(t *testing.T) {
			result := apptest.Finish(t, client(t, s, nil, "whoami"), "")
			wantContains(t, result.Stderr, "the server is full")
		})
	}
}

func TestOtherToolsAreRefusedAtOnce(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{Stall: never})
	key, file := apptest.NewKey(), apptest.WriteFile(t, "file", "content")
	tool := func(program string, args ...string) *exec.Cmd {
		return apptest.Command(t, program, append(s.OpenSSHOptions(key), args...)...)
	}
	for want, command := range map[string]*exec.Cmd{
		"subsystem request failed":      tool("sftp", "127.0.0.1"),
		"Connection closed":             tool("scp", file, "127.0.0.1:copy"),
		"no shell, scp or sftp":         tool("scp", "-O", file, "127.0.0.1:copy"),
		"forwards nothing":              s.OpenSSH(key, []string{"-o", "LogLevel=INFO", "-W", s.Addr}),
		"remote port forwarding failed": s.OpenSSH(key, []string{"-o", "ExitOnForwardFailure=yes", "-N", "-R", "0:" + s.Addr}),
	} {
		if result := apptest.Finish(t, command, ""); result.Status <= 0 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: got %+v, want %q", command, result, want)
		}
	}
}
