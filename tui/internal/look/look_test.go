package look

import (
	"image/color"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
)

func TestTextIsLegibleOnItsBackgrounds(t *testing.T) {
	dark := color.Gray{Y: 0x1e}
	for _, test := range []struct {
		theme       string
		backgrounds []color.Color
		least       float64
	}{
		{"default", []color.Color{dark, color.White}, 3},
		{"colorblind", []color.Color{dark, color.White}, 3},
		{"light", []color.Color{color.White}, 4.5},
	} {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
			k := kind{theme: themeNamed(test.theme), profile: profile}
			th := k.theme
			for _, s := range []shade{th.dim, th.accent, th.good, th.bad, th.warn} {
				for _, background := range test.backgrounds {
					if got := contrast(k.pick(s), background); got < test.least {
						t.Errorf("%s, %v: %v on %v has contrast %.1f", test.theme, profile, s, background, got)
					}
				}
			}
			for _, s := range append(append(th.colors[:], th.digits[:]...), th.badge, th.goodBadge, th.badBadge, th.warnBadge) {
				if got := contrast(textOn(k.pick(s)), k.pick(s)); got < 4.5 {
					t.Errorf("%s, %v: the symbol on %v has contrast %.1f", test.theme, profile, s, got)
				}
			}
		}
	}
}

func TestEveryPegHasItsOwnColorAndShowsItsSymbol(t *testing.T) {
	rules := game.Rules{Variant: game.Mastermind, Symbols: game.MaxColors}
	for _, theme := range []string{"default", "colorblind", "light"} {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256, colorprofile.ANSI} {
			seen := map[string]rune{}
			for _, symbol := range rules.Alphabet() {
				peg := For(theme, profile, false).Pegs(Row{Alphabet: rules.Alphabet(), Code: game.Code(symbol), Cursor: -1}, Wide)
				style, _, found := strings.Cut(peg, " "+string(symbol)+" ")
				if other, taken := seen[style]; taken || !found {
					t.Errorf("%s, %v: peg %c is %q, like peg %c", theme, profile, symbol, peg, other)
				}
				seen[style] = symbol
			}
		}
	}
}

func TestASCIIKeepsEveryCellInPlace(t *testing.T) {
	l := For("", colorprofile.ANSI256, true)
	got := ansi.Strip(l.Fit(l.Accent.On("▸ ") + "José Zoe\u0308 山田 ●○·│ 4 pegs · ranked"))
	if want := "> Jose Zoe ???? Xo.| 4 pegs - ranked"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
