// Package look holds the colors and glyphs of the screens. A Look is styled
// once and shared by every connection with the same kind of terminal, so that
// drawing a screen is only joining strings.
package look

import (
	"image/color"
	"math"
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/painter"
)

// Ink is a text style: the escape sequence that turns it on.
type Ink string

// On returns text in this style.
func (ink Ink) On(text string) string {
	if ink == "" || text == "" {
		return text
	}
	return string(ink) + text + ansi.ResetStyle
}

// Look is one theme on one kind of terminal. What it draws never changes.
// Ordinary text has no ink: only the terminal knows what shows on its
// background.
type Look struct {
	Strong, Dim, Accent, Good, Bad, Warn Ink

	// Badges have a background of their own.
	Badge, GoodBadge, BadBadge, WarnBadge Ink

	// ASCII is set if the terminal can show only ASCII; see [Look.Fit].
	ASCII bool
	// Browser is set if the lines go to a web page, where they can be tapped.
	Browser bool

	kind     kind
	colored  bool
	palettes [Gradient + 1][]paint
	medals   [3]Ink
	tray     tray
	logos    logos
}

type kind struct {
	theme   *theme
	profile colorprofile.Profile
	ascii   bool
	browser bool
}

var looks sync.Map // kind to *Look

// For returns the look of a theme. An unknown name means the default theme.
func For(theme string, profile colorprofile.Profile, ascii bool) *Look {
	return kind{theme: themeNamed(theme), profile: max(profile, colorprofile.ASCII), ascii: ascii}.look()
}

// InBrowser returns the same look for a web page.
func (l *Look) InBrowser() *Look {
	k := l.kind
	k.browser = true
	return k.look()
}

// Tappable makes a tap on text press the key with this code.
func (l *Look) Tappable(code rune, text string) string {
	if !l.Browser {
		return text
	}
	return painter.Tappable(code, text)
}

// KeyTip is text that only says which key to press. A browser shows labelled buttons instead.
func (l *Look) KeyTip(text string) string {
	if l.Browser {
		return ""
	}
	return text
}

func (k kind) look() *Look {
	found, ok := looks.Load(k)
	if !ok {
		found, _ = looks.LoadOrStore(k, k.build())
	}
	return found.(*Look)
}

func (k kind) build() *Look {
	t, bold := k.theme, ansi.Style{}.Bold()
	l := &Look{
		Strong:    Ink(bold.String()),
		Dim:       k.text(t.dim, nil),
		Accent:    k.text(t.accent, bold),
		Good:      k.text(t.good, bold),
		Bad:       k.text(t.bad, bold),
		Warn:      k.text(t.warn, bold),
		Badge:     k.fill(t.badge),
		GoodBadge: k.fill(t.goodBadge),
		BadBadge:  k.fill(t.badBadge),
		WarnBadge: k.fill(t.warnBadge),
		ASCII:     k.ascii,
		Browser:   k.browser,
		kind:      k,
		colored:   k.profile > colorprofile.ASCII,
	}
	l.palettes = k.buildPalettes(l)
	for i, s := range medals {
		l.medals[i] = k.fill(s)
	}
	l.tray = k.buildTray(l)
	l.logos = k.buildLogos(l)
	return l
}

// Medal fills the step of a podium, for a rank from 1 to 3.
func (l *Look) Medal(rank int) Ink { return l.medals[rank-1] }

// pick returns the shade's color at this depth, or nil for none.
func (k kind) pick(s shade) ansi.Color {
	switch {
	case k.profile == colorprofile.TrueColor:
		return lipgloss.Color(s.hex)
	case k.profile == colorprofile.ANSI256:
		return s.indexed
	case k.profile == colorprofile.ANSI && s.basic != none:
		return s.basic
	}
	return nil
}

func (k kind) text(s shade, style ansi.Style) Ink { return inkOf(style, k.pick(s), nil) }

// inkOf adds colors to a style. Any of the three may be nil.
func inkOf(style ansi.Style, foreground, background ansi.Color) Ink {
	if foreground != nil {
		style = style.ForegroundColor(foreground)
	}
	if background != nil {
		style = style.BackgroundColor(background)
	}
	if len(style) == 0 {
		return ""
	}
	return Ink(style.String())
}

// fill sets both colors, which makes it legible on any background.
func (k kind) fill(s shade) Ink {
	background := k.pick(s)
	switch {
	case background == nil:
		return Ink(ansi.Style{}.Bold().Reverse(true).String())
	case k.profile == colorprofile.ANSI:
		// Not bold: many consoles show bold black as gray.
		return inkOf(nil, textOn(background), background)
	}
	return inkOf(ansi.Style{}.Bold(), textOn(background), background)
}

// textOn is the color that is most legible on a background.
func textOn(background ansi.Color) ansi.Color {
	switch background {
	case ansi.Black, ansi.Red, ansi.Blue, ansi.Magenta, ansi.BrightBlack, ansi.BrightBlue:
		return ansi.BrightWhite
	}
	if _, basic := background.(ansi.BasicColor); basic {
		return ansi.Black
	}
	const black, white ansi.IndexedColor = 16, 231 // unlike 0 and 15, these do not follow the terminal's palette
	if contrast(background, white) > contrast(background, black) {
		return white
	}
	return black
}

// contrast is WCAG's ratio, from 1 to 21.
func contrast(a, b color.Color) float64 {
	linear := func(channel uint32) float64 { return math.Pow((float64(channel)/0xffff+0.055)/1.055, 2.4) }
	luminance := func(c color.Color) float64 {
		r, g, b, _ := c.RGBA()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}
