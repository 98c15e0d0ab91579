package server_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

// paramikoLogin uses the call that most scripts do. paramiko only logs a banner.
const paramikoLogin = `
import logging, os, sys, paramiko
logging.basicConfig(level=logging.INFO)
host, port, key, command = sys.argv[1:]
client = paramiko.SSHClient()
client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
key = paramiko.Ed25519Key.from_private_key_file(key.split(":", 1)[1]) if key else None
client.connect(host, int(port), "player", os.environ["TYPED"] or None, key, allow_agent=False, look_for_keys=False)
sys.stdout.buffer.write(client.exec_command(command)[1].read())
`

func TestRealClientsOnAPrivateServer(t *testing.T) {
	t.Parallel()
	// types has a client give this password, or none if it is "".
	for name, c := range map[string]struct {
		client realClient
		types  func(t *testing.T, command *exec.Cmd, text string)
	}{
		"openssh": {openSSH, func(t *testing.T, command *exec.Cmd, text string) {
			command.Args = slices.Insert(command.Args, 1, "-o", "LogLevel=INFO")
			command.Env = append(command.Env, askPass(t, "echo "+text)...)
		}},
		"putty": {plink, func(_ *testing.T, command *exec.Cmd, text string) {
			command.Args = slices.Insert(command.Args, 1, "-v") // or with a command it shows no banner
			if text != "" {
				command.Args = slices.Insert(command.Args, 1, "-pw", text)
			}
		}},
		"dropbear": {dbclient, func(_ *testing.T, command *exec.Cmd, text string) {
			command.Env = append(command.Env, "DROPBEAR_PASSWORD="+text)
		}},
		"paramiko": {paramiko, func(_ *testing.T, command *exec.Cmd, text string) {
			command.Args[2], command.Env = paramikoLogin, append(command.Env, "TYPED="+text)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(s *apptest.Server, key *apptest.Key, typed string) apptest.Result {
				command := c.client(t, s, key, "whoami --json")
				c.types(t, command, typed)
				return apptest.Finish(t, command, "")
			}
			wantIn := func(s *apptest.Server, key *apptest.Key, typed string) {
				t.Helper()
				result := run(s, key, typed)
				if result.Status != 0 {
					t.Fatalf("got %+v", result)
				}
				if who := parseIdentity(t, result.Stdout); who.Guest != (key == nil) || (key != nil && who.Key != key.Fingerprint()) {
					t.Errorf("with the key %v, came in as %+v", key, who)
				}
			}
			wantOut := func(s *apptest.Server, key *apptest.Key, typed string) {
				t.Helper()
				if result := run(s, key, typed); result.Status == 0 || result.Stdout != "" || !strings.Contains(result.Stderr, contact) {
					t.Errorf("typing %q, got %+v", typed, result)
				}
			}
			member, other := apptest.NewKey(), apptest.NewKey()
			s := start(t, admission.Timeouts{}, "--contact", contact, "--allow-keys", apptest.WriteFile(t, "allowed", member.Authorized()))
			wantIn(s, member, "")
			wantOut(s, other, "")
			if name != "paramiko" { // which tries nothing but the password, so hears no notice
				wantOut(s, nil, password)
			}

			s = start(t, admission.Timeouts{}, "--contact", contact, "--password-file", apptest.WriteFile(t, "password", password))
			wantOut(s, other, "incorrect")
			wantOut(s, nil, "incorrect")
			wantIn(s, nil, password)
			if name == "paramiko" {
				// It asks for the login service again at each step, which Go's library refuses.
				enter(t, s, signs(other), answers(password))
			}
			wantIn(s, other, password)
			wantIn(s, other, "")
		})
	}
}
