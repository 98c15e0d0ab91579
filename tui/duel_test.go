package tui_test

import (
	"strings"
	"testing"
	"time"
)

func TestHomeShowsWhoIsWaitingAndOneKeyJoinsThem(t *testing.T) {
	server, clock := serveAt(t, noon)
	bob := server.Player("bob").Terminal("", usual)
	expect(bob, atHome)
	alice := server.Player("alice").Terminal("duel "+unguessable, usual)
	expect(alice, "Waiting for an opponent", "duel "+unguessable)
	expect(bob, "w Join alice waits for a duel")
	press(bob, "w", "15:00", "alice")
	expect(alice, "15:00", "bob")

	press(alice, "q\r", "bob has not begun.")
	expect(bob, "Make a first guess", "1:00")
	press(bob, wildGuess, "15:00")
	press(bob, esc, "b Back to your duel on now")
	press(bob, "b", "15:00")
	press(bob, esc, atHome)
	expect(alice, "bob has left.", "0:20")
	clock.Advance(20 * time.Second)
	expect(alice, "It is a draw.")

	press(alice, "o", "Waiting for an opponent")
	expect(bob, "Join alice")
	bob.WaitUntil("no duel to go back to", func(screen string) bool { return !strings.Contains(screen, "Back to your") })
	press(alice, "c", "Computer (medium)", "15:00")
	bob.WaitUntil("nobody waiting", func(screen string) bool { return !strings.Contains(screen, "Join alice") })
	press(bob, "r", "duel alice")
	press(bob, esc+"soalice\r", "Head to head", "0 0 1", "you won you lost drawn")
}

func TestComputerIsThreeKeysFromHomeAndLevelsUp(t *testing.T) {
	server, _ := serveAt(t, noon)
	alice := server.Player("alice").Terminal("", usual)
	press(alice, "rb\r", "5:00", "Computer (easy)")
	press(alice, "q\r", "n rematch", "l harder")
	press(alice, "l", "5:00", "Computer (medium)")
}

func TestADuelsFrameKeepsItsHeightAtTheEnd(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice").Terminal("duel --rival easy", usual)
	lastLine := func() int { return strings.Count(strings.Split(alice.Text(), "╰")[0], "\n") }
	expect(alice, "▸ 1 _", "esc back")
	running := lastLine()
	played := table{term: alice}
	if played.guess(); !played.won() {
		alice.Send("q\r")
	}
	expect(alice, "you · luck taken out: ", "n rematch")
	if finished := lastLine(); finished != running {
		t.Errorf("the frame ended on line %d, and now on line %d:\n%s", running, finished, alice.Text())
	}
}

func TestADuelSaysWhoPlayedBetter(t *testing.T) {
	server := serve(t)
	alice, bob := server.Player("alice").Terminal("duel", usual), server.Player("bob").Terminal("duel", usual)
	expect(alice, "▸ 1 _")
	expect(bob, "▸ 1 _")
	bob.Send("q\r")
	played := table{term: alice}
	played.win()
	expect(alice, "You played better.")
	expect(bob, "They played better.")
}

func TestOpenRaceWithTheComputer(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice").Terminal("race --rival hard --open", usual)
	code := roomCode(alice)
	expect(alice, "2 players", "Computer (hard)")
	expect(server.Player("carol").Terminal("", usual), "w Join alice hosts an open race")
	bob := server.Player("bob").Terminal("rooms", smallest)
	expect(bob, code+" race")
	press(alice, "\r", "Round 1 has begun") // she is not alone, so is not asked
	press(bob, "\r", "Computer (hard)")
}

func TestAnInvitationAndItsRematchEachTakeOneKey(t *testing.T) {
	server := serve(t)
	invited := server.Player("bob")
	invited.Output("name bob")
	bob := invited.Terminal("", usual)
	expect(bob, atHome)
	alice := server.Player("alice").Terminal("duel --with bob "+unguessable, usual)
	expect(alice, "Waiting for bob", "duel --with alice")
	expect(bob, "w Join alice invites you to a duel")
	press(bob, "w", "12 pegs", "▸ 1 _")
	expect(alice, "▸ 1 _")
	alice.Send(wildGuess + "q\r")
	press(bob, wildGuess+"q\r", "It is a draw.")

	expect(alice, "It is a draw.")
	press(alice, "n", "Waiting for bob")
	expect(bob, "alice wants a rematch")
	press(bob, "n", "You play", "▸ 1 _")
	expect(alice, "▸ 1 _")
}
