package painter

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
)

var keyCases = []struct{ name, input, keys string }{
	{"characters", "1aQ ?é１", "1 a Q space ? é １"},
	{"CR", "1\r2\r\r", "1 enter 2 enter enter"},
	{"LF", "1\n2\n\n", "1 enter 2 enter enter"},
	{"CRLF", "1\r\n2\r\n\r\n", "1 enter 2 enter enter"},
	{"backspace", "5\x08\x7f", "5 backspace backspace"},
	{"controls", "\x03\x04\t\x15", "ctrl+c ctrl+d tab ctrl+u"},
	{"arrows", "\x1b[A\x1bOB\x1b[1;5C\x1b[D", "up down ctrl+right left"},
	{"editing keys", "\x1b[3~\x1b[5~\x1b[H\x1b[4~\x1b[Z\x1bOP", "delete pgup home end shift+tab f1"},
	{"keypad", "\x1bOp\x1bOq\x1bOy\x1bOm\x1bOM", "0 1 9 - enter"},
	{"esc", "\x1b", "esc"},
	{"esc before other keys", "\x1b\x1b\x1b[A\x1b\r\x1b\x03", "esc esc up esc enter esc ctrl+c"},
	{"alt", "\x1bb", "alt+b"},
	{"paste", "\x1b[200~12\n34\x1b[201~5", "1 2 enter 3 4 5"},
	{"unfinished paste", "\x1b[200~12\x03", "1 2 ctrl+c"},
	{"color reply", "1\x1b]11;rgb:1111/2222/3333\x1b\\2\x1b]10;rgb:0/0/0\a3", "1 2 3"},
	{"other replies", "1\x1b[?62;4c\x1b[1;2R\x1b[24;80R\x1b[?2026;2$y\x1bP>|XTerm(1)\x1b\\\x1b_Gi=1;OK\x1b\\2", "1 2"},
	{"focus and mouse", "\x1b[I\x1b[O\x1b[<0;3;4M1", "1"},
	{"console function key", "\x1b[[A1", "1"},
	{"string broken off", "\x1b]11;12\x03\x1b]11\x1b[A\x1bP1\r", "ctrl+c up enter"},
	{"sequence broken off", "\x1b[1;\x03\x1b[1\x1b[B", "ctrl+c down"},
	{"overlong sequence", "\x1b[" + strings.Repeat("1;", 50) + "A1", "1"},
	{"unfinished at the end", "1\x1b[1;", "1"},
	{"not UTF-8", "\xff1\xe92\x9b3\xef\xbc4\xc2\x9b5", "1 2 3 4 5"},
	{"control character as text", "\x1b[27;1;7~1", "1"},
	{"control character as a key's name", "\x1b[27;9;1~1", "1"},
}

// typeIn feeds input in pieces of the given size, and then falls silent.
func typeIn(k *keyboard, input string, size int) (keys []tea.KeyPressMsg) {
	for piece := range slices.Chunk([]byte(input), size) {
		keys = append(keys, k.feed(string(piece))...)
	}
	return append(keys, k.flush()...)
}

func TestKeys(t *testing.T) {
	for _, c := range keyCases {
		for _, size := range []int{1, 2, 1024} {
			var names []string
			for _, key := range typeIn(new(keyboard), c.input, size) {
				names = append(names, key.String())
			}
			if got := strings.Join(names, " "); got != c.keys {
				t.Errorf("%s, %d bytes a read: got %q, want %q", c.name, size, got, c.keys)
			}
		}
	}
}

func TestKeypadDigitsAreOrdinaryDigits(t *testing.T) {
	if got, want := new(keyboard).feed("\x1bOu"), []tea.KeyPressMsg{{Code: '5', Text: "5"}}; !slices.Equal(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestEndlessSequencesCostNoMemory(t *testing.T) {
	flood := strings.Repeat("1", 1<<16)
	for _, start := range []string{"\x1b]", "\x1bP", "\x1b[", "\x1bO"} {
		var k keyboard
		if keys := k.feed(start + flood); len(keys) > 0 || cap(k.pending) > 2*longestKey {
			t.Errorf("%q gave %d keys and holds %d bytes", start, len(keys), cap(k.pending))
		}
	}
}

func FuzzKeyboard(f *testing.F) {
	for _, c := range keyCases {
		f.Add(c.input, uint8(0))
	}
	f.Fuzz(func(t *testing.T, input string, size uint8) {
		var k keyboard
		keys := typeIn(&k, input, len(input)+1)
		if cut := typeIn(new(keyboard), input, int(size)+1); !slices.Equal(keys, cut) {
			t.Errorf("in one read %v, in several %v", keys, cut)
		}
		if len(keys) > len(input) || len(k.pending) > longestKey {
			t.Errorf("%d bytes gave %d keys, and %d are held", len(input), len(keys), len(k.pending))
		}
		for _, key := range keys {
			if name := key.String() + key.Text; !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
				t.Errorf("%#v is not safe to show", key)
			}
		}
		if keys := new(keyboard).feed(input + "\x03"); len(keys) == 0 || keys[len(keys)-1].String() != "ctrl+c" {
			t.Errorf("Ctrl+C was swallowed: %v", keys)
		}
	})
}
