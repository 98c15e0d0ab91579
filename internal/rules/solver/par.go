package solver

import (
	"context"
	"sync"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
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
		return 0, problem.New(problem.Invalid, "invalid code: %v", err)
	}
	goal := r.pack(secret)
	var clues []clue
	for len(clues) < game.MaxLimit && !won(clues, goal) {
		at := position{rules, r.bookKey(clues)}
		guess, known := p.lines.get(at)
		if !known {
			err := p.turn(ctx, r.ticket, func(m *meter) error {
				left := r.survey(m, clues)
				if len(left.codes) == 0 { // an estimate can miss them all
					left = survey{Count{Codes: 1}, []code{goal}}
				}
				if m.ok() {
					guess = r.choose(m, clues, left)
				}
				return nil
			})
			if err != nil {
				return 0, err
			}
			if r.ticket.lane == small {
				p.lines.put(at, guess)
			}
		}
		clues = append(clues, clue{guess, r.reply(goal, guess)})
	}
	return len(clues), context.Cause(ctx)
}

type position struct {
	rules game.Rules
	rows  string
}

// lines remembers the solver's own games on small code spaces. Every finished game
// asks for par, and they all go through the same few positions.
type lines struct {
	mu      sync.Mutex
	guesses map[position]code
}

func (l *lines) get(at position) (guess code, known bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	guess, known = l.guesses[at]
	return guess, known
}

func (l *lines) put(at position, guess code) {
	const most = 1 << 15 // room for every secret of the default rules of both games
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.guesses == nil || len(l.guesses) == most {
		l.guesses = map[position]code{}
	}
	l.guesses[at] = guess
}

func won(clues []clue, secret code) bool {
	return len(clues) > 0 && clues[len(clues)-1].guess == secret
}
