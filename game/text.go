package game

import (
	"fmt"
	"strings"

	"codebreaker/internal/tools/typed"
)

func normalize(text string) string { return strings.TrimSpace(typed.Fold(text)) }

// quote is short because an error has to fit on a line beside its advice.
func quote(text string) string { return typed.QuoteUpTo(text, 12) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
