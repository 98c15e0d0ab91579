package look

import "strings"

// logos is the name in two sizes.
type logos struct {
	large []string
	small string
}

// buildLogos spells the name with CODE in the colors of four pegs.
func (k kind) buildLogos(l *Look) logos {
	made := logos{large: make([]string, 3)}
	for i, letter := range "CODEBREAKER" {
		ink, tile := Ink(""), l.Strong
		if l.colored && i < len(k.theme.logo) {
			ink, tile = k.text(k.theme.logo[i], nil), k.fill(k.theme.colors[i])
		}
		for line, blocks := range letters[letter] {
			made.large[line] += strings.Repeat(" ", min(i, 1)) + ink.On(blocks)
		}
		made.small += tile.On(" " + string(letter) + " ")
	}
	return made
}

var letters = map[rune][3]string{
	'A': {"▄▀▀▄", "█▄▄█", "▀  ▀"},
	'B': {"█▀▀▄", "█▀▀▄", "▀▀▀ "},
	'C': {"▄▀▀▀", "█   ", " ▀▀▀"},
	'D': {"█▀▀▄", "█  █", "▀▀▀ "},
	'E': {"█▀▀▀", "█▀▀ ", "▀▀▀▀"},
	'K': {"█ ▄▀", "█▀▄ ", "▀  ▀"},
	'O': {"▄▀▀▄", "█  █", " ▀▀ "},
	'R': {"█▀▀▄", "█▄▄▀", "▀  ▀"},
}

// Logo returns the largest form of the name that fits. The lines are shared
// and must not be changed.
func (l *Look) Logo(width, height int) []string {
	const largeWidth = 54
	if l.ASCII || width < largeWidth || height < len(l.logos.large) {
		return []string{l.logos.small}
	}
	return l.logos.large
}
