//go:build unix

package app_test

import (
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
	"codebreaker/internal/testing/termtest"
)

func TestTheBinaryKeepsItsHostKeyAndStopsOnASignal(t *testing.T) {
	s := apptest.StartBinary(t, apptest.Options{})
	hostKey := hostKeyOf(s)
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		terminal := s.Player("alice").Terminal("mastermind --random", apptest.PTY{})
		terminal.WaitFor("Mastermind")
		s.Signal(syscall.SIGHUP) // which must not end it
		wantWin(t, s.Player("bob"))

		s.Signal(signal)
		if status := s.Wait(); status != 0 {
			t.Errorf("exit status %d after %v", status, signal)
		}
		terminal.Wait()
		if terminal.AltScreen() {
			t.Error("the player was left on the alternate screen")
		}
		wantContains(t, terminal.Text(), "the server is stopping")

		s = s.Restart() // in another working directory
		if now := hostKeyOf(s); now != hostKey {
			t.Errorf("the host key changed from %s to %s", hostKey, now)
		}
	}
}

// Ctrl+C on `codebreaker 2>&1 | tee log` ends the reader first.
func TestTheServerOutlivesTheReaderOfItsLog(t *testing.T) {
	reader, writer, err := os.Pipe()
	apptest.Must(t, err)
	daemon := exec.CommandContext(t.Context(), apptest.Binary(t),
		"--listen", "127.0.0.1:0", "--store", "memory", "--data-dir", apptest.DataDir(t))
	banner := apptest.NewOutput(t)
	daemon.Env, daemon.Stdout, daemon.Stderr = []string{}, banner, writer
	apptest.Must(t, daemon.Start())
	writer.Close()
	banner.WaitFor("Play:")

	reader.Close()
	apptest.Must(t, daemon.Process.Signal(syscall.SIGINT)) // the stop is logged
	apptest.Must(t, daemon.Wait())
}

func TestADaemonWithNoEnvironmentStillDrawsInColor(t *testing.T) {
	client := apptest.StartBinary(t, apptest.Options{Flags: []string{"--store", "memory"}}).Player("alice")
	for _, name := range []string{"xterm-256color", "screen", "linux"} {
		terminal := client.Terminal("mastermind --secret 1122", apptest.PTY{Term: name})
		terminal.WaitUntil("color on "+name, func(string) bool { return terminal.Colored() })
	}
}

func TestAnIdleControlMasterDoesNotDelayTheStop(t *testing.T) {
	s := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory", "--metrics-listen", "127.0.0.1:0"}})
	control := filepath.Join(shortTempDir(t), "control")
	master := s.OpenSSH(apptest.NewKey(), []string{"-M", "-S", control, "-N"})
	check(t, master.Start())
	poll.Until(t, "the master", func() bool { _, err := os.Stat(control); return err == nil })
	wantContains(t, apptest.Finish(t, s.OpenSSH(nil, []string{"-S", control}, aGame), "1234\n").Stdout, won)

	s.Stop()
	wantContains(t, s.Log.String(), "end=shutdown", "requests=1", "stopped")
	if err := master.Wait(); err == nil {
		t.Error("the master did not notice")
	}
}

// shortTempDir has room for a socket's name, which t.TempDir may not.
func shortTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "cb")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func TestSystemdIsToldOfReadinessAndOfTheStop(t *testing.T) {
	path := filepath.Join(shortTempDir(t), "notify")
	manager, err := net.ListenPacket("unixgram", path)
	check(t, err)
	defer manager.Close()
	check(t, manager.SetDeadline(time.Now().Add(apptest.Patience)))
	want := func(state string) {
		buffer := make([]byte, 100)
		n, _, err := manager.ReadFrom(buffer)
		if string(buffer[:n]) != state {
			t.Errorf("got %q (%v), want %s", buffer[:n], err, state)
		}
	}
	s := apptest.Start(t, apptest.Options{Env: []string{"NOTIFY_SOCKET=" + path}})
	want("READY=1")
	s.Stop()
	want("STOPPING=1")
}

// localGame is `codebreaker play` on a real pseudo-terminal.
type localGame struct {
	*termtest.Screen
	t        *testing.T
	process  *exec.Cmd
	keyboard *os.File
	tty      *os.File
	cooked   *term.State
}

func playOnTerminal(t *testing.T, args ...string) *localGame {
	keyboard, tty, err := pty.Open()
	check(t, err)
	t.Cleanup(func() { tty.Close(); keyboard.Close() })
	check(t, pty.Setsize(tty, &pty.Winsize{Cols: 80, Rows: 24}))
	g := &localGame{Screen: termtest.New(t, 80, 24), t: t, keyboard: keyboard, tty: tty}
	g.cooked, err = term.GetState(int(tty.Fd()))
	check(t, err)

	g.process = apptest.Command(t, apptest.Binary(t), append([]string{"play"}, args...)...)
	g.process.Stdin, g.process.Stdout, g.process.Stderr = tty, tty, tty
	g.process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	check(t, g.process.Start())
	go io.Copy(g.Screen, keyboard) //nolint:errcheck // it ends with the terminal
	return g
}

func (g *localGame) send(keys string) {
	_, err := g.keyboard.WriteString(keys)
	check(g.t, err)
}

func (g *localGame) wantCleanExit() {
	g.t.Helper()
	check(g.t, g.process.Wait())
	g.WaitUntil("the normal screen", func(string) bool { return !g.AltScreen() && g.CursorVisible() })
	if now, err := term.GetState(int(g.tty.Fd())); err == nil && !reflect.DeepEqual(now, g.cooked) {
		g.t.Error("the terminal was left in raw mode")
	}
}

func TestPlayOnATerminal(t *testing.T) {
	g := playOnTerminal(t, "mastermind", "--secret", "1122")
	g.WaitFor("Mastermind")
	g.send("1234\r")
	g.WaitFor("● ○")

	g.Resize(30, 10)
	check(t, pty.Setsize(g.tty, &pty.Winsize{Cols: 30, Rows: 10}))
	g.WaitFor("40x15")
	g.Resize(100, 30)
	check(t, pty.Setsize(g.tty, &pty.Winsize{Cols: 100, Rows: 30}))
	g.WaitFor("● ○")

	g.send("1122\r")
	g.WaitFor(won)
	g.send("\x03")
	g.wantCleanExit()
	g.WaitFor(won)
}

func TestPlayInLineModeOnATerminal(t *testing.T) {
	g := playOnTerminal(t, "mild", "--secret", "1234", "--plain")
	g.WaitFor("(10):")
	g.send("125\x7f34\r")
	g.WaitFor("\n>> Correct - You won!")
	g.wantCleanExit()
}

func TestPlayRestoresTheTerminalOnASignal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		g := playOnTerminal(t, "mastermind", "--random")
		g.WaitFor("Mastermind")
		check(t, g.process.Process.Signal(signal))
		g.wantCleanExit()
	}
}
