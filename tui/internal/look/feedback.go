package look

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
	"codebreaker/internal/tools/recent"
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
	pin := func(color ansi.IndexedColor) Ink { return inkOf(ansi.Style{}.Bold(), color, background) }
	return tray{black: pin(16), white: pin(231), hole: pin(239), color: background}
}

// Pins draws black and white pins, each after a gap, and one more gap at the end.
func (l *Look) Pins(feedback game.Feedback, pegs int, gap string) string {
	return l.tray.black.On(strings.Repeat(gap+"●", feedback.Black)) +
		l.tray.white.On(strings.Repeat(gap+"○", feedback.White)) +
		l.tray.hole.On(strings.Repeat(gap+"·", pegs-feedback.Black-feedback.White)+gap)
}

// PinsWidth is the width of [Look.BigPins].
func (s Size) PinsWidth(pegs int) int {
	switch s {
	case Large:
		return pinPitch*pegs + 3
	case Medium:
		return pegs + (pegs+1)*len(mediumGap(pegs))
	}
	return 2*pegs + 1
}

// mediumGap closes up the pins of a long row, to leave space for its pegs.
func mediumGap(pegs int) string {
	const long = 7
	if pegs >= long {
		return " "
	}
	return "  "
}

// PinHoles marks where [Look.BigPins] will put its pins.
func (l *Look) PinHoles(pegs int, size Size) string {
	hole := mediumGap(pegs) + "·"
	if size == Large {
		hole = "    · "
	}
	return l.Dim.On(strings.Repeat(hole, pegs))
}

// BigPins draws a tray of pins as high as the Medium or Large pegs beside it. The lines are shared.
func (l *Look) BigPins(f game.Feedback, pegs int, size Size) []string {
	return bigPins.Get(bigPinsKey{l, f, pegs, size}, func() []string { return l.drawBigPins(f, pegs, size) })
}

type bigPinsKey struct {
	look     *Look
	feedback game.Feedback
	pegs     int
	size     Size
}

var bigPins = recent.New[bigPinsKey, []string](1024)

func (l *Look) drawBigPins(f game.Feedback, pegs int, size Size) []string {
	width := size.PinsWidth(pegs)
	blank := strings.Repeat(" ", width)
	switch {
	case size == Large && l.ASCII:
		pins := " " + strings.Repeat(" [XXX]", f.Black) + strings.Repeat(" ( o )", f.White) +
			strings.Repeat("   .  ", pegs-f.Black-f.White) + "  "
		return []string{blank, blank, l.Strong.On(pins), blank}
	case size == Large:
		return l.largePins(f, pegs)
	case l.tray.color == nil || l.ASCII:
		return []string{blank, l.Pins(f, pegs, mediumGap(pegs)), blank}
	}
	edge := inkOf(nil, l.tray.color, nil)
	return []string{
		edge.On(strings.Repeat("▄", width)), l.Pins(f, pegs, mediumGap(pegs)), edge.On(strings.Repeat("▀", width)),
	}
}

// largePins makes a white pin a ring where there is no tray to show its color.
func (l *Look) largePins(f game.Feedback, pegs int) []string {
	width := Large.PinsWidth(pegs)
	drawing := newPicture(width, Large.Lines())
	black, white, hole := pixel{set: true}, pixel{set: true}, pixel{set: true}
	whitePin := openPin
	if l.tray.color != nil {
		whitePin = pin
		black.color, white.color, hole.color = ansi.IndexedColor(16), ansi.IndexedColor(231), ansi.IndexedColor(239)
		end, side := "."+strings.Repeat("#", width-2)+". ", strings.Repeat("#", width)+" "
		drawing.stamp(0, 1, end+strings.Repeat(side, fontHeight)+end, pixel{true, l.tray.color})
	}
	for i := range pegs {
		switch left := 2 + pinPitch*i; {
		case i < f.Black:
			drawing.stamp(left, 2, pin, black)
		case i < f.Black+f.White:
			drawing.stamp(left, 2, whitePin, white)
		default:
			drawing.stamp(left, 2, dot, hole)
		}
	}
	return drawing.lines()
}
