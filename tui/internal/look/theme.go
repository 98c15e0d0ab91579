package look

import (
	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
)

// shade is one color at each depth. The smaller palettes are chosen, since
// rounding would give two pegs the same color.
type shade struct {
	hex     string
	indexed ansi.IndexedColor
	basic   ansi.BasicColor
}

// none leaves text in the terminal's own color: of the 16, no gray and no
// yellow can be read on both black and white.
const none ansi.BasicColor = 255

type theme struct {
	dim, accent, good, bad, warn          shade
	badge, goodBadge, badBadge, warnBadge shade
	colors                                [game.MaxColors]shade
	digits                                [10]shade // cold to hot, since their sum matters
	logo                                  [4]shade
}

// The text colors of the default and colorblind themes are of middle
// brightness, because the background is not known.
var standard = theme{
	dim:    shade{"#7f8490", 244, none},
	accent: shade{"#9673ff", 99, ansi.Magenta},
	good:   shade{"#1f9d5b", 29, ansi.Green},
	bad:    shade{"#ee4f58", 167, ansi.Red},
	warn:   shade{"#c47d0e", 130, none},

	badge:     shade{"#7049e8", 62, ansi.Magenta},
	goodBadge: shade{"#52d68f", 78, ansi.Green},
	badBadge:  shade{"#c9303c", 160, ansi.Red},
	warnBadge: shade{"#ffd166", 221, ansi.Yellow},

	colors: [...]shade{
		{"#ff6b6b", 203, ansi.Red},
		{"#ffd75e", 221, ansi.Yellow},
		{"#52d68f", 78, ansi.Green},
		{"#5caaff", 75, ansi.Blue},
		{"#c792ff", 141, ansi.Magenta},
		{"#ff9f43", 208, ansi.Cyan},
		{"#5ee6e6", 87, ansi.White},
		{"#ff9ed2", 218, ansi.BrightRed},
		{"#c2e85a", 154, ansi.BrightGreen},
		{"#8f5a32", 94, ansi.BrightBlue},
		{"#cfd3dc", 252, ansi.BrightMagenta},
		{"#3446c4", 26, ansi.BrightCyan},
		{"#0f7a6c", 29, ansi.BrightYellow},
		{"#a8235f", 125, ansi.BrightBlack},
		{"#565c6b", 240, ansi.BrightWhite},
	},
	digits: [...]shade{
		{"#8f9bff", 105, ansi.Blue},
		{"#5caaff", 75, ansi.Blue},
		{"#4ccbf0", 81, ansi.Cyan},
		{"#4fdcc0", 79, ansi.Cyan},
		{"#6fdc82", 77, ansi.Green},
		{"#b5e35d", 149, ansi.Green},
		{"#ffe066", 221, ansi.Yellow},
		{"#ffb84d", 215, ansi.Yellow},
		{"#ff9052", 209, ansi.Red},
		{"#ff6b7a", 204, ansi.Red},
	},
	logo: [...]shade{
		{"#f2545b", 203, ansi.Red},
		{"#e09a12", 172, ansi.Yellow},
		{"#27b36a", 35, ansi.Green},
		{"#3d94f5", 33, ansi.Cyan},
	},
}

// medals are gold, silver and bronze in every theme.
var medals = [...]shade{{"#ffd166", 221, ansi.Yellow}, {"#cfd3dc", 252, ansi.White}, {"#d9925b", 173, ansi.Red}}

// colorblind starts from Okabe and Ito's palette for pegs and viridis for
// digits, and never sets red against green.
var colorblind = func() theme {
	t := standard
	t.good, t.goodBadge = shade{"#2b8fd6", 32, ansi.Cyan}, shade{"#56b4e9", 74, ansi.Cyan}
	t.bad, t.badBadge = shade{"#d55e00", 166, ansi.Red}, shade{"#b34700", 130, ansi.Red}
	copy(t.colors[:], []shade{
		{"#e69f00", 214, ansi.Yellow},
		{"#56b4e9", 117, ansi.Cyan},
		{"#00785a", 23, ansi.Blue},
		{"#f0e442", 227, ansi.White},
		{"#2a4fc9", 26, ansi.Red},
		{"#cc79a7", 175, ansi.Magenta},
		{"#b34700", 130, ansi.Green},
		{"#ffe3d1", 224, ansi.BrightRed},
		{"#9be8cf", 122, ansi.BrightGreen},
		{"#5c3a1e", 52, ansi.BrightBlue},
		{"#a9adb6", 248, ansi.BrightMagenta},
		{"#4b2a85", 54, ansi.BrightCyan},
		{"#8c8a1f", 100, ansi.BrightYellow},
	})
	t.digits = [...]shade{
		{"#5c1a70", 53, ansi.Blue},
		{"#4f3487", 54, ansi.Blue},
		{"#3e4a89", 60, ansi.Blue},
		{"#31688e", 24, ansi.Cyan},
		{"#26828e", 30, ansi.Cyan},
		{"#1f9e89", 36, ansi.Cyan},
		{"#35b779", 72, ansi.White},
		{"#6ece58", 113, ansi.White},
		{"#b5de2b", 148, ansi.Yellow},
		{"#fde725", 220, ansi.Yellow},
	}
	t.logo = [...]shade{t.bad, t.good, t.warn, {"#cc79a7", 175, ansi.Magenta}}
	return t
}()

// light has darker text, for a background that is known to be pale.
var light = func() theme {
	t := standard
	t.dim = shade{"#5b606b", 241, ansi.BrightBlack}
	t.accent = shade{"#5b30d6", 56, ansi.Blue}
	t.good = shade{"#0c7040", 22, ansi.Green}
	t.bad = shade{"#bd1f2c", 124, ansi.Red}
	t.warn = shade{"#8f5600", 94, ansi.Magenta}
	t.logo = [...]shade{t.bad, t.warn, t.good, {"#1565c9", 26, ansi.Blue}}
	return t
}()

func themeNamed(name string) *theme {
	switch name {
	case "colorblind":
		return &colorblind
	case "light":
		return &light
	}
	return &standard
}
