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

func TestAStudentIsToldWhatTheHostDid(t *testing.T) {
	server := serve(t)
	teacher := server.Player("teacher")
	host := teacher.Terminal("race --no-play --time 30 min", usual)
	code := roomCode(host)
	ann := server.Guest("ann").Terminal("join "+code+" --name Ann Lee", usual)
	expect(host, "Ann Lee")
	press(host, "\r", "Round 1 has begun.")
	press(host, "m"+end+"r", "Its owner is still connected: their next move cancels the release.")
	_, seat, _ := strings.Cut(host.Text(), "--seat ")
	heir := server.Guest("heir").Terminal("", usual)
	press(heir, "rs"+code+"\r", "The seat code")
	heir.Send(strings.Fields(seat)[0] + "\r")
	expect(ann, "The host released your seat")
	expect(heir, "▸ 1")
	teacher.Output("room " + code + " end")
	expect(heir, "The race is over.")
	heir.Send("q")
	expect(heir, "The room closed after 0 guesses.")
}
