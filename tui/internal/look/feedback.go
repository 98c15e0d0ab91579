package look

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
)

// tray is the gray strip that feedback pins stand in. On a dark background a
// bare ● would look white, and be taken for a white pin.
type tray struct {
	black, white, hole Ink
	color              ansi.Color
}

func (k kind) buildTray(l *Look) tray {
	if k.profile < colorprofile.ANSI256 {
		return tray{black: l.Strong, white: l.Strong}
	}
	background := k.pick(shade{"#878d9b", 245, none})
	gray := ansi.Style{}.Bold().BackgroundColor(background)
	pin := func(color ansi.IndexedColor) Ink { return Ink(gray.ForegroundColor(color).String()) }
	return tray{black: pin(16), white: pin(231), hole: pin(239), color: background}
}

// Pins draws black and white pins, each after a gap, and one more gap at the end.
func (l *Look) Pins(feedback game.Feedback, pegs int, gap string) string {
	return l.tray.black.On(strings.Repeat(gap+"●", feedback.Black)) +
		l.tray.white.On(strings.Repeat(gap+"○", feedback.White)) +
		l.tray.hole.On(strings.Repeat(gap+"·", pegs-feedback.Black-feedback.White)+gap)
}
