package app_test

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

func TestRetainPrunesAndSaysSo(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClock()
	server := apptest.Start(t,
		apptest.Options{Env: []string{"CODEBREAKER_RETAIN=2d"}, Tuning: app.Tuning{Clock: clock}})
	server.Guest("gone").Run("mild --secret 0395", "0000\n")
	server.Stop()
	clock.Advance(49 * time.Hour)
	server = server.Restart()
	server.Log.WaitFor("retention removed rooms=0 room_games=0 abandoned_games=1 guests=1")
	apptest.WantContains(t, server.Player("kim").Run("stats guest-gone", "").Stderr, "no player called")

	for value, cause := range map[string]string{"23h": "at least a day", "6m": "at least a day", "180": "with its unit",
		"1y": "a year 365d"} {
		apptest.WantContains(t, apptest.Main("", "--retain", value).Stderr, cause)
	}
}
