package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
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

func TestAPositionIsWorkedOutOnceForAllWhoWaitedForIt(t *testing.T) {
	pool, cs := unpacedPool(), newCodeSpace(game.Default(game.Mastermind))
	first, second := Turn{pool, cs, unmetered()}, Turn{pool, cs, unmetered()}
	_, clues := mustRead(t, cs.Rules, played(cs.Rules, "1132", "1123"))
	want, _ := first.guess(clues)
	if got, found := second.guess(clues); got != want || !found || first.meter.spent == 0 || second.meter.spent > 0 {
		t.Errorf("%s took %d steps, then %s took %d", cs.text(want), first.meter.spent, cs.text(got), second.meter.spent)
	}
}

// BenchmarkPar is what a finished game costs a server that has been up a while.
func BenchmarkPar(b *testing.B) {
	for _, variant := range game.Variants() {
		b.Run(string(variant), func(b *testing.B) { measurePar(b, game.Default(variant), b.N) })
	}
}

// BenchmarkParOfACrowd is 200 games that end together on a server that has just started.
func BenchmarkParOfACrowd(b *testing.B) {
	rules := game.Default(game.Mastermind)
	for b.Loop() {
		pool, source := NewPool(), rand.NewPCG(1, 2)
		var players sync.WaitGroup
		for range 200 {
			secret := rules.Random(source)
			players.Go(func() {
				if _, err := pool.Par(b.Context(), rules, secret); err != nil {
					b.Error(err)
				}
			})
		}
		players.Wait()
	}
}
