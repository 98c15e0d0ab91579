package painter

import (
	"io"
	"reflect"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/stack"
)

// inbox takes input and the results of commands to Run, whether or not a program is running when they come.
type inbox struct {
	messages chan tea.Msg
	closed   chan struct{} // once Run has returned
}

func newInbox() inbox { return inbox{make(chan tea.Msg), make(chan struct{})} }

// post reports whether Run was still there to take the message.
func (i inbox) post(msg tea.Msg) bool {
	select {
	case i.messages <- msg:
		return true
	case <-i.closed:
		return false
	}
}

// read posts on a borrowed stack, since making the message allocates.
func (i inbox) read(in io.Reader) {
	buffer, size, wanted := make([]byte, 256), 0, true
	post := func() { wanted = i.post(inputMsg(buffer[:size])) }
	for err := error(nil); err == nil && wanted; {
		if size, err = in.Read(buffer); size > 0 {
			stack.Borrow(post)
		}
	}
	i.post(hangUpMsg{})
}

// collect has a command post its result, since the program that runs it may have stopped by then.
func (i inbox) collect(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() tea.Msg {
		if list := i.run(cmd); list != nil {
			i.post(list)
		}
		return nil
	}
}

// run posts a command's result, or its panic. The result of tea.Batch or tea.Sequence is more commands,
// which it returns for Bubble Tea to run. The latter's type is not exported, hence the reflection.
func (i inbox) run(cmd tea.Cmd) tea.Msg {
	defer func() {
		if value := recover(); value != nil {
			i.post(panicMsg{panicError(value)})
		}
	}()
	msg := cmd()
	list := reflect.ValueOf(msg)
	if list.Kind() != reflect.Slice || list.Type().Elem() != reflect.TypeFor[tea.Cmd]() {
		if msg != nil {
			i.post(msg)
		}
		return nil
	}
	wrapped := make([]tea.Cmd, list.Len())
	for index := range wrapped {
		inner := list.Index(index).Interface().(tea.Cmd)
		wrapped[index] = func() tea.Msg { return i.run(inner) }
	}
	return reflect.ValueOf(wrapped).Convert(list.Type()).Interface()
}
