package codes

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"

	"codebreaker/game"
)

// Seed draws what the secrets of a round are made from.
func Seed() string { return cryptorand.Text() }

// SecretFrom is one player's secret in the round with that seed. It tells nothing of another player's.
func SecretFrom(rules game.Rules, seed string, player int64) game.Code {
	return rules.Random(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%s %d", seed, player))))
}

// Seat draws a code that takes one released seat, once. Its 50 bits are short enough to read out.
// [Hash] gives what is stored of it.
func Seat() string { return inGroups(randomText(codeAlphabet, 10)) }
