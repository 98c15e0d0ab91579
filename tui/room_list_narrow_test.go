package tui_test

import "testing"

func TestNarrowRoomListSaysWhichDuelIsOn(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("duel --rival medium", smallest)
	expect(term, "You play Computer (medium)")
	press(alice.Terminal("", smallest), "r", "Open a race", "duel on now")
}
