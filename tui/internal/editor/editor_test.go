package editor_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"codebreaker/game"
	"codebreaker/tui/internal/editor"
)

// play types keys and returns what each Enter gave: a code or an error. The
// keys < > ^ v are the arrows.
func play(rules game.Rules, keys string) (results []string) {
	row := editor.New(rules)
	for _, key := range keys {
		switch key {
		case '\r':
			code, err := row.Submit()
			if err != nil {
				results = append(results, err.Error())
				continue
			}
			results = append(results, string(code))
			row.Set("")
		case '\b':
			_ = row.Backspace()
		case '<', '>':
			_ = row.Move(int(key - '='))
		case '^':
			_ = row.Change(1)
		case 'v':
			_ = row.Change(-1)
		default:
			if row.Takes(key) {
				_ = row.Type(key)
			}
		}
	}
	return results
}

func TestTyping(t *testing.T) {
	const shift = ". Check the keyboard layout: digits may need Shift."
	usual, mild := game.Default(game.Mastermind), game.Default(game.Mild)
	many := game.Rules{Variant: game.Mastermind, Length: 4, Symbols: 15, Limit: 10}
	ten := game.Rules{Variant: game.Mastermind, Length: 4, Symbols: 10, Limit: 10}
	single := game.Rules{Variant: game.Mastermind, Length: 1, Symbols: 15, Limit: 10}
	distinct := game.Rules{Variant: game.Mastermind, Length: 4, Symbols: 6, Limit: 10, NoRepeats: true}
	for _, test := range []struct {
		rules      game.Rules
		keys, want string
	}{
		{usual, "1234\r5612\r", "1234|5612"},
		{usual, "1 2 3 4\r1,2,3,4\r 1, 2, 3, 4 \r", "1234|1234|1234"},
		{usual, "１２３４\r１、２，３　４\r", "1234|1234"},
		{usual, "125\b34\r", "1234"},
		{usual, "12\r34\r", "that is 2 pegs, not 4: fill every place first|1234"},
		{usual, "\r", "that is 0 pegs, not 4: fill every place first"},
		{usual, "12345\r1122\r", "that is 5 pegs, not 4: Backspace takes one back|1122"},
		{usual, "12345\b\r", "1234"},
		{usual, "1237\r1122\r", `"7" is not a color in this game: use 1 to 6|1122`},
		{usual, "1237\r\b4\r", `"7" is not a color in this game: use 1 to 6|1234`},
		{usual, "71234\r", `"7" is not a color in this game: use 1 to 6`},
		{usual, "12x34\r", `"x" is not a color in this game: use 1 to 6`},
		{usual, "12é4\r", `"é" is not a color in this game: use 1 to 6` + shift},
		{usual, "12X4\r", `"X" is not a color in this game: use 1 to 6`},
		{usual, "۱٢३๔\r", "1234"},
		{usual, "y1234\r", "1234"},
		{usual, "1234<<6\r", "1634"},
		{usual, "^>^^>v>vv\r", "1265"},
		{usual, "1234<\b\r5\r", "that is 3 pegs, not 4: fill every place first|1254"},
		{distinct, "1123\r1234\r", "color 1 is there twice, and this game has no repeats|1234"},
		{many, "aBcF\r1112\r", "abcf|1112"},
		{many, "10 11 1 15\r12,1,2,13\r", "ab1f|c12d"},
		{many, "1 2 3 16\r", "that is 5 pegs, not 4: Backspace takes one back"},
		{ten, "4089\r1023\r1 0 2 3\r10 1 0 a\r", "4a89|1a23|1a23|a1aa"},
		{many, "4089\r", `"0" is not a color in this game: use 1 to f`},
		{single, "12\r1\r", "c|1"},
		{mild, "0395\r 0395  \r", "0395|0395"},
		{mild, "395\r", "that is 3 digits, not 4: fill every place first"},
		{mild, "+395\r0395\r", `"+" is not a digit: use 0 to 9` + shift + "|0395"},
		{mild, "0 395\r", "a blank is not a digit: use 0 to 9"},
	} {
		if got := strings.Join(play(test.rules, test.keys), "|"); got != test.want {
			t.Errorf("%q gave %q, want %q", test.keys, got, test.want)
		}
	}
}

// Whatever line mode takes as a guess must mean the same here.
func TestAgreesWithTheParser(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := game.Rules{
			Variant: game.Mastermind, Limit: 10,
			Length:  rapid.IntRange(1, 5).Draw(t, "length"),
			Symbols: rapid.IntRange(game.MinColors, game.MaxColors).Draw(t, "colors"),
		}
		pegs := strings.Fields("0 1 1 1 2 2 3 7 a f 10 11 12 15")
		text := strings.Join(
			rapid.SliceOfN(rapid.SampledFrom(pegs), rules.Length, rules.Length).Draw(t, "pegs"),
			rapid.SampledFrom([]string{"", " ", ",", ", "}).Draw(t, "separator"))
		want, err := rules.ParseGuess(text)
		if got := play(rules, text+"\r")[0]; err == nil && got != string(want) {
			t.Fatalf("%q gave %q, want %q", text, got, want)
		}
	})
}

func TestSubmitsOnlyValidCodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom([]game.Rules{
			game.Default(game.Mild),
			{Variant: game.Mastermind, Length: 2, Symbols: 15, Limit: 10},
			{Variant: game.Mastermind, Length: 3, Symbols: 12, Limit: 10, NoRepeats: true},
		}).Draw(t, "rules")
		keys := rapid.StringOf(rapid.SampledFrom([]rune("11102af ,<>^v\b\r\r"))).Draw(t, "keys")
		for _, result := range play(rules, keys) {
			if _, err := rules.ParseGuess(result); len(result) <= game.MaxLength && err != nil {
				t.Fatalf("submitted %q: %v", result, err)
			}
		}
	})
}
