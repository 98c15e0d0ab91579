package layout_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"codebreaker/tui/internal/layout"
)

var styledText = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{"a", "m", " ", "●", "▸", "·", "→", "█", "é", "e\u0301", "山", "👍🏽", "\x1b[1;38;5;16mx\x1b[m"}
	return strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
})

func TestWidthsAgreeWithUnicode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := styledText.Draw(t, "text"), rapid.IntRange(2, 12).Draw(t, "width")
		if got, want := layout.Width(text), ansi.StringWidth(text); got != want {
			t.Fatalf("Width is %d, want %d", got, want)
		}
		if got := ansi.StringWidth(layout.Left(text, width)); got != width {
			t.Fatalf("Left made it %d wide", got)
		}
		if got := layout.Widest(layout.Wrap(text, width)); got > width {
			t.Fatalf("Wrap left a line %d wide", got)
		}
	})
}

func TestSyllablesGetACellForEachSpacingCharacter(t *testing.T) {
	// The widths are those that tmux gives.
	for name, want := range map[string]int{"प्रिया शर्मा": 10, "தமிழ்": 4, "สมชาย ใจดี": 9} {
		if got := layout.Width(name); got != want {
			t.Errorf("%s is %d wide, want %d", name, got, want)
		}
		for width := 1; width < 12; width++ {
			if got := layout.Width(layout.Left(name, width)); got != width {
				t.Errorf("Left made %s %d wide, want %d", name, got, width)
			}
		}
	}
}

func TestWrapKeepsOptionsWhole(t *testing.T) {
	got := layout.Wrap("ssh -p 2222 -t example.com join ABCD --name Ana", 14)
	if want := []string{"ssh -p 2222 -t", "example.com", "join ABCD", "--name Ana"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRevealMovesAsLittleAsItCan(t *testing.T) {
	for _, test := range []struct{ top, item, items, want int }{
		{3, 5, 20, 3}, {3, 8, 20, 4}, {3, 1, 20, 1}, {18, 19, 20, 15}, {3, 2, 4, 0},
	} {
		if got := layout.Reveal(test.top, test.item, test.items, 5); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}
