package painter

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"
)

// The adapter relies on these facts of Bubble Tea, which its API does not
// promise. An upgrade that changes one fails here.

func TestReleaseTerminalLeavesAProgramTwoGoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, recorder{})
		c.send("1")
		if running := bubbleTeaStacks(); len(running) != 2 {
			t.Errorf("want the loops for messages and for commands, and no renderer's; got:\n%s",
				strings.Join(running, "\n\n"))
		}
	})
}

func bubbleTeaStacks() (running []string) {
	synctest.Wait()
	stacks := make([]byte, 1<<20)
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, "charm.land/bubbletea") {
			running = append(running, stack)
		}
	}
	return running
}

func TestQuitIsKnownByItsFunctionPointer(t *testing.T) {
	for name, c := range map[string]struct {
		cmd   tea.Cmd
		quits bool
	}{
		"Quit":                {tea.Quit, true},
		"Quit in a Batch":     {tea.Batch(nil, tea.Quit), true}, // as the screens' root returns it
		"no command":          {nil, false},
		"another of its kind": {tea.Suspend, false},
	} {
		if got := isQuit(c.cmd); got != c.quits {
			t.Errorf("%s: isQuit is %v", name, got)
		}
	}
}

func TestBatchAndSequenceAreSlicesOfCommands(t *testing.T) {
	for _, cmd := range []tea.Cmd{tea.Batch(explode, explode), tea.Sequence(explode, explode)} {
		box := newInbox()
		msg := box.run(cmd)
		if reflect.TypeOf(msg) != reflect.TypeOf(cmd()) {
			t.Fatalf("%T became %T", cmd(), msg)
		}
		go reflect.ValueOf(msg).Index(1).Interface().(tea.Cmd)()
		failure, _ := (<-box.messages).(panicMsg)
		if !strings.Contains(fmt.Sprint(failure.error), "boom") {
			t.Errorf("a panic in a %T gave %v", msg, failure.error)
		}
	}
}
