package tui_test

import (
	"os"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestAKilledServerLeavesWrappingOn(t *testing.T) {
	t.Parallel()
	server := apptest.StartBinary(t, apptest.Options{Flags: []string{"--store", "memory"}})
	term := server.Player("alice").Terminal("mastermind --secret 1122", usual)
	press(term, "1234\r", "1 black, 1 white")
	server.Signal(os.Kill)
	term.Wait()
	_, err := term.Write([]byte("\r" + strings.Repeat("x", 80) + "the rest"))
	apptest.Must(t, err)
	expect(term, "the rest")
}

func TestALocaleWithoutACharsetShowsNames(t *testing.T) {
	alice := serve(t).Player("alice")
	india := apptest.PTY{Env: []string{"LANG=en_IN"}}
	for _, option := range []string{"", " --plain"} {
		term := alice.Terminal("race --name Мария"+option, india)
		press(term, "\r", "Мария")
		term.Close()
	}
}
