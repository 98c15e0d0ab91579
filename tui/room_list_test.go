package tui_test

import (
	"strings"
	"testing"
)

func TestNarrowRoomListSaysWhichDuelIsOn(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice")
	server.Player("bob").Terminal("duel", smallest)
	expect(alice.Terminal("duel", smallest), "You play @bob")
	press(alice.Terminal("", smallest), "r", "Open a race", "duel on now")
}

func TestTheRoomListFollowsOpenRacesAndWaiters(t *testing.T) {
	server := serve(t)
	menu, list := server.Player("alice").Terminal("", usual), server.Player("carol").Terminal("rooms", usual)
	press(menu, "r", "Open a race")
	expect(list, "No room is open")

	host := server.Player("bob").Terminal("race --open", usual)
	code := roomCode(host)
	expect(menu, code+" race open")
	expect(list, code+" race open")
	server.Player("dave").Terminal("duel", usual)
	expect(list, code+" race open", "dave")

	host.Send("mey")
	menu.WaitUntil("the race to go", func(screen string) bool { return !strings.Contains(screen, code) })
}

func TestHomeCountsOnlyThePlayersOwnRooms(t *testing.T) {
	server := serve(t)
	roomCode(server.Player("bob").Terminal("race --open", usual))
	alice := server.Player("alice")
	roomCode(alice.Terminal("race", usual))
	expect(alice.Terminal("", usual), "1 room of yours")
}
