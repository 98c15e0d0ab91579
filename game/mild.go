package game

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"codebreaker/internal/typed"
)

const digits = "0123456789"

type mild struct{}

func (mild) title() string         { return "Master Mild" }
func (mild) defaultSymbols() int   { return len(digits) }
func (mild) alphabet(Rules) string { return digits }

func (mild) validate(r Rules) error {
	if r.Symbols != len(digits) || r.NoRepeats {
		return errors.New("a Master Mild code always uses the digits 0 to 9, with repeats")
	}
	return cmp.Or(
		checkRange("digits", r.Length, 1, MaxLength),
		checkRange("tries", r.Limit, 1, MaxLimit),
	)
}

func (mild) score(secret, guess Code) Feedback {
	var feedback Feedback
	for place := range len(secret) {
		feedback.SVD += int(secret[place]) - int(guess[place])
		if secret[place] != guess[place] {
			feedback.HD++
		}
	}
	return feedback
}

func (mild) parseGuess(r Rules, text string) (Code, error) {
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

func (mild) parseSecret(r Rules, text string) (Code, bool, error) {
	if err := onlyDigits(text); err != nil {
		return "", false, fmt.Errorf("%w; a secret is made of the digits 0 to 9%s", err, typed.LayoutAdvice(text))
	}
	if text == "" {
		return "", false, errors.New("it is empty; a secret is made of the digits 0 to 9")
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
