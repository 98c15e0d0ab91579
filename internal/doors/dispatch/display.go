package dispatch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
)

// withGiven lays the display options of a command line over saved ones.
func withGiven(saved views.Settings, given command.Display) views.Settings {
	saved.Plain = saved.Plain || given.Plain
	saved.ASCII = saved.ASCII || given.ASCII
	saved.NoColor = saved.NoColor || given.NoColor
	saved.Theme = cmp.Or(given.Theme, saved.Theme)
	return saved
}

// toSave is what --save keeps: the options given, over those saved before.
func toSave(saved views.Settings, request command.Request) views.Settings {
	saved = withGiven(saved, request.Display)
	if request.Zone != nil {
		saved.Zone = request.Zone.String()
	}
	if request.RulesGiven {
		return saved.WithRules(request.Rules)
	}
	return saved
}

// display adds what the client's environment says to the player's options.
func (c Client) display(saved views.Settings, given command.Display) views.Settings {
	settings := withGiven(saved, given)
	settings.ASCII = settings.ASCII || !c.readsUTF8()
	settings.NoColor = settings.NoColor || Variable(c.Env, "NO_COLOR") != "" || c.colors() <= colorprofile.ASCII
	return settings
}

// Variable returns the last value that env, a list of NAME=value, has for a name.
func Variable(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// readsUTF8 is false only if the locale, language[.charset][@modifier], says so.
// Most clients send none, and one without a charset, like en_IN, may be UTF-8.
func (c Client) readsUTF8() bool {
	locale := strings.ToLower(cmp.Or(Variable(c.Env, "LC_ALL"), Variable(c.Env, "LC_CTYPE"), Variable(c.Env, "LANG")))
	locale, _, _ = strings.Cut(locale, "@")
	language, charset, _ := strings.Cut(locale, ".")
	if charset != "" {
		return strings.NewReplacer("-", "", "_", "").Replace(charset) == "utf8"
	}
	// macOS sends a charset alone.
	return language != "c" && language != "posix" && !strings.Contains(language, "ascii") &&
		!strings.Contains(language, "8859")
}

func (c Client) term() string {
	if c.Terminal == nil {
		return ""
	}
	return strings.ToLower(c.Terminal.Term)
}

func (c Client) hasScreen() bool {
	term := c.term()
	return term != "" && term != "dumb" && term != "unknown"
}

// colors is what the client's terminal can show. colorprofile.Env is not used:
// it gives a vt100 color, and takes any TERM with "st" in it for true color.
func (c Client) colors() colorprofile.Profile {
	term := c.term()
	family, _, _ := strings.Cut(strings.TrimPrefix(term, "xterm-"), "-")
	colorTerm := strings.ToLower(Variable(c.Env, "COLORTERM"))
	switch {
	case !c.hasScreen():
		return colorprofile.NoTTY
	case isMonochrome(term):
		return colorprofile.ASCII
	case strings.HasSuffix(term, "-direct"),
		slices.Contains([]string{"alacritty", "contour", "foot", "ghostty", "kitty", "rio", "wezterm"}, family),
		// GNU screen passes COLORTERM on, but cannot show what it promises.
		(colorTerm == "truecolor" || colorTerm == "24bit") && !strings.HasPrefix(term, "screen"):
		return colorprofile.TrueColor
	case strings.Contains(term, "256color"):
		return colorprofile.ANSI256
	}
	return colorprofile.ANSI
}

// isMonochrome knows DEC's terminals, and terminfo's suffixes for "no color".
func isMonochrome(term string) bool {
	model, isDEC := strings.CutPrefix(term, "vt")
	isDEC = isDEC && model != "" && model[0] >= '0' && model[0] <= '9' && !strings.Contains(model, "color")
	return isDEC || strings.HasSuffix(term, "-m") || strings.HasSuffix(term, "-mono")
}
