package server_test

import (
	"encoding/json"
	"flag"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/app"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

const (
	aGame = "mild --secret 1234"
	won   = "You won"
	never = time.Hour
)

// Most tests here wait for a timer, so more can run at once than there are cores.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // the command line is parsed later, and wins
	m.Run()
}

// start runs a server in memory with metrics, and a log in JSON.
func start(t *testing.T, timeouts admission.Timeouts, flags ...string) *apptest.Server {
	t.Helper()
	return apptest.Start(t, apptest.Options{
		Flags:  slices.Concat([]string{"--store", "memory", "--metrics-listen", "127.0.0.1:0", "--log-format", "json"}, flags),
		Tuning: app.Tuning{Timeouts: timeouts},
	})
}

var (
	check        = apptest.Must
	wantContains = apptest.WantContains
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func wantWin(t *testing.T, client *apptest.Client) {
	t.Helper()
	wantContains(t, client.Run(aGame, "0000\n1234\n").Stdout, won)
}

type identity struct {
	Name, Key string
	Guest     bool
}

func parseIdentity(t *testing.T, text string) (who identity) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &who); err != nil {
		t.Fatalf("whoami printed %q: %v", text, err)
	}
	return who
}

func whoami(t *testing.T, client *apptest.Client) identity {
	t.Helper()
	return parseIdentity(t, client.Output("whoami --json"))
}

func wantRefusals(t *testing.T, s *apptest.Server, reason string, want float64) {
	t.Helper()
	if got := s.Metric(`codebreaker_refusals_total{reason="` + reason + `"}`); got != want {
		t.Errorf("%v refusals for %s, want %v", got, reason, want)
	}
}

func awaitEnd(s *apptest.Server, reason string) { s.Log.WaitFor(`"end":"` + reason + `"`) }

func awaitConnections(t *testing.T, s *apptest.Server, want float64) {
	t.Helper()
	poll.Until(t, "the number of connections", func() bool { return s.Metric("codebreaker_open_connections") == want })
}

func dialTCP(t *testing.T, s *apptest.Server) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", s.Addr)
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(apptest.Patience)))
	return conn
}

// readToEnd returns what the server sends until it hangs up.
func readToEnd(t *testing.T, conn net.Conn) string {
	t.Helper()
	text, err := io.ReadAll(conn)
	check(t, err)
	return string(text)
}

// freezable is a connection whose client can be suspended: it stops reading,
// while its kernel goes on acknowledging.
type freezable struct {
	net.Conn
	frozen atomic.Bool
	thawed <-chan struct{}
}

func (f *freezable) Read(p []byte) (int, error) {
	n, err := f.Conn.Read(p)
	if f.frozen.Load() {
		<-f.thawed
	}
	return n, err
}

func connectFreezable(t *testing.T, s *apptest.Server, login apptest.Login) (*apptest.Client, *freezable) {
	t.Helper()
	conn := &freezable{Conn: dialTCP(t, s), thawed: t.Context().Done()}
	client, err := apptest.Handshake(t, conn, login)
	check(t, err)
	return client, conn
}

// openRaw starts a command on a bare channel, whose output nobody reads. An
// empty term asks for no PTY.
func openRaw(client *apptest.Client, command, term string, width, height uint32) (ssh.Channel, error) {
	channel, requests, err := client.OpenChannel("session", nil)
	if err != nil {
		return nil, err
	}
	go ssh.DiscardRequests(requests)
	if term != "" {
		pty := struct {
			Term                                   string
			Width, Height, PixelWidth, PixelHeight uint32
			Modes                                  string
		}{Term: term, Width: width, Height: height}
		if _, err := channel.SendRequest("pty-req", true, ssh.Marshal(pty)); err != nil {
			return nil, err
		}
	}
	_, err = channel.SendRequest("exec", true, ssh.Marshal(struct{ Command string }{command}))
	return channel, err
}

func resizeRaw(channel ssh.Channel, width, height uint32) error {
	_, err := channel.SendRequest("window-change", false, ssh.Marshal(struct{ W, H, PixelW, PixelH uint32 }{W: width, H: height}))
	return err
}

// openBoard waits for a full-screen game with one row played.
func openBoard(client *apptest.Client) *apptest.Terminal {
	terminal := client.Terminal("mastermind --secret 1122", apptest.PTY{})
	terminal.WaitFor("Mastermind")
	terminal.Send("1234\r")
	terminal.WaitFor("● ○")
	return terminal
}

// wantRestored waits for the end, and for the reason on the normal screen.
func wantRestored(t *testing.T, terminal *apptest.Terminal, reason string) {
	t.Helper()
	terminal.Wait()
	if terminal.AltScreen() || !terminal.CursorVisible() {
		t.Error("the terminal was left on the alternate screen, or without its cursor")
	}
	wantContains(t, terminal.Text(), reason)
}
