package tui

import (
	"strings"
	"testing"

	"codebreaker/internal/state/views"
)

func TestRoundThatIsAlreadyOverIsNotAnnounced(t *testing.T) {
	a := openArena(t)
	host := openModel(t, enter(t, a, "alice", "key"), "race --rounds 2", views.Settings{})
	spectator := openModel(t, enter(t, a, "bob", ""), "watch "+host.screen.(*room).view.Room.Code, views.Settings{})
	typeKeys(host, "\r\rq\r")
	spectator.Update(changedMsg{})
	if frame := spectator.View().Content; !strings.Contains(frame, "Waiting for the host to start round 2.") {
		t.Errorf("the spectator is not told what comes next:\n%s", frame)
	}
}
