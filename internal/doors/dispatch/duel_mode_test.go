package dispatch_test

import (
	"testing"
)

// Otherwise a person could be paired with what turns out to be a bot.
func TestADuelKeepsItsModeBeforeTheFirstGuess(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for name, modes := range map[string][2]string{"person": {"", " --json"}, "bot": {" --json", ""}} {
		player, duel := w.actor(name), "duel"+hardRules+modes[0]
		w.actor("other" + name).Start(duel)
		first := player.Start(duel)
		var room []string
		for room == nil {
			room = roomCode.FindStringSubmatch(first.Stdout.Line())
		}
		first.EndInput()
		first.Wait()
		for _, back := range []string{"join " + room[1], "duel" + hardRules} {
			other := player.Run(back+modes[1], longMiss)
			wantEqual(t, name+"'s status in the other mode", other.Status, 1)
			wantText(t, other.Stderr, "resumes only with")
		}
		wantEqual(t, name+"'s status in the same mode", player.Run("join "+room[1]+modes[0], longMiss).Status, 0)
	}
}
