package tui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

func TestOnlyAnAccountsOwnNameIsMarked(t *testing.T) {
	server := serve(t)
	host := server.Player("teacher").Terminal("race --no-play --ascii", usual)
	code := roomCode(host)
	for _, name := range []string{"alice", "@bob"} {
		server.Guest("guest").Start("join " + code + " --name " + name)
		expect(host, name)
	}
	press(host, "m"+down+down+down+"\rx", "Remove alice from")
	alice := server.Player("alice").Terminal("join "+code, usual)
	expect(alice, "▸ @alice", "• alice 2", `• "@bob"`)

	press(host, "y", "has no key", "Lock the room?")
	press(host, "n", "2 players", "* @alice")
	if strings.Contains(host.Text(), "alice 2") {
		t.Errorf("the one who borrowed the name was not removed:\n%s", host.Text())
	}
	press(host, "\r", "@alice thinking", `"@bob" thinking`)
	expect(alice, `"@bob" playing`)
}

func TestLatecomerPlaysAndAnErasedRowStays(t *testing.T) {
	server := serve(t)
	host := server.Player("alice").Terminal("race", usual)
	code := roomCode(host)
	press(host, "\r\r", "Round 1 has begun.")
	bob := server.Player("bob")
	late := bob.Terminal("join "+code, usual)
	press(late, "q\r", "You gave up after 0 guesses.")
	press(host, "q\rt", "The race is over.", "@bob")
	press(late, esc+"s", "Rooms", "1 0 game solved")

	bob.Output("forget --yes")
	expect(host, "(erased) 0 11")
	press(host, "m"+end+"\rx", "Mastermind · (erased)", `"x" does nothing`)
}

func TestSpectatorIsToldThatARoundWaitsForAPlayer(t *testing.T) {
	server, clock := serveAt(t, noon)
	host := server.Player("alice").Terminal("race --rounds 2", usual)
	spectator := server.Player("bob").Terminal("watch "+roomCode(host), usual)
	press(host, "\r\rq\r", "Press Enter to start round 2.")
	host.Send("q")
	host.Wait()
	expect(spectator, "Round 2 starts in")
	clock.Advance(time.Minute)
	expect(spectator, "Round 2 waits for a player.")
}

func TestARightToLeftNameIsFencedInOnTheScreen(t *testing.T) {
	server := serve(t)
	host := server.Player("teacher").Terminal("race --no-play", usual)
	code := roomCode(host)
	for i, name := range []string{"דוד כהן", "مريم"} {
		server.Guest("guest").Start("join " + code + " --name " + name)
		expect(host, []string{"1 player", "2 players"}[i])
		host.WaitUntil("marks around "+name, func(string) bool {
			return strings.Contains(ansi.Strip(string(host.Raw())), "\u200e"+name+"\u200e")
		})
	}
}
