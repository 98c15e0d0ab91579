package dispatch_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestMyDataIsWholeButForLiveSecrets(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.actor("ann"), w.actor("bob")
	if result := ann.Run("mydata", ""); result.Stdout != "" || !strings.Contains(result.Stderr, "Nothing is stored") {
		t.Errorf("a newcomer got %+v", result)
	}
	const large = " --pegs 12 --colors 9"
	room := parse(t, bob.Output("challenge --json"+large))[0].Room
	ann.Run("mastermind --secret 3416", "3416\n")
	ann.Run("mastermind --random"+large, "123456789123\n")
	ann.Run("join "+room+" --name Ånn Lee", "123456789123\n/quit\n")
	ann.Run("puzzle", "")
	ann.Output("code")
	ann.Output("assignment --title Week 1")

	data, secrets, games := ann.Output("mydata"), 0, 0
	wantText(t, data, `{"type":"player"`, `"name":"ann"`, `{"type":"key"`, `"name":"Ånn Lee"`, `{"type":"puzzle"`,
		`"title":"Week 1"`, `"secret":"3416"`, `"guesses":["123456789123"]`)
	for line := range strings.Lines(data) {
		var record map[string]any
		must(t, json.Unmarshal([]byte(line), &record))
		if record["type"] == "game" {
			games++
		}
		if record["secret"] != nil || record["adjusted"] != nil {
			secrets++
		}
	}
	if games != 3 || secrets != 1 || strings.Contains(data, "hash") || strings.Contains(data, `"bob"`) {
		t.Errorf("got %d games, %d with a secret, in:\n%s", games, secrets, data)
	}
}
