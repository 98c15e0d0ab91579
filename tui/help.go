package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/tui/internal/layout"
)

// newHelp explains both games, starting with the one being played.
func newHelp(v *visit, back tea.Model, first game.Variant) *pager {
	return &pager{visit: v, back: back, title: "How to play", text: func(width int) []string {
		games := [][]string{mastermindHelp(v, width), mildHelp(v, width)}
		if first == game.Mild {
			slices.Reverse(games)
		}
		return slices.Concat(games[0], keyHelp(v, width), games[1], rankingHelp(v, width))
	}}
}

func mastermindHelp(v *visit, width int) []string {
	return example(v, width, game.Mastermind, "1122", "1234",
		"Find the hidden row of colors. Each guess earns a black pin ● for every peg of the right color "+
			"in the right place, and a white pin ○ for every other peg whose color is elsewhere in the code.",
		"The 1 is in its place, and the 2 belongs somewhere else. Pins do not say which peg they are for.")
}

func mildHelp(v *visit, width int) []string {
	return example(v, width, game.Mild, "1234", "1000",
		"Find the hidden digits. Each guess earns two numbers. SVD is the code's digit sum less yours, "+
			"so + means go higher and - means go lower. HD is the number of places that differ.",
		"The code adds up to 9 more than the guess, and 3 places are wrong.")
}

func example(v *visit, width int, variant game.Variant, secret, guess game.Code, before, after string) []string {
	rules := game.Default(variant)
	g := newGrid(v.look, rules).Fit(width)
	return slices.Concat(
		[]string{v.look.Accent.On(variant.Title())},
		layout.Wrap(before, width),
		[]string{
			"",
			v.look.Dim.On("code ") + g.Code(secret),
			v.look.Dim.On("you  ") + g.Code(guess) + "  " + g.Feedback(rules.Score(secret, guess)),
			"",
		},
		layout.Wrap(after, width),
		[]string{""},
	)
}

func keyHelp(v *visit, width int) []string {
	const keyWidth = 11
	lines := []string{v.look.Accent.On("Keys")}
	for _, hint := range []keyHint{
		{"digits a-f", "place a peg; Backspace erases"},
		{"←→ ↑↓", "move along the row; change the peg there"},
		{"Enter", "play the row"},
		{"r", "copy your last guess into the row"},
		{"h", "a hint, in games that are not ranked"},
		{"PgUp PgDn", "scroll a long game"},
		{"q Enter", "give the game up"},
		{"Esc Ctrl+C", "go back; disconnect. Both keep the game"},
		{"Ctrl+L", "redraw the screen"},
	} {
		lines = append(lines, layout.Beside([]string{v.look.Strong.On(hint.key)}, keyWidth, " ", layout.Wrap(hint.does, width-keyWidth-1))...)
	}
	return append(lines, "")
}

func rankingHelp(v *visit, width int) []string {
	return append([]string{v.look.Accent.On("Ranking")}, paragraphs(width,
		"A game with a random code is ranked, unless it is practice. Your score is your average number of "+
			"guesses over your last 20 games. A loss or a quit counts as the limit plus one, and speed never counts.",
		"Guests, and players with under 10 games, are provisional and come after the others. "+
			"Anyone can run a solver beside the game, so the boards rest on honor.",
		"To see every command that can follow ssh, run: "+v.session.SSHLine("help", false))...)
}
