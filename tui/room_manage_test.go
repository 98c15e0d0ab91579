package tui_test

import (
	"strings"
	"testing"
)

func TestTheHostsScreenShowsALockAndAnEnd(t *testing.T) {
	server := serve(t)
	teacher := server.Player("teacher")
	lobby := teacher.Terminal("race --no-play", usual)
	expect(lobby, "To join, run:")
	teacher.Output("room " + roomCode(lobby) + " lock")
	expect(lobby, "The room is locked.")

	_, code, _ := strings.Cut(teacher.Output("assignment --json"), `"room":"`)
	code, _, _ = strings.Cut(code, `"`)
	host := teacher.Terminal("join "+code, usual)
	expect(host, "play too")
	teacher.Output("room " + code + " lock")
	expect(host, "Locked.")
	teacher.Output("room " + code + " end")
	expect(host, "results "+code)
	host.WaitGone("play too")
}
