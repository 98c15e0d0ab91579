package dispatch_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestARepeatedGuessGetsANote(t *testing.T) {
	const note = "You already played that in row 2."
	ann := newWorld(t).actor("ann")
	for _, command := range []string{"mastermind --pegs 12", "mild --digits 12 --random", "mild --digits 12 --practice --random"} {
		terminal := ann.Terminal(command+" --plain", apptest.PTY{})
		if strings.HasPrefix(command, "mastermind") {
			terminal.Send("y\r")
		}
		terminal.Send("111111111111\r222222222222\r333333333333\r222222222222\r\x04")
		result := terminal.Wait()
		if strings.Count(result.Stderr, "already played") != 1 || !strings.Contains(result.Stderr, note) || strings.Contains(result.Stdout, "already") {
			t.Errorf("%s: got %+v", command, result)
		}
	}
}

func TestRoomCommandsTakeAnyBlank(t *testing.T) {
	w := newWorld(t)
	host := w.actor("host").Start("race --no-play")
	w.actor("ann").Start(invitation(host) + " --name Мария Ли")
	host.Stdout.Next("Мария Ли has joined.")
	host.Send("／ｒｅｍｏｖｅ\u3000Мария\tЛи\n")
	host.Stdout.Next("Мария Ли is out of the room.")
}
