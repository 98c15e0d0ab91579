package app_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func signInCode(client *apptest.Client) string {
	_, rest, _ := strings.Cut(client.Output("code --json"), `"code":"`)
	code, _, _ := strings.Cut(rest, `"`)
	return code
}

func TestLinkingAKeyWithResultsNeedsYes(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, apptest.Options{})
	alice, laptop := server.Player("alice"), server.Player("laptop")
	code := signInCode(alice)
	laptop.Run("mild --secret 0395", "0395\n")

	wantFailure(t, laptop.Run("link "+code, ""), 1, "run link again with --yes")
	apptest.WantContains(t, laptop.Output("whoami --json"), `"name":"laptop"`)
	laptop.Output("link " + code + " --yes")
	apptest.WantContains(t, laptop.Output("whoami --json"), `"name":"alice"`)
	wantFailure(t, alice.Run("stats laptop", ""), 1, "no player called")
}

func TestAPlayerHasAtMostAHundredKeys(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, apptest.Options{})
	first := apptest.NewKey()
	code := signInCode(server.Connect(apptest.Login{User: "alice", Key: first}))
	for range 99 {
		device := server.Player("device")
		device.Output("link " + code)
		device.Close()
	}
	extra := server.Player("extra")
	wantFailure(t, extra.Run("link "+code+" --yes", ""), 1, "alice has 100 keys, which is the limit")
	apptest.WantContains(t, extra.Output("whoami --json"), `"name":"extra"`)

	extra.Output("unlink " + first.Fingerprint() + " --as " + code)
	extra.Output("link " + code)
	apptest.WantContains(t, extra.Output("whoami --json"), `"name":"alice"`)
}
