package command_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestOtherKeyboardsOverSSH(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	alice := server.Player("alice")

	apptest.WantContains(t, alice.Run("mild —digits ۴ —secret ١٢٣٤", "१२३४\n").Stdout, "Correct - You won!")
	apptest.WantContains(t, alice.Run("mind --colors 10 --secret 4089", "4 10 8 9\n").Stdout, "You won in 1 guess!")
	apptest.WantContains(t, alice.Output("solve mastermind --colors 10 --no-repeats 4089=0,0"), "360")
	for _, line := range []string{"mind --random", "mild --random", "mind --random --json"} {
		result := alice.Run(line, "&é\"'\n")
		apptest.WantContains(t, result.Stdout+result.Stderr, "check Shift and your keyboard layout")
	}
	apptest.WantContains(t, alice.Run("mind --random", "й\n").Stdout, `"й" is not a color`)

	const code = "k7qm2-xvd9h-tbrw4-c0000"
	apptest.WantContains(t, alice.Run("race --name Kim —as "+code+" --json", "").Stdout, `"wrong_code"`)
	refused := alice.Run("race --name Kim -as "+code, "")
	apptest.WantContains(t, refused.Stderr, `unknown option "-as"; did you mean --as?`)
	apptest.Must(t, alice.Close())
	server.Log.WaitFor("problem=usage")
	if refused.Status != 2 || strings.Contains(server.Log.String(), code[:5]) {
		t.Errorf("got status %d and the log:\n%s", refused.Status, server.Log)
	}
}
