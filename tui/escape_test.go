package tui_test

import (
	"testing"
	"time"

	"codebreaker/internal/tools/keyboard"
)

// lag lets the wait for the rest of a key run out. If load keeps it from doing
// so, the key arrives whole, and the result must be the same.
func lag() { time.Sleep(2 * keyboard.EscapeWait) }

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

func TestAKeyMayComeAByteAtATime(t *testing.T) {
	alice := serve(t).Player("alice")
	for _, option := range []string{"", " --plain"} {
		term := alice.Terminal("mastermind --secret 1122"+option, usual)
		for _, b := range []byte("\x1b[I\x1bOq１") {
			term.Send(string([]byte{b}))
			lag()
		}
		press(term, "22\x1bOM", "You won in 1 guess")
	}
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
