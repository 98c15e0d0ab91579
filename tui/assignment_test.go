package tui_test

import (
	"testing"
	"time"
)

func TestATeacherSetsAnAssignmentAndSeesWhoIsStuck(t *testing.T) {
	server, clock := serveAt(t, noon)
	teacher := server.Player("teacher").Terminal("", usual)
	press(teacher, "ra", "Set an assignment", "in 7 days")
	press(teacher, "\x1b[A\x1b[A2\r", "Its title")
	press(teacher, "Wöche 3\r", "Wöche 3", "Nobody has joined yet.", "Due Thu 2030-03-21 12:00 UTC")
	code := roomCode(teacher)

	guest := server.Guest("pupil").Terminal("join "+code, smallest)
	expect(guest, "Press i for your", "ask the host")
	press(guest, "uAnn Lee\r", "Ann Lee")
	expect(teacher, "1 not started", "Ann Lee")
	press(guest, "\r", "round 1 of 2", "due in 7")
	press(guest, "q\r", "Press Enter for round 2.")
	expect(teacher, "1 stuck", "1/2 0 11.00 stuck")

	bob := server.Player("bob").Terminal("join "+code, usual)
	press(bob, "\r", "Wöche 3", "round 1 of 2", "0 of 2 done")
	win(bob)
	press(bob, "\r", "round 2 of 2", "1 of 2 done")
	win(bob)
	expect(bob, "You have finished every round.")
	press(bob, "t", "▸1 @bob", "You are number 1 of 2.")
	expect(teacher, "1 stuck 0 not started 0 working 1 done")
	press(teacher, "m", "2 players", "Ann Lee")
	press(teacher, esc, "1 done")

	clock.Advance(7 * 24 * time.Hour)
	expect(guest, "The assignment is over.")
	expect(teacher, "results "+code+" --csv", "1 @bob")
}
