package painter

import (
	"slices"
	"testing"
)

func TestTextRunsKeepTheGrid(t *testing.T) {
	for line, want := range map[string][]TextRun{
		"a \x1b[1;38;5;16;48;2;1;2;3mb\x1b[m": {
			{Text: "a ", Width: 2}, {Text: "b", Width: 1, Foreground: "#000000", Background: "#010203", Bold: true},
		},
		"──●●":                 {{Text: "──", Width: 2}, {Text: "●", Width: 1}, {Text: "●", Width: 1}},
		"李小🙂 1":                {{Text: "李小", Width: 4}, {Text: "🙂", Width: 2}, {Text: " 1", Width: 2}},
		"\u200eאב גד\u200e 1":  {{Text: "אב גד", Width: 5}, {Text: " 1", Width: 2}},
		Tappable(7, "a") + "b": {{Text: "a", Width: 1, Tap: 7}, {Text: "b", Width: 1}},
		"1234567李":             {{Text: "1234567", Width: 7}},
	} {
		if got := TextRuns(line, 8); !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
}
