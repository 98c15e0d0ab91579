package game_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

var (
	classic = game.Default(game.Mastermind)
	mild    = game.Default(game.Mild)
)

func pegs(length, colors int) game.Rules {
	return game.Rules{Variant: game.Mastermind, Length: length, Symbols: colors, Limit: 10}
}

func noRepeats(length, colors int) game.Rules {
	rules := pegs(length, colors)
	rules.NoRepeats = true
	return rules
}

func digits(length int) game.Rules {
	return game.Rules{Variant: game.Mild, Length: length, Symbols: 10, Limit: 10}
}

func limited(rules game.Rules, limit int) game.Rules {
	rules.Limit = limit
	return rules
}

// check tries a property on the same cases every time, unless -rapid.seed asks
// for others.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

func drawRules(t *rapid.T, variant game.Variant) game.Rules {
	rules := game.Default(variant)
	rules.Length = rapid.IntRange(1, game.MaxLength).Draw(t, "length")
	rules.Limit = rapid.IntRange(1, game.MaxLimit).Draw(t, "limit")
	if variant.Traits().Colors {
		rules.Symbols = rapid.IntRange(game.MinColors, game.MaxColors).Draw(t, "colors")
		rules.NoRepeats = rules.Symbols >= rules.Length && rapid.Bool().Draw(t, "no repeats")
	}
	return rules
}

func drawAnyRules(t *rapid.T) game.Rules {
	return drawRules(t, rapid.SampledFrom(game.Variants()).Draw(t, "variant"))
}

func drawCode(t *rapid.T, rules game.Rules) game.Code {
	symbols := []byte(rules.Alphabet())
	if rules.NoRepeats {
		return game.Code(rapid.Permutation(symbols).Draw(t, "code")[:rules.Length])
	}
	return game.Code(rapid.SliceOfN(rapid.SampledFrom(symbols), rules.Length, rules.Length).Draw(t, "code"))
}

func allowed(rules game.Rules, code game.Code) bool {
	for _, symbol := range code {
		if !strings.ContainsRune(rules.Alphabet(), symbol) || rules.NoRepeats && strings.Count(string(code), string(symbol)) > 1 {
			return false
		}
	}
	return len(code) == rules.Length
}

func TestDefaults(t *testing.T) {
	if classic != pegs(4, 6) || classic.Alphabet() != "123456" || game.Mastermind.Title() != "Mastermind" {
		t.Errorf("%s is %+v", game.Mastermind.Title(), classic)
	}
	if mild != digits(4) || mild.Alphabet() != "0123456789" || game.Mild.Title() != "Master Mild" {
		t.Errorf("%s is %+v", game.Mild.Title(), mild)
	}
}

func TestValidate(t *testing.T) {
	for _, rules := range []game.Rules{
		pegs(1, 2), pegs(12, 15), noRepeats(12, 12), digits(1), digits(12), limited(classic, 1), limited(mild, 99),
	} {
		if err := rules.Validate(); err != nil {
			t.Errorf("%+v: %v", rules, err)
		}
	}
	for rules, cause := range map[game.Rules]string{
		pegs(0, 6):            "pegs must be from 1 to 12, not 0",
		pegs(13, 6):           "pegs must be from 1 to 12, not 13",
		pegs(4, 1):            "colors must be from 2 to 15, not 1",
		pegs(4, 16):           "colors must be from 2 to 15, not 16",
		limited(classic, 0):   "guesses must be from 1 to 99, not 0",
		limited(classic, 100): "guesses must be from 1 to 99, not 100",
		noRepeats(5, 4):       "5 pegs need at least 5 colors",
		digits(-1):            "digits must be from 1 to 12, not -1",
		digits(13):            "digits must be from 1 to 12, not 13",
		limited(mild, 100):    "tries must be from 1 to 99, not 100",
		{Variant: "chess"}:    `no game called "chess"`,
		{Variant: game.Mild, Length: 4, Symbols: 6, Limit: 10}:                   "digits 0 to 9",
		{Variant: game.Mild, Length: 4, Symbols: 10, Limit: 10, NoRepeats: true}: "with repeats",
	} {
		if err := rules.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want %q", rules, err, cause)
		}
	}
}

func TestRandomIsUniform(t *testing.T) {
	const each = 100
	for _, rules := range []game.Rules{classic, noRepeats(4, 6), noRepeats(4, 4), pegs(2, 15), digits(3)} {
		codes, source := gametest.AllCodes(rules), rand.NewPCG(1, 2)
		drawn := map[game.Code]float64{}
		for range each * len(codes) {
			drawn[rules.Random(source)]++
		}
		var chiSquare float64
		for _, code := range codes {
			chiSquare += (drawn[code] - each) * (drawn[code] - each) / each
		}
		// Fair draws put it within a few standard deviations of its mean.
		mean := float64(len(codes) - 1)
		if len(drawn) != len(codes) || math.Abs(chiSquare-mean) > 4*math.Sqrt(2*mean) {
			t.Errorf("%+v: drew %d of %d codes, chi-square %.0f", rules, len(drawn), len(codes), chiSquare)
		}
	}
}

func TestRandomCodesAreAllowed(t *testing.T) {
	check(t, func(t *rapid.T) {
		rules := drawAnyRules(t)
		if code := rules.Random(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)); !allowed(rules, code) {
			t.Fatalf("drew %q", code)
		}
	})
}
