package console_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"codebreaker/internal/tools/console"
)

var terminal = console.Mode{Terminal: true, Person: true}

// readAll returns the inputs up to the end or Ctrl+C, and the echo.
func readAll(t *testing.T, in io.Reader, mode console.Mode) (lines []string, echo string) {
	t.Helper()
	var out strings.Builder
	c := console.New(in, &out, io.Discard, mode)
	for {
		input, err := c.Wait(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		switch input.Kind {
		case console.Line:
			lines = append(lines, input.Text)
		case console.LongLine:
			lines = append(lines, "<long>")
		case console.Interrupt:
			lines = append(lines, "<interrupt>")
			fallthrough
		default:
			c.Flush()
			return lines, out.String()
		}
	}
}

func TestLines(t *testing.T) {
	full := strings.Repeat("1", console.MaxLine)
	tests := map[string]struct {
		mode  console.Mode
		in    string
		lines []string
		echo  string
	}{
		"each ending":        {console.Mode{}, "a\nb\rc\r\n\nd", []string{"a", "b", "c", "", "d"}, ""},
		"a pipe has no keys": {console.Mode{}, "1\b\x03\x04\x1b[A\n", []string{"1\b\x03\x04\x1b[A"}, ""},
		"a byte order mark":  {console.Mode{}, "\ufeffy\r\n\ufeff1\r\n", []string{"y", "\ufeff1"}, ""},
		"at the limit":       {console.Mode{}, full + "\n", []string{full}, ""},
		"over the limit":     {console.Mode{}, full + "1\n2\n" + full + full, []string{"<long>", "2", "<long>"}, ""},
		"both backspaces":    {terminal, "125\b36\x7f4\r", []string{"1234"}, "125\b \b36\b \b4\r\n"},
		"backspace at start": {terminal, "\b1\r\n", []string{"1"}, "1\r\n"},
		"a wide character":   {terminal, "１\b2\r", []string{"2"}, "１\b \b\b \b2\r\n"},
		"Ctrl+U":             {terminal, "12\x153\r", []string{"3"}, "12\b \b\b \b3\r\n"},
		"Ctrl+C":             {terminal, "12\x0334\r", []string{"<interrupt>"}, "12\r\n"},
		"Ctrl+D":             {terminal, "1\x042\r\x043\r", []string{"12", "<interrupt>"}, "12\r\n\r\n"},
		"arrows":             {terminal, "1\x1b[A2\x1bOB3\x1b[1;5C4\r", []string{"1234"}, "1234\r\n"},
		"replies": {terminal, "1\x1b]11;rgb:1111/2222/3333\x1b\\2\x1b]0;x\a3\r", []string{"123"},
			"123\r\n"},
		"the keypad":          {terminal, "\x1bOq\x1bOr\x1bOs\x1bOt\x1bOM", []string{"1234"}, "1234\r\n"},
		"Delete":              {terminal, "15\x1b[3~2\r", []string{"12"}, "15\b \b2\r\n"},
		"a paste":             {terminal, "\x1b[200~1 2\n3\t4\x1b[201~\r", []string{"1 2", "3 4"}, "1 2\r\n3 4\r\n"},
		"function keys":       {terminal, "1\x1b[[A\x1bOP\x1b[3$2\r", []string{"12"}, "12\r\n"},
		"a bare Esc":          {terminal, "\x1b12\r", []string{"12"}, "12\r\n"},
		"an unfinished reply": {terminal, "\x1b]11;\r12\r", []string{"", "12"}, "\r\n12\r\n"},
		"a C1 control":        {terminal, "\u009b\r", []string{"\u009b"}, "?\r\n"},
		"broken UTF-8":        {terminal, "\xe41\r", []string{"\ufffd1"}, "\ufffd1\r\n"},
		"ASCII": {console.Mode{Terminal: true, Person: true, ASCII: true}, "é\b\r", []string{""},
			"?\b \b\r\n"},
		"no echo": {console.Mode{Terminal: true}, "13\b2\r", []string{"12"}, ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			for _, in := range []io.Reader{strings.NewReader(test.in),
				iotest.OneByteReader(strings.NewReader(test.in))} {
				lines, echo := readAll(t, in, test.mode)
				if !slices.Equal(lines, test.lines) || echo != test.echo {
					t.Errorf("got %q with echo %q, want %q with echo %q", lines, echo, test.lines, test.echo)
				}
			}
		})
	}
}

// writes keeps each write apart, and calls back after it.
type writes struct {
	all   []string
	after func()
}

func (w *writes) Write(p []byte) (int, error) {
	w.all = append(w.all, string(p))
	w.after()
	return len(p), nil
}

func TestOutputMakesWayForATypedLineInOneWrite(t *testing.T) {
	keys, keyboard := io.Pipe()
	defer keyboard.Close()
	go io.WriteString(keyboard, "12") //nolint:errcheck // the echo shows that it arrived
	wake := make(chan struct{}, 1)
	out := writes{after: func() { wake <- struct{}{} }}
	c := console.New(keys, &out, io.Discard, terminal)
	for range 2 {
		if input, err := c.Wait(t.Context(), wake); err != nil || input.Kind != console.Woken {
			t.Fatalf("got %v, %v", input, err)
		}
		c.Say("one")
		c.Say("two")
	}
	if want := []string{"12", "\b \b\b \bone\r\ntwo\r\n12"}; !slices.Equal(out.all, want) {
		t.Errorf("got %q, want %q", out.all, want)
	}
}

func TestCancellingEndsAWait(t *testing.T) {
	keys, keyboard := io.Pipe()
	defer keyboard.Close()
	cause := errors.New("closing time")
	ctx, cancel := context.WithCancelCause(t.Context())
	go cancel(cause)
	if _, err := console.New(keys, io.Discard, io.Discard, terminal).Wait(ctx, nil); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func FuzzEchoHoldsNoEscapeByte(f *testing.F) {
	f.Add("12\x1b[A\x1b]11;\x1b\\\xc2\x9b\b\r\x1b\x1b")
	f.Fuzz(func(t *testing.T, keys string) {
		if _, echo := readAll(t, strings.NewReader(keys), terminal); strings.ContainsAny(echo, "\x1b\u009b\u009d") {
			t.Errorf("echoed %q", echo)
		}
	})
}

func TestAFloodIsAnsweredInBatches(t *testing.T) {
	const lines = 5000
	out, asides := writes{after: func() {}}, writes{after: func() {}}
	c := console.New(strings.NewReader(strings.Repeat("\n", lines)), &out, &asides, console.Mode{Person: true})
	for range lines + 1 {
		c.Say("prompt")
		if _, err := c.Wait(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		c.Aside("reason")
	}
	c.Flush()
	for _, stream := range []writes{out, asides} {
		if got := strings.Count(strings.Join(stream.all, ""), "\n"); got != lines+1 || len(stream.all) > lines/2 {
			t.Errorf("%d lines came in %d writes", got, len(stream.all))
		}
	}
}
