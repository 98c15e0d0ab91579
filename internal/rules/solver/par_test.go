package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"codebreaker/game"
)

func TestParIsTheLengthOfTheSolversGame(t *testing.T) {
	pool := unpacedPool()
	for rules, games := range map[game.Rules]int{game.Default(game.Mastermind): 8, game.Default(game.Mild): 8, mind(6, 8): 2} {
		source := rand.NewPCG(1, 2)
		for range games {
			secret := rules.Random(source)
			steps, crackErr := pool.Crack(t.Context(), rules, secret)
			if par, err := pool.Par(t.Context(), rules, secret); err != nil || crackErr != nil || par != len(steps) {
				t.Errorf("%s %s: par %d (%v), cracked in %d (%v)", name(rules), secret, par, err, len(steps), crackErr)
			}
		}
	}
}

func TestParGoesPastTheLimitAndStopsWhenCanceled(t *testing.T) {
	rules := game.Rules{Variant: game.Mastermind, Length: 1, Symbols: 6, Limit: 2}
	total := 0
	for _, secret := range rules.Alphabet() {
		par, err := NewPool().Par(t.Context(), rules, game.Code(secret))
		if err != nil {
			t.Fatal(err)
		}
		total += par
	}
	if total != 1+2+3+4+5+6 {
		t.Errorf("the pars of one peg add up to %d", total)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewPool().Par(ctx, rules, "6"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after a cancel", err)
	}
}

// BenchmarkPar is what a finished game costs a server that has been up a while.
func BenchmarkPar(b *testing.B) {
	for _, variant := range game.Variants() {
		b.Run(string(variant), func(b *testing.B) { measurePar(b, game.Default(variant), b.N) })
	}
}
