package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"codebreaker/internal/tools/typed"
)

// option is an option of one or more commands. A line is scanned before its command is known, so
// options of the same name must agree on aliases, on having a value, and on greedy and spaced.
// [Request.field] says where its value goes.
type option struct {
	name    string // without dashes
	aliases []string
	value   string    // what help calls its value; "" for a switch
	greedy  bool      // its value is every word up to the next option
	spaced  bool      // its value may go on in further words, as in "7 days", with arguments after it
	only    *gameKind // nil if every variant has it
	help    string

	least, most int      // a number's range; least is 1 unless it is set
	choices     []string // the words that it takes, unless it takes any text
}

var commonOptions = []option{
	{name: "json", help: "JSON Lines, for bots and scripts"},
	{name: "plain", help: "line mode even on a terminal, as for a screen reader"},
	{name: "ascii", help: "draw with ASCII alone"},
	{name: "no-color", aliases: []string{"no-colour"}, help: "no color"},
	{
		name: "theme", value: "THEME", choices: []string{"default", "colorblind", "light"},
		help: "default, colorblind or light",
	},
	{name: "save", help: "keep the display, rule and zone options given"},
	{name: "as", value: "CODE", help: "sign in with a sign-in code; - asks for it unseen"},
	{name: "help", help: "explain the command"},
}

// takesNext reports whether the next word is still part of the option's value.
func (o option) takesNext(parts []string, next word) bool {
	if len(parts) == 0 || o.greedy {
		return true
	}
	if _, err := commandName(next.text); !o.spaced || err == nil {
		return false
	}
	valid := func(text string) bool { return o.set(&Request{}, unquote(text)) == nil }
	soFar := strings.Join(parts, " ")
	return strings.IndexFunc(next.text, unicode.IsDigit) == 0 || !valid(soFar) || valid(soFar+" "+next.text)
}

// findOption looks for an option by its name or an alias.
func findOption(options []option, name string) (option, bool) {
	for _, o := range options {
		if name == o.name || slices.Contains(o.aliases, name) {
			return o, true
		}
	}
	return option{}, false
}

func isCommon(name string) bool {
	_, ok := findOption(commonOptions, name)
	return ok
}

// set reads a value into the option's field, as the field's type asks. Its error is printed after the
// option's name, as in "--pegs must be from 1 to 12".
func (o option) set(r *Request, value string) (err error) {
	switch field := r.field(o.name).(type) {
	case *bool:
		*field = true
	case *int:
		*field, err = parseNumber(value, max(o.least, 1), o.most)
	case *string:
		*field, err = parseText(value, o.choices)
	case *time.Duration:
		*field, err = typed.ParseDuration(value)
	case *typed.When:
		*field, err = typed.ParseWhen(value)
	case **time.Location:
		*field, err = typed.ParseZone(value)
	case func(string) error:
		err = field(value)
	}
	return err
}

func parseNumber(value string, least, most int) (int, error) {
	n, err := strconv.Atoi(fold(value))
	switch {
	case err != nil:
		return 0, fmt.Errorf("must be a whole number from %d to %d%s", least, most, typed.LayoutAdvice(value))
	case n < least || n > most:
		return 0, fmt.Errorf("must be from %d to %d, not %d", least, most, n)
	}
	return n, nil
}

func parseText(value string, choices []string) (string, error) {
	if choices == nil {
		return value, nil
	}
	if slices.Contains(choices, fold(value)) {
		return fold(value), nil
	}
	quoted := quoteIfHarmless(value)
	if quoted != "" {
		quoted = ", not" + quoted
	}
	return "", fmt.Errorf("must be one of %s%s%s",
		strings.Join(choices, ", "), quoted, didYouMean("", fold(value), choices))
}
