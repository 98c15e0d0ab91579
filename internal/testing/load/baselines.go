package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"sync"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"
	"github.com/charmbracelet/colorprofile"
	gossh "golang.org/x/crypto/ssh"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/painter"
	"codebreaker/tui"
)

// serveBaseline runs the floor or the stock server: wish with its defaults, and
// the real server's host key.
func serveBaseline(role string) error {
	server, err := wish.NewServer(
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		ssh.HostKeyFile(filepath.Join(hostKeysDir, "ssh_host_ed25519_key")),
	)
	if err != nil {
		return err
	}
	server.Handler = new(echo).serve
	if role == stock {
		if server.Handler, err = stockHandler(); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", loopback)
	if err != nil {
		return err
	}
	fmt.Println("listening on", listener.Addr())
	return server.Serve(listener)
}

// The floor's commands. With any other it greets and echoes.
const (
	listenCommand = "listen" // get whatever is shouted
	shoutCommand  = "shout"
)

// echo is the floor: what SSH costs with next to nothing behind it.
type echo struct {
	mu        sync.Mutex
	listeners []io.Writer
}

func (e *echo) serve(session ssh.Session) {
	var out io.Writer = session
	switch session.RawCommand() {
	case listenCommand:
		e.mu.Lock()
		e.listeners = append(e.listeners, session)
		e.mu.Unlock()
	case shoutCommand:
		out = e
	}
	fmt.Fprintln(session, "hello")
	_, _ = io.CopyBuffer(out, session, make([]byte, 256))
}

// Write writes to every listener in turn.
func (e *echo) Write(line []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, listener := range e.listeners {
		_, _ = listener.Write(line) // one that has left is no reason to stop
	}
	return len(line), nil
}

// stockHandler puts the real store, arena and screens behind wish's Bubble Tea
// middleware.
func stockHandler() (ssh.Handler, error) {
	database, err := store.Open(context.Background(), store.Config{Location: "sqlite", File: "stock.db"})
	if err != nil {
		return nil, err
	}
	world, err := arena.Open(context.Background(), arena.Config{Store: database, PublicAddress: loopback})
	if err != nil {
		return nil, err
	}
	return func(session ssh.Session) {
		if err := playOnStock(world, session); err != nil {
			wish.Fatalln(session, err)
		}
	}, nil
}

func playOnStock(world *arena.Arena, session ssh.Session) error {
	request, err := command.Parse(session.RawCommand())
	if err != nil {
		return err
	}
	visit, err := world.Enter(session.Context(),
		arena.Visitor{User: session.User(), Key: gossh.FingerprintSHA256(session.PublicKey())})
	if err != nil {
		return err
	}
	defer visit.Leave()
	model, err := tui.Model(visit, &request, views.Settings{}, colorprofile.ANSI256)
	if err != nil {
		return err
	}
	middleware := bubbletea.Middleware(func(ssh.Session) (tea.Model, []tea.ProgramOption) {
		return fullScreen{model, session.Context().Done()}, nil
	})
	middleware(func(ssh.Session) {})(session)
	return nil
}

// fullScreen does what the screens leave to the painter: it asks for the
// alternate screen, and waits for their news.
type fullScreen struct {
	tea.Model
	ended <-chan struct{}
}

func (f fullScreen) Init() tea.Cmd { return tea.Batch(f.Model.Init(), f.wait) }

func (f fullScreen) wait() tea.Msg {
	news, alarm := f.Model.(painter.Waiter).Wakes()
	select {
	case <-news:
	case <-alarm:
	case <-f.ended:
		return nil
	}
	return painter.WakeMsg{}
}

func (f fullScreen) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	f.Model, cmd = f.Model.Update(msg)
	if _, woken := msg.(painter.WakeMsg); woken {
		cmd = tea.Batch(cmd, f.wait)
	}
	return f, cmd
}

func (f fullScreen) View() tea.View {
	view := f.Model.View()
	view.AltScreen = true
	return view
}
