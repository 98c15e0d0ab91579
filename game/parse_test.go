package game_test

import (
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"codebreaker/game"
)

var goodGuesses = []struct {
	rules game.Rules
	want  game.Code
	typed []string
}{
	{classic, "1234", []string{"1234", "1 2 3 4", "1,2,3,4", "1, 2, 3, 4", " 1\t2  3 4 \r\n", "１２３４", "１，２、３\u3000４"}},
	{pegs(4, 15), "1acf", []string{"1acf", "1ACF", "1 10 12 15", "1,a,12,F", "１ １０ ｃ Ｆ"}},
	{pegs(2, 15), "12", []string{"12", "1 2"}},
	{pegs(1, 15), "c", []string{"12", "c"}},
	{noRepeats(4, 6), "6543", []string{"6543"}},
	{mild, "0395", []string{"0395", "０３９５", "0395\r\n"}},
	{mild, "1234", []string{"١٢٣٤", "۱۲۳۴", "१२३४", "1๒৩４"}},
	{classic, "1234", []string{"۱۲۳۴", "١،٢،٣،٤"}},
	{pegs(4, 10), "4a89", []string{"4089", "4 0 8 9", "4 10 8 9", "4a89", "۴۰۸۹"}},
	{pegs(1, 10), "a", []string{"0", "10"}},
	{mild, "0000", []string{"0000"}},
	{digits(3), "111", []string{"  111 ", " 111  ", "\t111\u3000"}},
	{digits(12), "999999999999", []string{"999999999999"}},
}

var badGuesses = []struct {
	rules        game.Rules
	typed, cause string
}{
	{classic, "12", "that is 2 pegs, not 4; enter 4 colors from 1 to 6, like 1 2 3 4"},
	{classic, "", "0 pegs"},
	{classic, ",,,", "0 pegs"},
	{classic, "1", "1 peg,"},
	{classic, "12345", "5 pegs"},
	{classic, "1237", `"7" is not a color`},
	{classic, "0123", `"0" is not a color`},
	{classic, "123a", `"a" is not a color`},
	{classic, "1-2-3-4", `"-" is not a color`},
	{classic, "12 34", `"12" is not a color`},
	{classic, "1 2 3 +4", `"+4" is not a color`},
	{classic, "12\x1b4", `"\x1b" is not a color`},
	{classic, "12\xff4", "is not a color"},
	{classic, "1 2 3 " + strings.Repeat("4", 4000), `"444444444444..." is not a color`},
	{pegs(4, 15), "1 2 3 16", `"16" is not a color in this game; enter 4 colors from 1 to f`},
	{pegs(4, 11), "123c", `"c" is not a color`},
	{pegs(1, 6), "12", "2 pegs, not 1"},
	{noRepeats(4, 6), "1231", "color 1 is there twice"},
	{noRepeats(2, 15), "a 10", "color a is there twice"},
	{mild, "395", "that is 3 digits, not 4; enter exactly 4 digits, like 0123"},
	{mild, "+395", `"+" is not a digit`},
	{mild, "-395", `"-" is not a digit`},
	{mild, "e3f", `"e" is not a digit`},
	{mild, "01111111", "8 digits"},
	{mild, "1,2,3,4", `"," is not a digit`},
	{mild, "q", `"q" is not a digit`},
	{mild, "²345", `"²" is not a digit`},
	{mild, "12\u202e34", `"\u202e" is not a digit`},
	{mild, "+ěšč", "like 0123 (check Shift and your keyboard layout)"},
	{classic, `&é"'`, `"&" is not a color in this game; enter 4 colors from 1 to 6, like 1 2 3 4 (check Shift and your keyboard layout)`},
	{classic, "!@#$", "Shift"},
	{classic, "й", `"й" is not a color`},
	{pegs(4, 9), "1230", `"0" is not a color`},
	{pegs(4, 11), "1230", `"0" is not a color`},
	{noRepeats(2, 10), "0a", "color a is there twice"},
	{mild, "", "0 digits"},
	{digits(3), "1 11  ", `" " is not a digit`},
}

func TestGoodGuesses(t *testing.T) {
	for _, c := range goodGuesses {
		for _, typed := range c.typed {
			if got, err := c.rules.ParseGuess(typed); got != c.want || err != nil {
				t.Errorf("%q: got %q, %v; want %q", typed, got, err, c.want)
			}
		}
	}
}

func TestBadGuessesAreExplained(t *testing.T) {
	for _, c := range badGuesses {
		if got, err := c.rules.ParseGuess(c.typed); got != "" || err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.20q: got %q, %v; want %q", c.typed, got, err, c.cause)
		}
	}
}

func TestAMildSecretIsFitted(t *testing.T) {
	for length, want := range map[int]game.Code{1: "4", 2: "34", 3: "234", 4: "1234", 5: "01234", 6: "001234"} {
		for _, typed := range []string{"1234", " １２３４\n"} {
			if got, fitted, err := digits(length).ParseSecret(typed); got != want || fitted != (length != 4) || err != nil {
				t.Errorf("%q at %d digits: got %q, %v, %v; want %q", typed, length, got, fitted, err, want)
			}
		}
	}
	if got, _, err := mild.ParseSecret(strings.Repeat("9", 100) + "0012"); got != "0012" {
		t.Errorf("a number beyond any integer gave %q, %v", got, err)
	}
}

func TestBadSecrets(t *testing.T) {
	for rules, secrets := range map[game.Rules][]string{
		mild:            {"", " ", "12a4", "x1234", "-1", "12 34"},
		classic:         {"", "123", "12345", "1237"},
		noRepeats(4, 6): {"1122"},
	} {
		for _, typed := range secrets {
			if got, _, err := rules.ParseSecret(typed); err == nil {
				t.Errorf("%+v took %q for %q", rules, typed, got)
			}
		}
	}
}

func TestEveryFormOfAMastermindCode(t *testing.T) {
	check(t, func(t *rapid.T) {
		rules := drawRules(t, game.Mastermind)
		code := drawCode(t, rules)
		var numbers []string
		for _, color := range code {
			numbers = append(numbers, strconv.Itoa(strings.IndexRune(rules.Alphabet(), color)+1))
		}
		for _, typed := range []string{
			string(code), strings.ToUpper(string(code)), strings.Join(strings.Split(string(code), ""), " "),
			strings.Join(numbers, " "), strings.Join(numbers, ","),
		} {
			guess, err := rules.ParseGuess(typed)
			if secret, fitted, _ := rules.ParseSecret(typed); guess != code || secret != code || fitted {
				t.Fatalf("%q: got the guess %q, %v and the secret %q", typed, guess, err, secret)
			}
		}
	})
}

func TestTheExampleInAnErrorIsAValidGuess(t *testing.T) {
	check(t, func(t *rapid.T) {
		rules := drawAnyRules(t)
		_, refusal := rules.ParseGuess("?")
		_, example, _ := strings.Cut(refusal.Error(), ", like ")
		if _, err := rules.ParseGuess(example); err != nil {
			t.Fatalf("%q: %v", refusal, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	add := func(r game.Rules, typed string) {
		f.Add(typed, r.Variant == game.Mild, uint8(r.Length), uint8(r.Symbols), r.NoRepeats)
	}
	for _, c := range goodGuesses {
		for _, typed := range c.typed {
			add(c.rules, typed)
		}
	}
	for _, c := range badGuesses {
		add(c.rules, c.typed)
	}
	f.Fuzz(func(t *testing.T, typed string, isMild bool, length, colors uint8, distinct bool) {
		rules := pegs(int(length%16), int(colors%16))
		if rules.NoRepeats = distinct; isMild {
			rules = digits(rules.Length)
		}
		if rules.Validate() != nil {
			t.Skip("no such game")
		}
		guess, guessErr := rules.ParseGuess(typed)
		secret, fitted, secretErr := rules.ParseSecret(typed)
		checkParsed(t, rules, guess, guessErr)
		checkParsed(t, rules, secret, secretErr)
		if !fitted && secret != guess {
			t.Errorf("the guess is %q but the secret %q", guess, secret)
		}
	})
}

func unsafe(r rune) bool { return !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) }

// checkParsed wants a valid code that reads back as itself, or an error that is
// safe on any terminal.
func checkParsed(t *testing.T, rules game.Rules, code game.Code, err error) {
	t.Helper()
	if err != nil {
		if text := err.Error(); code != "" || len(text) > 250 || strings.ContainsFunc(text, unsafe) {
			t.Errorf("got %q with the error %q", code, text)
		}
	} else if again, _ := rules.ParseGuess(string(code)); !allowed(rules, code) || again != code {
		t.Errorf("%q is invalid, or reads back as %q", code, again)
	}
}
