package server_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestAConnectionGetsOneLogLine(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	healthCheck := dialTCP(t, s)
	awaitConnections(t, s, 1)
	healthCheck.Close()
	awaitConnections(t, s, 0)
	client := s.Player("alice")
	client.Output("whoami")
	client.Run("MIND --secret 1122", "1122\n")
	client.Close()
	awaitEnd(s, "closed")
	s.Stop()

	var connections []map[string]any
	for line := range strings.Lines(s.Log.String()) {
		var entry map[string]any
		check(t, json.Unmarshal([]byte(line), &entry))
		if entry["msg"] == "connection" {
			connections = append(connections, entry)
		}
	}
	if len(connections) != 1 {
		t.Fatalf("got %v, want one line", connections)
	}
	for field, want := range map[string]any{
		"address": "127.0.0.1", "client": "go", "key": client.Login.Key.Fingerprint(), "name": "alice",
		"requests": 2.0, "command": "mastermind", "status": 0.0, "end": "closed",
	} {
		if got := connections[0][field]; got != want {
			t.Errorf("%s is %v, want %v", field, got, want)
		}
	}
}

func TestNoSecretOrClientTextIsLoggedOrCounted(t *testing.T) {
	t.Parallel()
	const secret, marker = "918273645509", "zzmarker"
	for _, format := range []string{"text", "json", "logfmt"} {
		s := start(t, admission.Timeouts{}, "--log-level", "debug", "--log-format", format)
		var made struct{ Code string }
		check(t, json.Unmarshal([]byte(s.Player("alice").Output("code --json")), &made))

		// A connection's line tells of its last request, so each has its own.
		for _, command := range []string{
			"mild --digits 12 --secret " + secret, "mastermind --secret " + secret, "challenge mild --digits 12 --secret " + secret,
			"whoami --as " + made.Code, "link " + made.Code, "link " + marker, "whoami --as " + marker,
			marker, "top --" + marker, "stats " + marker, "join " + marker,
		} {
			s.Connect(apptest.Login{User: "\x1b[2J\n!", Key: apptest.NewKey(), Configure: func(config *ssh.ClientConfig) {
				config.ClientVersion = "SSH-2.0-" + marker
			}}).Run(command, marker+"\n"+secret+"\n")
		}
		s.Player("bob").Terminal("version", apptest.PTY{Term: marker, Env: []string{"LANG=" + marker}}).Wait()
		_, _, _ = s.Player("carol").OpenChannel(marker, nil)
		_, err := s.Dial(apptest.Login{Configure: func(config *ssh.ClientConfig) { config.Ciphers = []string{ssh.InsecureCipherRC4} }})
		wantError(t, err, "no common algorithm")
		_, err = io.WriteString(dialTCP(t, s), "GET /"+marker+" HTTP/1.0\r\n\r\n")
		check(t, err)

		_, counted := s.Get("/metrics")
		s.Stop()
		wantContains(t, s.Log.String(), "connection", "alice")
		for _, unwanted := range []string{secret, marker, made.Code, "\x1b", "[2J"} {
			if strings.Contains(s.Log.String()+counted, unwanted) {
				t.Errorf("%q is in the metrics or the %s log:\n%s", unwanted, format, s.Log)
			}
		}
	}
}
