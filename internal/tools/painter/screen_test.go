package painter

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"codebreaker/internal/tools/recent"
)

// lastPaint paints frames in turn and returns what the last one wrote while
// wrapping was off, which must be everything.
func lastPaint(t testing.TB, profile colorprofile.Profile, frames ...string) string {
	t.Helper()
	var out bytes.Buffer
	s := screen{out: &out, size: Size{120, 24}, profile: profile}
	for _, frame := range frames {
		out.Reset()
		if err := s.paint(split(frame)); err != nil {
			t.Fatal(err)
		}
	}
	written, off := strings.CutPrefix(out.String(), ansi.ResetModeAutoWrap)
	written, on := strings.CutSuffix(written, ansi.SetModeAutoWrap)
	if out.Len() > 0 && (!off || !on || written == "") {
		t.Errorf("a frame must turn wrapping off, paint, and turn it on: %q", &out)
	}
	return written
}

var fragments = []string{
	"a", "b", "12", " ", " ", "      ", "some words", "●", "○", "·", "│", "▸", "…", "é", "\n", "\n",
	"\x1b[m", "\x1b[0m", "\x1b[m", "\x1b[1m", "\x1b[2;3m", "\x1b[22m", "\x1b[4m", "\x1b[24m", "\x1b[7m", "\x1b[27m", "\x1b[9m",
	"\x1b[31m", "\x1b[92;44m", "\x1b[105m", "\x1b[39m", "\x1b[49m", "\x1b[38;5;208m", "\x1b[1;48;5;0m",
	"\x1b[38;2;1;2;3;48;2;250;0;128m", "\x1b[38:2::9:8:7m", "\x1b[0;36m",
	"漢", "字", "e\u0301", "🎉",
}

// The reference is a second emulator, which gets the frame as it is, on a
// cleared screen.
func TestAnyFramesLeaveTheLastOneOnShow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	got, want := vt.NewEmulator(30, 6), vt.NewEmulator(30, 6)
	s := screen{out: got, size: Size{30, 6}, profile: colorprofile.TrueColor}
	var parts []string
	for step := range 4000 {
		if random.IntN(25) == 0 {
			s.resize(Size{1 + random.IntN(40), 1 + random.IntN(8)})
			got.Resize(s.size.Width, s.size.Height)
			want.Resize(s.size.Width, s.size.Height)
		}
		// Mostly small edits, which is where only a part is painted.
		from := random.IntN(len(parts) + 1)
		to := min(from+random.IntN(4), len(parts))
		if len(parts) > 70 || random.IntN(100) == 0 {
			to = len(parts)
		}
		parts = slices.Delete(parts, from, to)
		for range random.IntN(6) {
			parts = slices.Insert(parts, from, fragments[random.IntN(len(fragments))])
		}
		frame := strings.Join(parts, "")
		if err := s.paint(split(frame)); err != nil {
			t.Fatal(err)
		}

		fmt.Fprint(want, ansi.ResetModeAutoWrap+clearScreen)
		for row, text := range strings.Split(frame, "\n") {
			if row < s.size.Height {
				fmt.Fprint(want, ansi.CursorPosition(1, row+1), ansi.Truncate(text, s.size.Width, ""))
			}
		}
		for y := range s.size.Height {
			for x := range s.size.Width {
				if !got.CellAt(x, y).Equal(want.CellAt(x, y)) {
					t.Fatalf("step %d, column %d of row %d in %v\nframe %q\ngot   %q\nwant  %q", step, x, y, s.size,
						frame, got.Render(), want.Render())
				}
			}
		}
	}
}

// Each screen has a twin that is painted with an empty cache every time.
func TestScreensThatShareACacheGetTheirOwnBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	frames := []string{board(3), board(4), "\x1b[38;5;208mshort", ""}
	var got, want bytes.Buffer
	var screens, twins []screen
	for _, size := range []Size{{120, 24}, {120, 24}, {20, 5}} {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI} {
			screens = append(screens, screen{out: &got, size: size, profile: profile})
			twins = append(twins, screen{out: &want, size: size, profile: profile})
		}
	}
	newCache := recent.New[rowChange, paintedRow]
	shared := newCache(1024)
	for step := range 300 {
		frame := frames[random.IntN(len(frames))]
		for _, i := range random.Perm(len(screens))[random.IntN(2):] {
			if random.IntN(10) == 0 {
				screens[i].invalidate()
				twins[i].invalidate()
			}
			got.Reset()
			want.Reset()
			err := errors.Join(screens[i].paintWith(shared, split(frame)),
				twins[i].paintWith(newCache(1), split(frame)))
			if err != nil || got.String() != want.String() {
				t.Fatalf("step %d, screen %d (error: %v)\ngot  %q\nwant %q", step, i, err, &got, &want)
			}
		}
	}
}

// board is a frame of long, heavily styled rows beside a panel, with the first
// pegs of its third row placed and the next one marked.
func board(placed int) string {
	var frame strings.Builder
	for row := range 22 {
		fmt.Fprintf(&frame, " \x1b[2m%3d\x1b[m  ", row+1)
		for peg := range 12 {
			switch {
			case row < 2 || row == 2 && peg < placed:
				fmt.Fprintf(&frame, "\x1b[1;38;2;250;250;250;48;2;%d;120;200m %d \x1b[m ", 100+peg*10, peg%6+1)
			case row == 2 && peg == placed:
				frame.WriteString("\x1b[4;38;2;255;200;100m _ \x1b[m ")
			default:
				frame.WriteString("\x1b[38;2;110;110;110m · \x1b[m ")
			}
		}
		fmt.Fprintf(&frame, "● ○ · ·   1 black, 1 white \x1b[2m│\x1b[m %2d  \x1b[1mplayer\x1b[m  4.40\n", row+1)
	}
	return frame.String()
}

func TestOnlyChangesAreWritten(t *testing.T) {
	for placed := range 12 {
		if out := lastPaint(t, colorprofile.TrueColor, board(placed), board(placed+1)); len(out) > 100 {
			t.Errorf("peg %d took %d bytes: %q", placed+1, len(out), out)
		}
	}
	for _, c := range []struct{ name, before, after, want string }{
		{"nothing", board(1), board(1), ""},
		{"the same in other words", "\x1b[1ma\x1b[0m", "\x1b[1ma\x1b[22m  ", ""},
		{"far apart", "a........b", "c........d", "\x1b[1;1Hc\x1b[1;10Hd"},
		{"close together", "a..b", "c..d", "\x1b[1;1Hc..d"},
		{"shorter", "abc\ndef", "a", "\x1b[1;2H\x1b[K\x1b[2;1H\x1b[K"},
		{"left of a wide letter", "a 漢 b", "c 漢 b", "\x1b[1;1Hc"},
		{"right of a wide letter", "a 漢 b", "a 漢 c", "\x1b[1;3H\x1b[K漢 c"},
	} {
		if got := lastPaint(t, colorprofile.TrueColor, c.before, c.after); got != c.want {
			t.Errorf("%s: wrote %q, want %q", c.name, got, c.want)
		}
	}
}

func TestColorsFitTheProfile(t *testing.T) {
	const frame = "\x1b[1;38;2;255;0;0ma\x1b[m\x1b[48;5;21mb\x1b[m\x1b[32mc"
	for profile, want := range map[colorprofile.Profile]string{
		colorprofile.TrueColor: "\x1b[1;38;2;255;0;0ma\x1b[0;48;5;21mb\x1b[32;49mc\x1b[m",
		colorprofile.ANSI256:   "\x1b[1;38;5;196ma\x1b[0;48;5;21mb\x1b[32;49mc\x1b[m",
		colorprofile.ANSI:      "\x1b[1;91ma\x1b[0;104mb\x1b[32;49mc\x1b[m",
		colorprofile.ASCII:     "\x1b[1ma\x1b[mbc",
		colorprofile.NoTTY:     "abc",
	} {
		if got := lastPaint(t, profile, "", frame); got != "\x1b[1;1H"+want {
			t.Errorf("%v: wrote %q, want %q", profile, got, want)
		}
	}
}

func TestAFrameCannotCommandTheTerminal(t *testing.T) {
	const frame = "a\x1b[2Jb\x1b]0;title\ac\r\a\bd\u009be\xfff\tg\x1b[>4;2mh\x1b["
	if got, want := lastPaint(t, colorprofile.TrueColor, "", frame), "\x1b[1;1Habcde?f gh"; got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

func TestPlainCharactersTakeOneColumn(t *testing.T) {
	for r := range rune(0x3000) {
		if cluster, _ := ansi.FirstGraphemeCluster("a"+string(r), ansi.GraphemeWidth); isPlain(r) &&
			(cluster != "a" || ansi.StringWidth(string(r)) != 1) {
			t.Errorf("%U is not plain", r)
		}
	}
}

func TestRestoresATerminalWithNoAlternateScreen(t *testing.T) {
	out := new(bytes.Buffer)
	s := screen{out: out, size: Size{10, 6}, profile: colorprofile.ASCII}
	if err := s.paint(split("\x1b[7mboard\nkeys")); err != nil || s.restore() != nil {
		t.Fatal("a write failed")
	}
	terminal := vt.NewEmulator(10, 6)
	fmt.Fprint(terminal, "old text\r\n",
		strings.NewReplacer("\x1b[?1049h", "", "\x1b[?1049l", "").Replace(out.String()), "a line that wraps")
	if got, want := strings.TrimSpace(terminal.String()), "board\nkeys\na line tha\nt wraps"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if style := terminal.CellAt(0, 2).Style; !style.IsZero() || terminal.CursorHidden() {
		t.Errorf("the style is %v and hidden is %v", style, terminal.CursorHidden())
	}
}
