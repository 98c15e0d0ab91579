package command

import (
	"reflect"
	"strings"
	"testing"
	"unicode"
)

func wantSame(t *testing.T, line, plain string) {
	t.Helper()
	want, wantErr := Parse(plain)
	if got, err := Parse(line); err != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%q:\n got %+v, %v\nwant %+v, %v", line, got, err, want, wantErr)
	}
}

func TestDigitsOfOtherScripts(t *testing.T) {
	for _, plain := range []string{
		"mind --pegs 5 --colors 12 --guesses 20 --secret 1 2 3 10 12", "mild --digits=3 --secret 039",
		"race --rounds 3 --time 1m30s", "history --limit 70", "solve mild 8765=-16,4", "join AC3467",
		"review 0a1b2c3d4e5f", "link 12345-abcde", "whoami --as 12345-abcde", "admin ban 10.0.0.0/8",
	} {
		for _, zero := range "٠۰०০๐０𝟎" {
			wantSame(t, strings.Map(func(r rune) rune {
				if unicode.IsDigit(r) {
					return zero + r - '0'
				}
				return r
			}, plain), plain)
		}
	}
}

func TestFreeTextNeverSwallowsAnOption(t *testing.T) {
	const code = "k7qm2-xvd9h-tbrw4-c0000"
	for _, start := range []string{"join ROOM --name Kim Lee ", "race --name=Kim ", "mind --secret 1 2 3 4 ", "admin say back soon "} {
		for dash := range rune(0x11000) {
			if dash != '-' && (unicode.Is(unicode.Pd, dash) || dash == '−') {
				for _, dashes := range []string{string(dash), string(dash) + string(dash), string(dash) + "-", "-" + string(dash)} {
					wantSame(t, start+dashes+"as "+code, start+"--as "+code)
					wantSame(t, start+dashes+"AS="+code+" "+dashes+"json", start+"--as "+code+" --json")
				}
			}
		}
		for _, option := range []string{"-as ", "-AS=", "“--as ", "‘—as’ "} {
			_, err := Parse(start + option + code)
			if err == nil || !strings.Contains(err.Error(), "did you mean --as?") || strings.Contains(err.Error(), code[:5]) {
				t.Errorf("%q: got %v", start+option, err)
			}
		}
	}
}

func TestDashesAndQuotesThatAreText(t *testing.T) {
	for text, want := range map[string]string{
		"Anne-Marie — 3b": "Anne-Marie — 3b", "-=Kim=-": "-=Kim=-", "—Kim—": "—Kim—", `Kim "-as"`: "Kim -as",
		"'Kim Lee'": "Kim Lee", "'Miles O'Brien'": "Miles O'Brien", "'t Hart": "'t Hart", "Ja'": "Ja'", "'": "'",
		"“Kim Lee”": "Kim Lee", "‘Miles O’Brien’": "Miles O’Brien", "„Kim“": "Kim", "Kim “K”": "Kim “K”", "“K” or “L”": "“K” or “L”", "Kim ۱": "Kim ۱",
	} {
		if got, err := Parse("join “ROOM” --name " + text); err != nil || got.RoomName != want || got.Room != "ROOM" {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	const speech = "type “help” — or —new"
	if got, err := Parse("admin say " + speech); err != nil || got.Text != speech {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestErrorsQuoteWordsAsTyped(t *testing.T) {
	for line, want := range map[string]string{
		"помощь":          `unknown command "помощь"`,
		"mind —peg 5":     `unknown option "—peg"; did you mean --pegs?`,
		"mild —t":         "before the host",
		"mind --pegs é":   "keyboard layout",
		"a\u202eb":        "unknown command (",
		"mind ۷۷۷۷":       "unexpected word (",
		"mind --secret й": "one of its symbols is not a color",
	} {
		if _, err := Parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
	if request, err := Parse("nonsense —json"); err == nil || !request.JSON {
		t.Errorf("got %+v, %v", request, err)
	}
}
