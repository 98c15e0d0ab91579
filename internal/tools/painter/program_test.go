package painter

import (
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
)

func TestAProgramRunsOnlyWhileThePlayerTypes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := waitingRecorder{recorder{}, make(chan struct{}), time.NewTimer(time.Hour)}
		c := connect(t, w)
		expect := func(after string, want bool) {
			t.Helper()
			if runs := len(bubbleTeaStacks()) > 0; runs != want {
				t.Errorf("after %s, a program runs: %v", after, runs)
			}
		}
		w.news <- struct{}{}
		c.resized <- Size{70, 20}
		expect("news and a new size", false)
		for _, key := range []string{"1", "2"} {
			c.send(key)
			time.Sleep(quietTime - time.Millisecond)
			expect("a key", true)
		}
		w.news <- struct{}{}
		time.Sleep(time.Millisecond)
		expect("a pause in which only news came", false)
		c.send("3")
		c.wantText("{80 24} {} {70 20} 1 2 {} 3")
	})
}

func slowly(result string, took time.Duration) tea.Cmd {
	return func() tea.Msg {
		time.Sleep(took)
		return result
	}
}

func TestCommandsOutlastTheirProgram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		both := tea.Batch(slowly("b", 3*quietTime), slowly("a", 2*quietTime))
		c := connect(t, recorder{commands: map[string]tea.Cmd{
			"1": tea.Sequence(both, slowly("c", 0), slowly("d", 2*quietTime), tea.Quit),
		}})
		c.send("1")
		time.Sleep(time.Minute)
		if err := c.wantEnd("{80 24} 1 a b c d"); err != nil {
			t.Error(err)
		}
	})
}

func TestNewsCanLeadToACommandWhileNoProgramRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := recorder{commands: map[string]tea.Cmd{"{}": slowly("answer", 0), "answer": tea.Quit}}
		c := connect(t, waitingRecorder{model, nil, time.NewTimer(time.Minute)})
		time.Sleep(time.Minute)
		if err := c.wantEnd("{80 24} {} answer"); err != nil {
			t.Error(err)
		}
	})
}
