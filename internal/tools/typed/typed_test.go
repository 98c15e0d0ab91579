package typed

import (
	"strings"
	"testing"
	"unicode"
)

func TestFold(t *testing.T) {
	for _, digits := range []string{"0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩", "०१२३४५६७८९", "๐๑๒๓๔๕๖๗๘๙", "０１２３４５６７８９",
		"𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟟𝟠𝟡"} {
		if got := Fold(digits); got != "0123456789" {
			t.Errorf("%s folds to %s", digits, got)
		}
	}
	for text, want := range map[string]string{"Ａｂ＝−١،２、\u3000": "Ab=-1,2, ", "‐‑–—－": "-----", "Мария²Ⅳ四": "Мария²Ⅳ四"} {
		if got := Fold(text); got != want {
			t.Errorf("%q folds to %q, want %q", text, got, want)
		}
	}
}

func TestEveryScriptCountsFromZeroToNine(t *testing.T) {
	var all []rune
	for r := range unicode.MaxRune {
		if unicode.IsDigit(r) {
			all = append(all, r)
		}
	}
	if got := Fold(string(all)); len(all) < 600 || got != strings.Repeat("0123456789", len(all)/10) {
		t.Errorf("the digits fold to %s", got)
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"Мария 李 é":             `"Мария 李 é"`,
		"علی\u200cرضا":          "\"علی\u200cرضا\"",
		"\u200d":                `"\u200d"`,
		"a\x1b[2J\u009b\n":      `"a\x1b[2J\u009b\n"`,
		"a\u202eb\u2066\xff\"":  `"a\u202eb\u2066\xff\""`,
		strings.Repeat("я", 41): `"` + strings.Repeat("я", 40) + `..."`,
		"":                      `""`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPastedAndLooseText(t *testing.T) {
	if got := PlainSpaces("open\u00a0se\u200bsame\t"); got != "open sesame\t" {
		t.Errorf("with plain spaces it is %q", got)
	}
	if got := Loosely("Zoë O'Neill-Ｋ"); got != "zoeoneillk" {
		t.Errorf("loosely it is %q", got)
	}
}
