package game_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
)

func permutations(code game.Code) []game.Code {
	if len(code) == 1 {
		return []game.Code{code}
	}
	var all []game.Code
	for place := range len(code) {
		if strings.IndexByte(string(code), code[place]) == place {
			for _, rest := range permutations(code[:place] + code[place+1:]) {
				all = append(all, code[place:place+1]+rest)
			}
		}
	}
	return all
}

func samePlaces(a, b game.Code) (same int) {
	for place := range len(a) {
		if a[place] == b[place] {
			same++
		}
	}
	return same
}

// byDefinition scores as the rules are written: black and white together are
// the most blacks that any permutation of the guess would get.
func byDefinition(secret, guess game.Code, permuted []game.Code) game.Feedback {
	best := 0
	for _, permutation := range permuted {
		best = max(best, samePlaces(secret, permutation))
	}
	black := samePlaces(secret, guess)
	return game.Feedback{Black: black, White: best - black}
}

func TestEveryClassicPairFollowsTheDefinition(t *testing.T) {
	codes := gametest.AllCodes(classic)
	if len(codes) != 1296 {
		t.Fatalf("there are %d codes", len(codes))
	}
	for _, guess := range codes {
		permuted := permutations(guess)
		for _, secret := range codes {
			if got, want := classic.Score(secret, guess), byDefinition(secret, guess, permuted); got != want {
				t.Fatalf("secret %s, guess %s: got %+v, want %+v", secret, guess, got, want)
			}
		}
	}
}

// The file says how many secrets give each reply to each kind of first guess.
func TestFirstGuessPartitions(t *testing.T) {
	data, err := os.ReadFile("testdata/first-guess-partitions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	codes, covered := gametest.AllCodes(classic), 0
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		var guess game.Code
		var reply game.Feedback
		var got, want int
		if _, err := fmt.Sscan(line, &guess, &reply.Black, &reply.White, &want); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		for _, secret := range codes {
			if classic.Score(secret, guess) == reply {
				got++
			}
		}
		if covered += got; got != want {
			t.Errorf("%d secrets answer %s with %+v, want %d", got, guess, reply, want)
		}
	}
	if covered != 5*len(codes) {
		t.Errorf("the file covers %d pairs, want all those of five guesses", covered)
	}
}

func TestScoreExamples(t *testing.T) {
	for _, c := range []struct {
		rules         game.Rules
		secret, guess game.Code
		want          game.Feedback
	}{
		{classic, "1234", "1111", game.Feedback{Black: 1}},
		{classic, "1122", "2211", game.Feedback{White: 4}},
		{classic, "1122", "1234", game.Feedback{Black: 1, White: 1}},
		{mild, "1234", "0000", game.Feedback{SVD: 10, HD: 4}},
		{mild, "1234", "1000", game.Feedback{SVD: 9, HD: 3}},
		{mild, "1234", "8765", game.Feedback{SVD: -16, HD: 4}},
		{mild, "1234", "3214", game.Feedback{HD: 2}},
		{mild, "1234", "4321", game.Feedback{HD: 4}},
		{mild, "0010", "0000", game.Feedback{SVD: 1, HD: 1}},
		{mild, "9000", "0000", game.Feedback{SVD: 9, HD: 1}},
		{mild, "1234", "1234", game.Feedback{}},
	} {
		if got := c.rules.Score(c.secret, c.guess); got != c.want {
			t.Errorf("secret %s, guess %s: got %+v, want %+v", c.secret, c.guess, got, c.want)
		}
	}
}

func TestMastermindAtAnySize(t *testing.T) {
	check(t, func(t *rapid.T) {
		rules := drawRules(t, game.Mastermind)
		secret, guess := drawCode(t, rules), drawCode(t, rules)
		got := rules.Score(secret, guess)

		shared := 0
		for _, color := range rules.Alphabet() {
			shared += min(strings.Count(string(secret), string(color)), strings.Count(string(guess), string(color)))
		}
		black := samePlaces(secret, guess)
		if want := (game.Feedback{Black: black, White: shared - black}); got != want {
			t.Fatalf("got %+v, counting colors gives %+v", got, want)
		}
		if rules.Length <= 6 && got != byDefinition(secret, guess, permutations(guess)) {
			t.Fatalf("%+v is not what permuting the guess gives", got)
		}
	})
}

func TestMildAtAnySize(t *testing.T) {
	sum := func(code game.Code) (total int) {
		for _, digit := range code {
			total += int(digit - '0')
		}
		return total
	}
	check(t, func(t *rapid.T) {
		rules := drawRules(t, game.Mild)
		secret, guess := drawCode(t, rules), drawCode(t, rules)
		want := game.Feedback{SVD: sum(secret) - sum(guess), HD: rules.Length - samePlaces(secret, guess)}
		if got := rules.Score(secret, guess); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}
