package tui

import (
	"context"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

// The tests inside the package drive the model by hand, on a real arena but
// with no SSH and no painter.

func openArena(t testing.TB) *arena.Arena {
	db, err := store.Open(t.Context(), store.Config{Location: "memory"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	a, err := arena.Open(t.Context(), arena.Config{Store: db, PublicAddress: "play.example:2222"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

func enter(t testing.TB, a *arena.Arena, user, key string) *arena.Session {
	session, err := a.Enter(context.Background(), arena.Visitor{User: user, Key: key})
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func openModel(t testing.TB, session *arena.Session, line string, display views.Settings) *root {
	request, err := command.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	v := newVisit(session.Context(), session, display, colorprofile.TrueColor)
	first, err := openRequest(v, &request)
	if err != nil {
		t.Fatal(err)
	}
	r := &root{visit: v, screen: first}
	settle(r, r.deliver(shownMsg{}))
	return r
}

// settle runs a command, and those that follow from it, to their end.
func settle(r *root, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, each := range msg {
			settle(r, each)
		}
	case answerMsg:
		settle(r, r.answer(msg))
	}
}

func keyOf(r rune) tea.KeyPressMsg {
	if r < ' ' || r == tea.KeyBackspace || r > tea.KeyExtended {
		return tea.KeyPressMsg{Code: r}
	}
	return tea.KeyPressMsg{Code: r, Text: string(r)}
}

func typeKeys(r *root, keys string) {
	for _, key := range keys {
		settle(r, r.press(keyOf(key)))
	}
}
