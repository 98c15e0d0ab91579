package solver

import (
	"context"

	"codebreaker/game"
	"codebreaker/internal/problem"
)

// Par counts the guesses that the hints take to find a secret. They are those of
// [Pool.Crack], but are not graded, and go on past the rules' limit.
func (p *Pool) Par(ctx context.Context, rules game.Rules, secret game.Code) (int, error) {
	r, err := p.admit(ctx, rules, nil, largeHints)
	if err != nil {
		return 0, err
	}
	defer p.queue.leave(r.ticket)
	if secret, err = rules.ParseGuess(string(secret)); err != nil {
		return 0, problem.New(problem.Invalid, "invalid secret: %v", err)
	}
	goal := r.pack(secret)
	_, clues, err := p.replay(ctx, r, reviewer{known: []code{goal}, ungraded: true}, r.against(goal), func(done []clue) bool {
		return len(done) == game.MaxLimit || won(done, goal)
	})
	return len(clues), err
}

// against plays each hint against a secret.
func (b *board) against(secret code) func([]clue, code) clue {
	return func(_ []clue, hint code) clue { return clue{hint, b.reply(secret, hint)} }
}

func won(clues []clue, secret code) bool {
	return len(clues) > 0 && clues[len(clues)-1].guess == secret
}
