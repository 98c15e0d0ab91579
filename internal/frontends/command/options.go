package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"codebreaker/internal/tools/typed"
)

// option is an option of one or more commands. A line is scanned before its command is known, so
// options of the same name must agree on aliases, on having a value, and on greedy and spaced.
type option struct {
	name    string // without dashes
	aliases []string
	value   string    // what help calls its value; "" for a switch
	greedy  bool      // its value is every word up to the next option
	spaced  bool      // its value may go on in further words, as in "7 days", with arguments after it
	only    *gameKind // nil if every variant has it
	help    string
	set     setter // nil if only its presence counts
}

// setter puts an option's value in a request. Its error is printed after the option's name, as in
// "--pegs must be from 1 to 12".
type setter func(r *Request, value string) error

var commonOptions = []option{
	{
		name: "json",
		help: "JSON Lines, for bots and scripts",
		set:  flag(func(r *Request) *bool { return &r.JSON }),
	},
	{
		name: "plain",
		help: "line mode even on a terminal, as for a screen reader",
		set:  flag(func(r *Request) *bool { return &r.Display.Plain }),
	},
	{
		name: "ascii",
		help: "draw with ASCII alone",
		set:  flag(func(r *Request) *bool { return &r.Display.ASCII }),
	},
	{
		name: "no-color", aliases: []string{"no-colour"},
		help: "no color",
		set:  flag(func(r *Request) *bool { return &r.Display.NoColor }),
	},
	{
		name: "theme", value: "THEME",
		help: "default, colorblind or light",
		set:  oneOf([]string{"default", "colorblind", "light"}, func(r *Request) *string { return &r.Display.Theme }),
	},
	{
		name: "save",
		help: "keep the display, rule and zone options given",
		set:  flag(func(r *Request) *bool { return &r.Save }),
	},
	{
		name: "as", value: "CODE",
		help: "sign in with a sign-in code; - asks for it unseen",
		set:  func(r *Request, value string) error { r.As = typed.Fold(value); return nil },
	},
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

func flag(field func(*Request) *bool) setter {
	return func(r *Request, _ string) error {
		*field(r) = true
		return nil
	}
}

func number(low, high int, field func(*Request) *int) setter {
	return func(r *Request, value string) error {
		n, err := strconv.Atoi(fold(value))
		switch {
		case err != nil:
			return fmt.Errorf("must be a whole number from %d to %d%s", low, high, typed.LayoutAdvice(value))
		case n < low || n > high:
			return fmt.Errorf("must be from %d to %d, not %d", low, high, n)
		}
		*field(r) = n
		return nil
	}
}

func oneOf(choices []string, field func(*Request) *string) setter {
	return func(r *Request, value string) error {
		*field(r) = fold(value)
		if slices.Contains(choices, *field(r)) {
			return nil
		}
		quoted := quoteIfHarmless(value)
		if quoted != "" {
			quoted = ", not" + quoted
		}
		return fmt.Errorf("must be one of %s%s%s", strings.Join(choices, ", "), quoted, didYouMean("", fold(value), choices))
	}
}
