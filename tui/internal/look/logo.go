package look

import "strings"

type logos struct {
	large []string
	small string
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

// buildLogos spells the name with CODE in the colors of four pegs.
func (k kind) buildLogos(l *Look) logos {
	var large [3][]string
	var small strings.Builder
	for i, letter := range "CODEBREAKER" {
		var ink Ink
		tile := l.Strong
		if l.colored && i < len(k.theme.logo) {
			ink, tile = k.text(k.theme.logo[i], nil), k.fill(k.theme.colors[i])
		}
		for line, blocks := range letters[letter] {
			large[line] = append(large[line], ink.On(blocks))
		}
		small.WriteString(tile.On(" " + string(letter) + " "))
	}
	made := logos{small: small.String()}
	for _, line := range large {
		made.large = append(made.large, strings.Join(line, " "))
	}
	return made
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
