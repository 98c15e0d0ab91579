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
	b := t.codeSpace
	clues, err := b.readRows(rows)
	if err != nil {
		return "", false
	}
	at := position{b.Rules, b.bookKey(clues)}
	if guess, known := t.pool.lines.get(at); known {
		return b.text(guess), true
	}
	left := b.survey(t.meter, clues)
	if len(left.codes) == 0 || !t.meter.ok() {
		return "", false
	}
	guess := b.choose(t.meter, clues, left)
	if t.meter.ok() && b.Codes() <= mostListed {
		t.pool.lines.put(at, guess)
	}
	return b.text(guess), true
}
