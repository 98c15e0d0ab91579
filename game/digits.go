package game

import (
	"errors"
	"fmt"
	"strings"

	"codebreaker/internal/tools/typed"
)

const digits = "0123456789"

// digitSymbols makes codes that are numbers, leading zeros included.
type digitSymbols struct{}

func (digitSymbols) traits() Traits        { return Traits{Place: "digit", Symbol: "digit"} }
func (digitSymbols) defaultCount() int     { return len(digits) }
func (digitSymbols) alphabet(Rules) string { return digits }

func (digitSymbols) validate(r Rules) error {
	if r.Symbols != len(digits) || r.NoRepeats {
		return fmt.Errorf("a %s code always uses the digits 0 to 9, with repeats", r.Variant.Title())
	}
	return checkRange("digits", r.Length, 1, MaxLength)
}

func (digitSymbols) parseGuess(r Rules, text string) (Code, error) {
	err := onlyDigits(text)
	if err == nil && len(text) != r.Length {
		err = fmt.Errorf("that is %s, not %d", count(len(text), "digit"), r.Length)
	}
	if err != nil {
		return "", fmt.Errorf("%w; enter exactly %s, like %s%s",
			err, count(r.Length, "digit"), (digits + digits)[:r.Length], typed.LayoutAdvice(text))
	}
	return Code(text), nil
}

func (digitSymbols) parseSecret(r Rules, text string) (Code, bool, error) {
	if err := onlyDigits(text); err != nil {
		return "", false, fmt.Errorf("%w; a code is made of the digits 0 to 9%s", err, typed.LayoutAdvice(text))
	}
	if text == "" {
		return "", false, errors.New("it is empty; a code is made of the digits 0 to 9")
	}
	padded := strings.Repeat("0", r.Length) + text
	return Code(padded[len(padded)-r.Length:]), len(text) != r.Length, nil
}

func onlyDigits(text string) error {
	for _, c := range text {
		if c < '0' || c > '9' {
			return fmt.Errorf("%s is not a digit", quote(string(c)))
		}
	}
	return nil
}
