package dispatch_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

// worldWithDaily starts on an import whose Mastermind daily of today has the code 3456.
func worldWithDaily(t *testing.T, format int, moreFields string) *world {
	w := &world{clock: clockwork.NewFakeClockAt(time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC)), keys: map[string]*apptest.Key{}}
	dir := apptest.DataDir(t)
	imported := apptest.Main(fmt.Sprintf(`{"type":"codebreaker-export","format":%d}
{"type":"daily","day":"2030-03-14","rules":"mastermind/4/6/repeats/10","secret":"3456"%s}
{"type":"end","records":1}`, format, moreFields), "import", "-", "--data-dir", dir)
	wantText(t, imported.Stderr, "Imported")
	w.Server = apptest.Start(t, apptest.Options{DataDir: dir, Tuning: app.Tuning{Clock: w.clock}})
	return w
}

// playDailies has a scout look the code up as a guest, and three others play without it.
func (w *world) playDailies(t *testing.T) {
	const goodPlay = "2445\n2566\n3456\n"
	wantText(t, w.actor("guest").Run("daily", "1111\n/quit\n").Stdout, "3 4 5 6")
	w.actor("scout").Run("daily", "3456\n")
	w.actor("quitter").Run("daily", "1111\n/quit\n")
	slow := w.actor("slow").Start("daily")
	slow.Send("1123\n")
	slow.Stdout.WaitFor("Guess 2 of")
	w.clock.Advance(time.Minute)
	slow.Send(goodPlay)
	slow.Wait()
	w.clock.Advance(time.Minute)
	w.actor("quick").Run("daily", "1123\n"+goodPlay)
}

func (w *world) dailyRows(t *testing.T, reader string) string {
	var rows []string
	for line := range strings.Lines(w.actor(reader).Output("top --daily --json")) {
		var row struct {
			Name     string
			Adjusted float64
		}
		must(t, json.Unmarshal([]byte(line), &row))
		rows = append(rows, fmt.Sprint(row.Name, " ", row.Adjusted))
	}
	return strings.Join(rows, ", ")
}

func TestScoutingTheDailyDoesNotBeatGoodPlay(t *testing.T) {
	t.Parallel()
	w := worldWithDaily(t, 3, `,"ranks_by_adjusted":true`)
	w.playDailies(t)
	const exact = "quick 4.136, slow 4.136, scout 4.372, quitter 11"
	wantEqual(t, "the rows", w.dailyRows(t, "scout"), exact)
	w.Server = w.Restart()
	wantEqual(t, "the rows after a restart", w.dailyRows(t, "quitter"), exact)

	// The scout's 4.372 says that the code has four colors.
	w.actor("midway").Run("daily", "1111\n")
	for _, reader := range []string{"guest", "midway"} {
		wantEqual(t, "the rows for "+reader, w.dailyRows(t, reader), "quick 4, slow 4, scout 4.5, quitter 11")
		wantText(t, w.actor(reader).Output("top --daily"), "~4.5")
		screen := w.actor(reader).Terminal("daily", apptest.PTY{})
		screen.WaitFor("~4.5")
		screen.Send("3456\r")
		screen.WaitFor("4.37")
	}
}

func TestADailyThatWasStoredBeforeKeepsItsOrder(t *testing.T) {
	t.Parallel()
	w := worldWithDaily(t, 2, "")
	w.playDailies(t)
	wantEqual(t, "the rows", w.dailyRows(t, "scout"), "scout 4.372, slow 4.136, quick 4.136, quitter 11")
}
