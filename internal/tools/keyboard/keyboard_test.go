package keyboard

import (
	"math/rand/v2"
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
	{"esc twice", "\x1b\x1b", "esc esc"},
	{"esc before chords", "\x1b\x1b\x1b[A\x1b\x1bb\x1b\x03", "esc alt+up esc alt+b ctrl+c"},
	{"alt", "\x1bb\x1bB\x1bé\x1b \x1b\r\n\x1b\t\x1b\x04\x1b[1;3D",
		"alt+b alt+shift+b alt+é alt+space alt+enter alt+tab ctrl+alt+d alt+left"},
	{"alt and backspace", "\x1b\x7f\x1b\b", "backspace backspace"},
	{"keypad operators", "\x1bOj\x1bOk\x1bOl\x1bOn\x1bOo\x1bOX", "* + , . / ="},
	{"rxvt", "\x1b[3$1\x1b[a", "shift+delete 1 shift+up"},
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

// typeIn feeds each piece and then pauses, and returns the keys fit for a screen.
func typeIn(d *Decoder, pieces ...string) (keys []tea.KeyPressMsg) {
	for _, piece := range pieces {
		for index := range len(piece) {
			keys = append(keys, d.Feed(piece[index])...)
		}
		keys = append(keys, d.Pause()...)
	}
	return slices.DeleteFunc(keys, func(key tea.KeyPressMsg) bool { return !Printable(key) })
}

// pressed names the keys, less each Esc that was taken back.
func pressed(pieces ...string) string {
	var names []string
	for _, key := range typeIn(new(Decoder), pieces...) {
		if last := len(names) - 1; key.Code == UndoEscape && last >= 0 && names[last] == "esc" {
			names = names[:last]
		} else {
			names = append(names, key.String())
		}
	}
	return strings.Join(names, " ")
}

func TestKeys(t *testing.T) {
	for _, c := range keyCases {
		if got := pressed(c.input); got != c.keys {
			t.Errorf("%s: got %q, want %q", c.name, got, c.keys)
		}
	}
}

func TestAKeyIsTheSameWhereverItPauses(t *testing.T) {
	for _, key := range []string{
		"\x1b[D", "\x1bOD", "\x1b[1;5C", "\x1b[3~", "\x1b[15;2~", "\x1b[3$", "\x1bOq", "\x1bOM", "\x1bO2P", "\x1b[[A", "\x1b[27;2;127~",
		"\x1b[200~", "\x1b[201~", "\x1b[I", "\x1b[<0;100;4M", "\x1b[?2026;2$y", "\x1b[99z", "é", "１", "🎉",
	} {
		want := pressed("1" + key + "2")
		for pauses := range 1 << (len(key) - 1) {
			pieces := []string{"1"}
			for index := range len(key) {
				pieces[len(pieces)-1] += key[index : index+1]
				if pauses&(1<<index) != 0 {
					pieces = append(pieces, "")
				}
			}
			pieces[len(pieces)-1] += "2"
			if got := pressed(pieces...); got != want {
				t.Fatalf("%q: got %q, want %q", pieces, got, want)
			}
		}
	}
}

func TestPauses(t *testing.T) {
	for input, want := range map[string]string{ // | is a pause
		"\x1b|b":                "esc b",
		"\x1b|\r":               "esc enter",
		"\x1b|\x1b[A":           "esc up",
		"\x1b|O|O":              "esc O",
		"\x1b\x1b|[A":           "alt+up",
		"\x1b|]11;rgb:0/0/0\a1": "1",
		"\x1b]|11;0\x1b|\\1":    "1",
		"\x1bP|1$r0m\x1b\\1":    "1",
		"\x1bP|h":               "h",
		"\x1b[1;|34\r":          "3 4 enter",
	} {
		if got := pressed(strings.Split(input, "|")...); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestNoAltChordIsEscOrTakesTheGuessAfterIt(t *testing.T) {
	for c := range rune(0x250) {
		if c == '\x1b' || c == '\x03' {
			continue
		}
		chord := "\x1b" + string(c)
		name := pressed(chord)
		if name != "" && name != "backspace" && (!strings.Contains(name, "alt+") || strings.Contains(name, " ")) {
			t.Errorf("%q is %q", chord, name)
		}
		for _, guess := range []string{"12\r", "1234", "200\x7f"} {
			if got, want := pressed(chord, guess), strings.TrimSpace(name+" "+pressed(guess)); got != want {
				t.Errorf("%q, then %q: got %q, want %q", chord, guess, got, want)
			}
		}
	}
}

func TestKeypadDigitsAreOrdinaryDigits(t *testing.T) {
	if got, want := typeIn(new(Decoder), "\x1bOu"), []tea.KeyPressMsg{{Code: '5', Text: "5"}}; !slices.Equal(got,
		want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestEndlessSequencesCostNoMemory(t *testing.T) {
	flood := strings.Repeat("1", 1<<16)
	for _, start := range []string{"\x1b]", "\x1bP", "\x1b[", "\x1bO"} {
		var k Decoder
		if keys := typeIn(&k, start+flood); len(keys) > 0 || cap(k.pending) > 2*longestKey {
			t.Errorf("%q gave %d keys and holds %d bytes", start, len(keys), cap(k.pending))
		}
	}
}

func FuzzKeyboard(f *testing.F) {
	for _, c := range keyCases {
		f.Add(c.input, uint8(0))
	}
	const alphabet = "\x1b\x1b\x1b[[[O]P\\0127;;:?<>$ ~ADMRcmqtuy_\r\a\x7f\xc3\xa9"
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		input := make([]byte, 60)
		for index := range input {
			input[index] = alphabet[random.IntN(len(alphabet))]
		}
		f.Add(string(input), uint8(random.IntN(len(input))))
	}
	f.Fuzz(func(t *testing.T, input string, pause uint8) {
		var k Decoder
		cut := min(int(pause), len(input))
		keys := typeIn(&k, input[:cut], input[cut:])
		if len(keys) > len(input) || len(k.pending) > longestKey {
			t.Errorf("%d bytes gave %d keys, and %d are held", len(input), len(keys), len(k.pending))
		}
		for _, key := range keys {
			if name := key.String() + key.Text; !utf8.ValidString(name) ||
				strings.ContainsFunc(name, unicode.IsControl) {
				t.Errorf("%#v is not safe to show", key)
			}
		}
		if keys := typeIn(new(Decoder), input[:cut], input[cut:]+"\x03"); len(keys) == 0 ||
			keys[len(keys)-1].String() != "ctrl+c" {
			t.Errorf("Ctrl+C was swallowed: %v", keys)
		}
	})
}
