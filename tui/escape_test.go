package tui_test

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/termtest"
	"codebreaker/internal/tools/keyboard"
	"codebreaker/internal/tools/painter"
)

func TestALateTailTakesBackTheEsc(t *testing.T) {
	alice := serve(t).Player("alice")
	for tail, rest := range map[string]string{
		"[D": "122\r", "OD": "122\r", "[1;5C": "\x7f122\r", "Or": "\x7f\x7f122\r", "[200~": "\x7f122\r\x1b[201~",
	} {
		term := alice.Terminal("mastermind --secret 1122", usual)
		press(term, "3456\r12", "▸ 2 1 2")
		press(term, "\x1b", atHome)
		press(term, tail+rest, "You won in 2 guesses!")
		term.Close()
	}
}

// Time is fake here, so the wait for the rest of a key runs out after every byte.
func TestAKeyMayComeAByteAtATime(t *testing.T) {
	for _, option := range []string{"", " --plain"} {
		synctest.Test(t, func(t *testing.T) {
			keys, screen := runOnPipes(t, "mastermind --secret 1122"+option)
			for _, b := range []byte("\x1b[I\x1bOq１") {
				_, _ = keys.Write([]byte{b}) // a failure shows on the screen
				time.Sleep(2 * keyboard.EscapeWait)
			}
			_, _ = io.WriteString(keys, "22\x1bOM")
			time.Sleep(time.Second)
			apptest.WantContains(t, squeezed(screen.Text()), "You won in 1 guess")
		})
	}
}

// runOnPipes runs a command on a terminal with no network, which synctest could not wait for.
func runOnPipes(t *testing.T, command string) (keys io.Writer, screen *termtest.Screen) {
	db, err := store.Open(t.Context(), store.Config{Location: "memory"})
	if err != nil {
		t.Fatal(err)
	}
	a, err := arena.Open(context.Background(), arena.Config{Store: db})
	if err != nil {
		t.Fatal(err)
	}
	in, keys := io.Pipe()
	screen, ended := termtest.New(t, 80, 24), make(chan struct{})
	go func() {
		defer close(ended)
		defer in.Close()
		dispatch.Run(t.Context(), a, &dispatch.Client{
			Visitor: arena.Visitor{User: "alice", Key: "key"}, Command: command, In: in, Out: screen, Err: screen,
			Terminal: &dispatch.Terminal{Term: "xterm-256color", Size: painter.Size{Width: 80, Height: 24}},
		})
	}()
	t.Cleanup(func() {
		<-ended
		a.Close()
		db.Close()
	})
	return keys, screen
}

func TestAGameThatIsBackStillHearsOfATakeover(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("mastermind --random "+unguessable, usual)
	press(term, wildGuess+"\x1b", atHome)
	press(term, "[C5", "▸ 2")
	expect(alice.Terminal("resume", usual), "Welcome back")
	expect(term, "taken over by a newer connection")
}

func TestALateTailLeadsBackIntoARoom(t *testing.T) {
	server := serve(t)
	host := server.Player("alice").Terminal("race", usual)
	code := find(host, `join (\S+)`)[0]
	watcher := server.Player("bob").Terminal("watch "+code, usual)
	press(host, "\x1b", atHome)
	press(host, "OA", "1 player", "Press Enter to start round 1.")
	press(host, "\r\r", "Round 1 has begun")
	press(host, "12\x1b", atHome)
	press(host, "[D345\r", "1 1 3 4 5", "black")

	expect(watcher, "alice")
	press(watcher, "\x1b", atHome)
	press(watcher, "[B", code, "alice")
}

func TestAltChordsEditOrDoNothing(t *testing.T) {
	alice := serve(t).Player("alice")
	const chords = "\x1bb\x1bq\x1bD\x1bé\x1b \x1b\r\x1b\t\x1b\x04\x1b\x15\x1b\x1b[A\x1b[1;3D\x1b[27;3;27~"
	for _, option := range []string{"", " --plain"} {
		term := alice.Terminal("mastermind --secret 1122"+option, usual)
		press(term, "115\x1b\x7f"+chords+"22\r", "You won in 1 guess")
	}
}
