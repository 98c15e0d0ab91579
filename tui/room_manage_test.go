package tui_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestTheHostsScreenManagesTheRoom(t *testing.T) {
	server := serve(t)
	host := server.Player("teacher").Terminal("race mild --digits 12 --no-play", usual)
	code := roomCode(host)
	laptop := server.Guest("guest")
	ann := laptop.Start("join --json " + code + " --name Ann")
	expect(host, "Ann")
	pest := server.Guest("guest").Start("join " + code + " --name #1")
	press(host, "", "2 players")
	press(host, "\r", "This round")
	ann.Send("000000000000\n")
	ann.Stdout.WaitFor(`"feedback"`)

	press(host, "m"+end+"nАnn\r", `"Ann" is in this room already`) // with a Cyrillic А
	if screen := host.Text(); strings.Contains(screen, "keyboard layout") {
		t.Errorf("a name in a room may be in any script, but the keyboard is blamed:\n%s", screen)
	}
	press(host, "Bo\r", "That player is now Bo")
	press(host, end+"xy", "Bo has no key", "Lock the room?")
	press(host, "y", "is locked")
	apptest.WantContains(t, pest.Wait().Stderr, "removed you")
	press(host, "m"+end, "Unlock the room", "Bo removed")
	press(host, "\r", "Bo is back", "Bo empty seat")
	press(host, "r", "Bo released")
	press(host, "t10m\r", "The deadline")
	ann.Stdout.WaitFor(`"extended"`)
	press(host, esc, "This round")

	laptop.Close()
	expect(host, "Empty seat: Ann. r releases it.")
	press(host, "r", "join "+code+" --name Ann")
	back := server.Guest("guest").Start("join --json " + code + " --name ann")
	back.Stdout.WaitFor(`"history":[{"event":"feedback","guess":"000000000000"`)
	press(host, "mey", "The race is over.")
}
