package access

import (
	"strings"
	"testing"

	"codebreaker/internal/textfile"
)

func TestAPasswordIsTypedAsItLooks(t *testing.T) {
	for _, saved := range []string{"purple otter#1", "purple\u00a0otter#1", "purple\u202fot\u200bter#1"} {
		p, err := ParsePassword([]textfile.Line{{Number: 1, Text: saved}})
		if err != nil {
			t.Fatal(err)
		}
		for typed, want := range map[string]bool{"purple otter#1": true, saved: true, "purpleotter#1": false, "purple otter": false} {
			if p.matches(digestOf(typed)) != want {
				t.Errorf("saved %q, typed %q: want %v", saved, typed, want)
			}
		}
	}
}

func TestAPasswordThatCouldBeMisreadIsRefused(t *testing.T) {
	for saved, want := range map[string]string{
		"otter  # autumn term": "comment", "otter\u00a0#autumn": "comment", `"purple otter"`: "quotes", "'otter'": "quotes", "“otter”": "quotes",
	} {
		_, err := ParsePassword([]textfile.Line{{Number: 3, Text: saved}})
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "otter") {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}
