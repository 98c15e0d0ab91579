package game

import (
	"errors"
	"fmt"
	"slices"
)

// Outcome says whether a game goes on, or how it ended.
type Outcome string

// The outcomes. Every one but Playing is final.
const (
	Playing Outcome = "playing"
	Won     Outcome = "won"
	Lost    Outcome = "lost"
	Quit    Outcome = "quit"
)

// Row is a guess and the reply to it.
type Row struct {
	Guess    Code
	Feedback Feedback
}

// Game is one position. A move returns a new Game and leaves the old one as it
// was, so a caller can keep the old one until the move is safely stored.
type Game struct {
	rules   Rules
	secret  Code
	rows    []Row
	outcome Outcome
}

// New starts a game.
func New(rules Rules, secret Code) (Game, error) {
	if err := rules.Validate(); err != nil {
		return Game{}, err
	}
	secret, err := rules.ParseGuess(string(secret))
	if err != nil {
		return Game{}, fmt.Errorf("invalid code: %w", err)
	}
	return Game{rules: rules, secret: secret, outcome: Playing}, nil
}

// Play makes a guess, as typed. On an error the game comes back unchanged.
func (g Game) Play(text string) (Game, error) {
	if g.outcome != Playing {
		return g, errors.New("the game is over")
	}
	guess, err := g.rules.ParseGuess(text)
	if err != nil {
		return g, err
	}
	g.rows = append(slices.Clip(g.rows), Row{Guess: guess, Feedback: g.rules.Score(g.secret, guess)})
	switch {
	case guess == g.secret:
		g.outcome = Won
	case len(g.rows) == g.rules.Limit:
		g.outcome = Lost
	}
	return g, nil
}

// Rows returns a copy of the guesses so far, oldest first.
func (g Game) Rows() []Row { return slices.Clone(g.rows) }

// Outcome is Playing, Won or Lost. Quit is for callers to record, since it is
// no move.
func (g Game) Outcome() Outcome { return g.outcome }
