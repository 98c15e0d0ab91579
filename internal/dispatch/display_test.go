package dispatch

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
)

func TestDisplayComesFromTheClientAlone(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("LC_ALL", "C")
	tests := []struct {
		term, env      string
		colors         colorprofile.Profile
		noColor, ascii bool
	}{
		{"xterm-256color", "", colorprofile.ANSI256, false, false},
		{"xterm", "COLORTERM=truecolor LANG=en_US.UTF-8", colorprofile.TrueColor, false, false},
		{"xterm-kitty", "LC_CTYPE=UTF-8 LANG=C", colorprofile.TrueColor, false, false},
		{"screen", "COLORTERM=truecolor LANG=C.utf8", colorprofile.ANSI, false, false},
		{"linux", "NO_COLOR= LC_ALL= LANG=POSIX", colorprofile.ANSI, false, true},
		{"vte-256color", "NO_COLOR=yes", colorprofile.ANSI256, true, false},
		{"vt100", "COLORTERM=truecolor", colorprofile.ASCII, true, false},
		{"xterm-mono", "LC_ALL=C LANG=en_US.UTF-8", colorprofile.ASCII, true, true},
		{"dumb", "TERM=xterm", colorprofile.NoTTY, true, false},
	}
	for _, test := range tests {
		client := Client{Terminal: &Terminal{Term: test.term}, Env: strings.Fields(test.env)}
		got := client.display(arena.Settings{}, command.Display{})
		if client.colors() != test.colors || got.NoColor != test.noColor || got.ASCII != test.ascii {
			t.Errorf("%s with %q: got %v and %+v", test.term, test.env, client.colors(), got)
		}
	}
}
