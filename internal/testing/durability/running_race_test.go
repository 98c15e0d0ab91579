package durability

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

// In the fixture, alice has made one guess in the last round of a race with a shared secret.
func TestARaceThatIsOnDuringTheUpgradeEndsAsItBegan(t *testing.T) {
	t.Parallel()
	const room, secret = "RDTNE4", "278533144617"
	dir, stored := apptest.DataDir(t), readFile(t, filepath.Join("testdata/version2", databaseFile))
	must(t, os.WriteFile(filepath.Join(dir, databaseFile), []byte(stored), 0o600))
	server := apptest.Start(t, apptest.Options{
		DataDir: dir, Flags: []string{"--public"},
		Tuning: app.Tuning{Clock: clockwork.NewFakeClockAt(fixtureTime.Add(time.Hour))},
	})
	late := server.Player("late")
	seat := late.Start("join --json " + room)
	seat.Stdout.Next(`"event":"start"`)
	seat.Send(secret + "\n")
	wantContains(t, seat.Stdout.Next(`"event":"end"`)+seat.Stdout.Line(), `"outcome":"won","guesses":1}`)
	if seen := server.Guest("fan").Output("results --json " + room); strings.Contains(seen, "guess\"") {
		t.Errorf("a stranger sees guesses at the shared secret: %s", seen)
	}
	wantContains(t, server.Connect(loginOf(t, "alice")).Run("join "+room, secret+"\n").Stdout, "second of two")
	wantContains(t, late.Output("results "+room), "The code of round 2: ")
}
