package tui_test

import "testing"

func TestLinkingAKeyThatHasResultsAsksFirst(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice").Terminal("", usual)
	press(alice, "acy", "Your sign-in code")
	code := find(alice, `link (\S{23})`)[0]

	laptop := server.Player("laptop")
	laptop.Output("challenge")
	term := laptop.Terminal("", usual)
	press(term, "al"+code+"\r", "erase laptop", "(y/n)")
	press(term, "n", "You are laptop")
	press(term, "l"+code+"\ry", "Done. You are alice.")
}
