package dispatch

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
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
		got := client.display(views.Settings{}, command.Display{})
		if client.colors() != test.colors || got.NoColor != test.noColor || got.ASCII != test.ascii {
			t.Errorf("%s with %q: got %v and %+v", test.term, test.env, client.colors(), got)
		}
	}
}

func TestOnlyALocaleThatSaysSoSelectsASCII(t *testing.T) {
	for ascii, locales := range map[bool]string{
		true:  "C POSIX C@euro en_US.ISO-8859-1 de_DE.ISO-8859-15@euro ja_JP.eucJP ru_RU.KOI8-R zh_CN.GB18030 C.ASCII en_US.UTF-16 US-ASCII ISO8859-1",
		false: "en_IN hi_IN en es_419 de_DE@euro sr_RS@latin C.UTF-8 C.utf8 POSIX.UTF-8 de_DE.UTF-8@euro en_US.utf_8 UTF-8 ca_ES",
	} {
		for locale := range strings.FieldsSeq(locales) {
			for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
				client := Client{Env: []string{name + "=" + locale}}
				if got := client.display(views.Settings{}, command.Display{}).ASCII; got != ascii {
					t.Errorf("%s=%s: ASCII is %v", name, locale, got)
				}
			}
		}
	}
}
