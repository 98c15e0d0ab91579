package game

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"codebreaker/internal/tools/typed"
)

const colors = "123456789abcdef"

// colorSymbols makes codes of colored pegs.
type colorSymbols struct{}

func (colorSymbols) traits() Traits          { return Traits{Place: "peg", Symbol: "color", Colors: true} }
func (colorSymbols) defaultCount() int       { return 6 }
func (colorSymbols) alphabet(r Rules) string { return colors[:r.Symbols] }

func (colorSymbols) validate(r Rules) error {
	err := cmp.Or(
		checkRange("pegs", r.Length, 1, MaxLength),
		checkRange("colors", r.Symbols, MinColors, MaxColors),
	)
	if err == nil && r.NoRepeats && r.Symbols < r.Length {
		return fmt.Errorf("without repeats, %d pegs need at least %d colors, not %d", r.Length, r.Length, r.Symbols)
	}
	return err
}

func (c colorSymbols) parseSecret(r Rules, text string) (Code, bool, error) {
	code, err := c.parseGuess(r, text)
	return code, false, err
}

func (c colorSymbols) parseGuess(r Rules, text string) (Code, error) {
	var code []byte
	for _, peg := range splitPegs(r, text) {
		color, ok := readColor(r, peg)
		if !ok || color > r.Symbols {
			return "", fmt.Errorf("%w%s", c.refuse(r, quote(peg)+" is not a color in this game"),
				typed.LayoutAdvice(text))
		}
		code = append(code, colors[color-1])
	}
	if len(code) != r.Length {
		return "", c.refuse(r, fmt.Sprintf("that is %s, not %d", count(len(code), "peg"), r.Length))
	}
	for place, color := range code {
		if r.NoRepeats && strings.IndexByte(string(code[:place]), color) >= 0 {
			return "", c.refuse(r, fmt.Sprintf("color %c is there twice and this game has no repeats", color))
		}
	}
	return Code(code), nil
}

// splitPegs cuts text at its separators, or into characters if it has none. With only one peg,
// "12" can only mean color twelve.
func splitPegs(r Rules, text string) []string {
	pegs := strings.FieldsFunc(text, func(key rune) bool { return key == ',' || unicode.IsSpace(key) })
	if len(pegs) == 1 && (r.Length > 1 || r.Symbols < 10) {
		return strings.Split(pegs[0], "")
	}
	return pegs
}

// readColor reads 1 to 15, or a to f for 10 to 15. Ten colors are often numbered 0 to 9, so with
// ten colors 0 is the tenth.
func readColor(r Rules, peg string) (color int, ok bool) {
	switch {
	case peg == "0" && r.Symbols == 10:
		color = 10
	case len(peg) == 1:
		color = strings.Index(colors, strings.ToLower(peg)) + 1
	case len(peg) == 2 && peg[0] == '1':
		color, _ = strconv.Atoi(peg) // 0 when it is no number
	}
	return color, color > 0
}

func (c colorSymbols) refuse(r Rules, cause string) error {
	alphabet := c.alphabet(r)
	example := make([]string, r.Length)
	for place := range example {
		example[place] = string(alphabet[place%r.Symbols])
	}
	return fmt.Errorf("%s; enter %s from 1 to %c, like %s",
		cause, count(r.Length, "color"), alphabet[r.Symbols-1], strings.Join(example, " "))
}
