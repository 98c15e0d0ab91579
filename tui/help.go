package tui

import (
	"slices"

	"codebreaker/game"
	"codebreaker/tui/internal/layout"
)

// newHelp explains every game, starting with the one being played.
func newHelp(v *visit, back screen, first game.Variant) *pager {
	return &pager{visit: v, back: back, title: "How to play", text: func(width int) []string {
		lines := append(gameHelp(v, first, width), keyHelp(v, width)...)
		for _, variant := range game.Variants() {
			if variant != first {
				lines = append(lines, gameHelp(v, variant, width)...)
			}
		}
		return append(lines, rankingHelp(v, width)...)
	}}
}

func gameHelp(v *visit, variant game.Variant, width int) []string {
	g, e := newGrid(v.look, game.Default(variant)).Fit(width), variants[variant].example
	return slices.Concat(
		[]string{v.look.Accent.On(variant.Title())},
		layout.Wrap(variant.Traits().Description, width),
		[]string{
			"",
			v.look.Dim.On("code ") + g.Code(e.secret),
			v.look.Dim.On("you  ") + g.Code(e.guess) + "  " + g.Feedback(g.Rules.Score(e.secret, e.guess)),
			"",
		},
		layout.Wrap(e.explanation, width),
		[]string{""},
	)
}

func keyHelp(v *visit, width int) []string {
	const keyWidth = 11
	heading := "Keys"
	if v.look.Browser {
		heading = "Buttons"
	}
	lines := []string{v.look.Accent.On(heading)}
	// A browser may have no keyboard. If it has one, each button shows its key.
	for _, control := range []struct{ key, button, does string }{
		{"digits a-f", "", "place a peg; Backspace erases"},
		{"←→ ↑↓", "←→ ↑↓", "move along the row; change the peg there"},
		{"Enter", "Guess", "play the row"},
		{"r", "Repeat", "copy your last guess into the row"},
		{"k", "Hold", "hold a peg for the next rows, or let it go. An empty place takes the peg above it"},
		{"x", "Notes", "notes: pick a peg to cross it out (×), again for certain (✓). " +
			"↑↓ choose everywhere or one place" + v.look.KeyTip("; Enter ends")},
		{"h", "Hint", "a hint, in games that are not ranked"},
		{"l", "List codes", "list the codes left, once 12 or fewer, in those games"},
		{"PgUp PgDn", "", "scroll a long game"},
		{"q Enter", "Give up", "give the game up" + v.look.KeyTip(". Outside a game, q quits")},
		{"n", "New game", "a new game, once this one is over"},
		{"Esc", "Back", "go back, which keeps the game"},
		{"Ctrl+C", "", "disconnect, which keeps it too"},
		{"Ctrl+L", "", "redraw the screen"},
	} {
		name := control.key
		if v.look.Browser {
			name = control.button
		}
		if name != "" {
			does := layout.Wrap(control.does, width-keyWidth-1)
			lines = append(lines, layout.Beside([]string{v.look.Strong.On(name)}, keyWidth, " ", does)...)
		}
	}
	return append(lines, "")
}

func rankingHelp(v *visit, width int) []string {
	return append([]string{v.look.Accent.On("Ranking")}, paragraphs(width,
		"A game with a random code is ranked, unless it is practice. "+
			"Your skill is your average number of guesses over your last 50 games, "+
			"with the luck taken out. The plain average covers your last 20. "+
			"A game lost or given up counts as the limit plus one, and speed never counts.",
		"Guests, and players with under 10 games, are provisional and come after the others. "+
			"Anyone can run a solver beside the game, so the leaderboards rest on honor.",
		"To see every command that can follow ssh, run: "+v.invite("help"))...)
}
