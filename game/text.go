package game

import (
	"fmt"
	"strconv"
	"strings"
)

// normalize trims blanks and turns the full-width forms that East Asian
// keyboards type into ASCII.
func normalize(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '、':
			return ','
		}
		return r
	}, text))
}

// quote makes a player's text safe to show on any terminal: short, ASCII and
// free of control bytes.
func quote(text string) string {
	const longest = 12
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return strconv.QuoteToASCII(text)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
