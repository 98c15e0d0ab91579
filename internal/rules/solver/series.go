package solver

import (
	"context"

	"codebreaker/game"
)

// stepsInTurn is how much of a series is done before others get their turn.
const stepsInTurn = 30 * million

// Series calls next until it reports that it is done, as one request in the queue.
// Cheap calls share a turn, so a short series ends before the next one begins.
// Once next has been cut short, what it made must not be used, and Series fails.
func (p *Pool) Series(ctx context.Context, rules game.Rules, next func(Turn) (done bool)) error {
	r, err := p.admit(ctx, rules, nil, largeHints)
	if err != nil {
		return err
	}
	defer p.queue.leave(r.ticket)
	for done := false; !done && err == nil; {
		err = p.turn(ctx, r.ticket, func(m *meter) error {
			for !done && m.spend(1) && m.spent < stepsInTurn {
				done = next(Turn{pool: p, codeSpace: r.codeSpace, meter: m})
			}
			return nil
		})
	}
	return err
}

// Turn is the use of the solver during one call of a [Pool.Series].
type Turn struct {
	pool      *Pool
	codeSpace *codeSpace
	meter     *meter
}

// Spend accounts for about so many nanoseconds of the caller's own work. It may
// rest, and reports whether the work may go on.
func (t Turn) Spend(steps int) bool { return t.meter.spend(steps) }

// Guess is the guess of [Pool.Hint]. It reports false if it finds no code that fits the rows.
func (t Turn) Guess(rows []game.Row) (game.Code, bool) {
	clues, err := t.codeSpace.readRows(rows)
	if err != nil {
		return "", false
	}
	guess, found := t.guess(clues)
	return t.codeSpace.text(guess), found
}

// guess looks among the known guesses first. When many games end together, they all wait for the
// same position, and only the first to get its turn must work it out.
func (t Turn) guess(clues []clue) (guess code, found bool) {
	cs, at := t.codeSpace, t.codeSpace.position(clues)
	if guess, found = t.pool.ownGuesses.Lookup(at); found {
		return guess, true
	}
	left := cs.survey(t.meter, clues)
	if len(left.codes) == 0 || !t.meter.ok() {
		return 0, false
	}
	guess = cs.choose(t.meter, clues, left)
	if t.meter.ok() && cs.Codes() <= mostListed {
		t.pool.ownGuesses.Put(at, guess)
	}
	return guess, true
}

// position is the rules and a hash of the rows so far.
type position struct {
	rules game.Rules
	rows  uint64
}

func (cs *codeSpace) position(clues []clue) position {
	at := position{rules: cs.Rules}
	for _, c := range clues {
		at.rows = scramble(at.rows + uint64(c.guess)<<16 + uint64(c.shared<<8+c.placed))
	}
	return at
}
