package durability

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestGamesResumeAfterARestart(t *testing.T) {
	t.Parallel()
	const ranked = "mastermind --random --pegs 12 --colors 9 --guesses 3"
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		server := apptest.StartBinary(t, apptest.Options{})
		alice, bob := server.Player("alice"), server.Player("bob")
		playing := alice.Start(ranked)
		playing.Send("111111111111\n222222222222\n")
		playing.Stdout.WaitFor("Guess 3 of 3")
		bob.Run("mild --secret 1234", "0000\n")
		code := parseLines[event](t, bob.Output("code --json"))[0].Code
		alice.Output("settings --ascii --save")
		settings := alice.Output("settings --json")

		server.Signal(signal)
		server.Wait()
		server = server.Restart()
		alice = server.Connect(alice.Login)
		result := alice.Run(ranked, "333333333333\n")
		wantContains(t, result.Stdout, "Guess 3 of 3", "Game over after 3 guesses")
		wantContains(t, alice.Output("top mastermind --pegs 12 --colors 9 --guesses 3 --json"), `"average":4,"games":1,"wins":0`)
		wantContains(t, alice.Output("settings --json"), settings)
		wantContains(t, server.Guest("guest").Run("resume --as "+code, "1234\n").Stdout, "(9):", "You won")
	}
}

func TestServerWillNotStartOnAStoreThatItCannotHave(t *testing.T) {
	t.Parallel()
	server := apptest.StartBinary(t, apptest.Options{})
	refused := func(cause string) {
		t.Helper()
		result := apptest.Main("", "serve", "--listen", "127.0.0.1:0", "--data-dir", server.DataDir)
		wantContains(t, fmt.Sprintf("%+v", result), "Status:1", server.DataDir, cause)
	}
	refused("another codebreaker is using this data directory")
	wantContains(t, server.Player("alice").Run("mild --secret 1234", "1234\n").Stdout, "You won")

	server.Stop()
	path := filepath.Join(server.DataDir, "codebreaker.db")
	must(t, os.Truncate(path, 5*4096))
	before := readFile(t, path)
	refused("restore it from a backup")
	if readFile(t, path) != before {
		t.Error("the corrupt database was changed")
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}
