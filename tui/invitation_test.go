package tui_test

import "testing"

func TestTheLineForTheStandingsSignsAGuestIn(t *testing.T) {
	guest := serve(t).Guest("ann").Terminal("race --pegs 1 --colors 2 --rival hard", usual)
	code := roomCode(guest)
	press(guest, "\r", "▸ 1")
	press(guest, "q\r", "The race is over.")
	guest.Send("\x03")
	expectRestored(t, guest, 0, "The standings: ssh", "results "+code+" --as ")
}
