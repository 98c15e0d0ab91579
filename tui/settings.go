package tui

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/state/views"
)

var themes = []string{"default", "colorblind", "light"}

// newSettings changes the display as the player chooses, and keeps it on Enter.
func newSettings(v *visit, back screen) *form {
	before, draft, reset := v.display, v.display, false
	return &form{
		visit: v, back: back, title: "Settings", action: "save",
		fields: func() []field {
			return []field{
				pickField("Theme", "The default suits any background. Light is stronger on white.",
					themes, max(slices.Index(themes, draft.Theme), 0), func(n int) { draft.Theme = themes[n] }),
				switchField("Color", "Every peg shows its symbol, so color only adds.", &draft.NoColor, "on", "off"),
				switchField("Characters", "ASCII is for terminals that garble the dots and lines.",
					&draft.ASCII, "Unicode", "ASCII"),
				switchField("Next time", "Plain lines suit screen readers. To undo that, run settings --reset.",
					&draft.Plain, "full screen", "plain lines"),
				switchField("Reset", "Clears these settings and the home screen's rules.",
					&reset, "no", "clear everything"),
			}
		},
		changed: func() { v.setDisplay(draft) },
		cancel:  func() { v.setDisplay(before) },
		preview: func(width int) []string { return sampleRows(v, width) },
		submit: func() (screen, error) {
			saved := withChanges(v.session.Settings(), before, draft)
			if reset {
				draft, saved = withoutSaved(before, v.session.Settings()), views.Settings{}
			}
			if err := v.session.SaveSettings(saved); err != nil {
				return nil, err
			}
			v.setDisplay(draft)
			v.say("Your settings are saved.")
			return back, nil
		},
	}
}

// withChanges saves only what the player changed. The rest may come from this
// one terminal, and must not follow the player to others.
func withChanges(saved, before, after views.Settings) views.Settings {
	if after.Theme != before.Theme {
		saved.Theme = after.Theme
	}
	if after.NoColor != before.NoColor {
		saved.NoColor = after.NoColor
	}
	if after.ASCII != before.ASCII {
		saved.ASCII = after.ASCII
	}
	saved.Plain = after.Plain
	return saved
}

// withoutSaved keeps the options that this terminal asked for, and drops those that came from saved settings.
func withoutSaved(display, saved views.Settings) views.Settings {
	return views.Settings{NoColor: display.NoColor && !saved.NoColor, ASCII: display.ASCII && !saved.ASCII}
}

func sampleRows(v *visit, width int) []string {
	rules := game.Default(defaultVariant)
	g := newGrid(v.look, rules).Fit(width)
	var lines []string
	for i, guess := range []game.Code{"1234", "5612"} {
		lines = append(lines, g.Played(i, game.Row{Guess: guess, Feedback: rules.Score("5213", guess)}), "")
	}
	return append(lines, v.look.Good.On("good news")+"  "+v.look.Warn.On("a warning")+"  "+v.look.Bad.On("a mistake"))
}
