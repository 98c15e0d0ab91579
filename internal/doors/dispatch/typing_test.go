package dispatch_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestATerminalAsksBeforeARepeatedGuess(t *testing.T) {
	const once, twice = "111111111111\r", "111111111111\r111111111111\r"
	w := newWorld(t)
	ann := w.actor("ann")
	room := parse(t, w.actor("host").Output("assignment"+hardRules+"--json"))[0].Room
	for _, command := range []string{"mastermind --pegs 12 --random", "mild --digits 12 --random", "join " + room} {
		terminal := ann.Terminal(command+" --plain", apptest.PTY{})
		terminal.Send(twice + "222222222222\r" + once + "n\r" + once + "\r" + twice + "/board\r\x04")
		result := terminal.Wait()
		wantEqual(t, command+": questions",
			strings.Count(result.Stderr, "You already played that in row 1. Enter plays"), 4)
		wantEqual(t, command+": notes", strings.Count(result.Stderr, "already played"), 4)
		wantEqual(t, command+": turns spent",
			strings.Count(result.Stdout, "bp=")+strings.Count(result.Stdout, "Wrong!"), 4)
	}
	piped := ann.Run("mild --secret 1234", "0000\n0000\n")
	wantText(t, piped.Stdout, "(8):")
	wantText(t, piped.Stderr, "You already played that in row 1.\n")
}

func TestInputInUTF16IsNamed(t *testing.T) {
	ann := newWorld(t).actor("ann")
	const little, big = "1\x002\x003\x004\x00\r\x00\n\x00", "\x001\x002\x003\x004\x00\r\x00\n"
	for _, command := range []string{"mastermind", "mild", "mild --json", "puzzle", "menu", "race", "duel"} {
		for _, input := range []string{"\xff\xfe" + little, "\xfe\xff" + big, little} {
			result := ann.Run(command, input)
			wantEqual(t, command+": messages", strings.Count(result.Stderr, "UTF-16"), 1)
			wantEqual(t, command+": status", result.Status, 2)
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
