package game_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"codebreaker/game"
)

func play(t *testing.T, rules game.Rules, secret game.Code, guesses ...string) game.Game {
	t.Helper()
	g, err := game.New(rules, secret)
	for _, guess := range guesses {
		if err == nil {
			g, err = g.Play(guess)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTheLastGuessDecides(t *testing.T) {
	nineWrong := slices.Repeat([]string{"1111"}, 9)
	for _, rules := range []game.Rules{classic, mild} {
		for last, want := range map[string]game.Outcome{"1234": game.Won, "1243": game.Lost} {
			g := play(t, rules, "1234", append(nineWrong, last)...)
			if g.Outcome() != want || len(g.Rows()) != 10 {
				t.Errorf("%s, ending in %s: %s after %d guesses", rules.Variant, last, g.Outcome(), len(g.Rows()))
			}
			if after, err := g.Play("1234"); err == nil || after.Outcome() != want || len(after.Rows()) != 10 {
				t.Errorf("%s: an eleventh guess was taken", rules.Variant)
			}
		}
	}
}

func TestAMoveLeavesOtherPositionsAlone(t *testing.T) {
	start := play(t, classic, "1234", "1111", "2222", "3333")
	left, _ := start.Play("4444")
	right, _ := start.Play("1234")
	start.Rows()[0].Guess = "6666"
	if len(start.Rows()) != 3 || start.Rows()[0].Guess != "1111" || start.Outcome() != game.Playing {
		t.Errorf("the start became %v", start.Rows())
	}
	if left.Rows()[3].Guess != "4444" || right.Rows()[3].Guess != "1234" {
		t.Errorf("the branches are %v and %v", left.Rows(), right.Rows())
	}
}

func TestNewRefusesWhatCannotBePlayed(t *testing.T) {
	for rules, secret := range map[game.Rules]game.Code{
		pegs(4, 99): "1234", classic: "1237", mild: "123", noRepeats(4, 6): "1122",
	} {
		if _, err := game.New(rules, secret); err == nil {
			t.Errorf("%+v began with %q", rules, secret)
		}
	}
}

func TestAnyGame(t *testing.T) {
	check(t, func(t *rapid.T) {
		rules := drawAnyRules(t)
		secret := drawCode(t, rules)
		g, err := game.New(rules, secret)
		if err != nil {
			t.Fatal(err)
		}
		var rows []game.Row
		for want := game.Playing; want == game.Playing; {
			if g, err = g.Play("not a code"); err == nil {
				t.Fatal("an invalid guess was taken")
			}
			guess := drawCode(t, rules)
			rows = append(rows, game.Row{Guess: guess, Feedback: rules.Score(secret, guess)})
			if guess == secret {
				want = game.Won
			} else if len(rows) == rules.Limit {
				want = game.Lost
			}
			if g, err = g.Play(string(guess)); err != nil || g.Outcome() != want || !slices.Equal(g.Rows(), rows) {
				t.Fatalf("got %s with %v, %v; want %s with %v", g.Outcome(), g.Rows(), err, want, rows)
			}
		}
	})
}
