package solver

import (
	"context"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

// List counts the codes that fit every row, and names them if they are few.
func (p *Pool) List(ctx context.Context, rules game.Rules, rows []game.Row) (List, error) {
	r, err := p.admit(ctx, rules, rows, largeCounts)
	if err != nil {
		return List{}, err
	}
	defer p.queue.leave(r.ticket)
	return withSurvey(ctx, p, r, func(_ *meter, left survey) List {
		return List{Remaining: left.Count, Codes: r.few(left)}
	})
}

// Hint chooses the next guess. The same rules and rows give the same hint.
func (p *Pool) Hint(ctx context.Context, rules game.Rules, rows []game.Row) (Hint, error) {
	r, err := p.admit(ctx, rules, rows, largeHints)
	if err != nil {
		return Hint{}, err
	}
	defer p.queue.leave(r.ticket)
	return withSurvey(ctx, p, r, r.hint)
}

// Review grades each row of a game. It takes a turn in the queue for each.
func (p *Pool) Review(ctx context.Context, rules game.Rules, rows []game.Row) ([]Step, error) {
	r, err := p.admit(ctx, rules, rows, largeHints)
	if err != nil {
		return nil, err
	}
	defer p.queue.leave(r.ticket)
	known, err := withSurvey(ctx, p, r, func(_ *meter, left survey) []code { return left.codes })
	if err != nil {
		return nil, err
	}
	return p.replay(ctx, r, known, func(done []clue, _ code) clue { return r.clues[len(done)] },
		func(done []clue) bool { return len(done) == len(r.clues) })
}

// Crack follows the hints until they find the secret or reach the rules' limit.
func (p *Pool) Crack(ctx context.Context, rules game.Rules, secret game.Code) ([]Step, error) {
	r, err := p.admit(ctx, rules, nil, largeHints)
	if err != nil {
		return nil, err
	}
	defer p.queue.leave(r.ticket)
	goal, err := r.readSecret(secret)
	if err != nil {
		return nil, err
	}
	return p.replay(ctx, r, []code{goal}, func(_ []clue, hint code) clue { return clue{hint, r.reply(goal, hint)} },
		func(done []clue) bool { return len(done) == rules.Limit || won(done, goal) })
}

// Par counts the guesses that the hints take to find a secret. They are those of
// [Pool.Crack], but are not graded, and go on past the rules' limit.
func (p *Pool) Par(ctx context.Context, rules game.Rules, secret game.Code) (int, error) {
	r, err := p.admit(ctx, rules, nil, largeHints)
	if err != nil {
		return 0, err
	}
	defer p.queue.leave(r.ticket)
	goal, err := r.readSecret(secret)
	var clues []clue
	for err == nil && len(clues) < game.MaxLimit && !won(clues, goal) {
		guess, found := p.ownGuesses.Lookup(r.position(clues)) // a known guess needs no turn
		if !found {
			err = p.turn(ctx, r.ticket, func(m *meter) error {
				guess, found = Turn{p, r.codeSpace, m}.guess(clues)
				return nil
			})
		}
		if !found { // an estimate can miss every code
			guess = goal
		}
		clues = append(clues, clue{guess, r.reply(goal, guess)})
	}
	if err != nil {
		return 0, err
	}
	return len(clues), context.Cause(ctx)
}

func (cs *codeSpace) readSecret(text game.Code) (code, error) {
	secret, err := cs.ParseGuess(string(text))
	if err != nil {
		return 0, problem.New(problem.Invalid, "invalid code: %v", err)
	}
	return cs.pack(secret), nil
}

func won(clues []clue, secret code) bool {
	return len(clues) > 0 && clues[len(clues)-1].guess == secret
}

// request is a question that has a place in a lane.
type request struct {
	*codeSpace
	clues  []clue
	ticket *ticket
}

// admit checks a question and queues it, in the given lane unless its code space is small.
func (p *Pool) admit(ctx context.Context, rules game.Rules, rows []game.Row, lane int) (r request, err error) {
	if err := rules.Validate(); err != nil {
		return r, problem.New(problem.Usage, "%v", err)
	}
	if !slices.Contains(supported, rules.Variant) {
		return r, problem.New(problem.Refused,
			"the solver does not know %s, so it has no hints, counts or reviews for it",
			rules.Variant.Title())
	}
	r = request{codeSpace: newCodeSpace(rules)}
	r.clues, err = r.readRows(rows)
	if err != nil {
		return r, err
	}
	if r.Codes() <= mostListed {
		lane = small
	}
	r.ticket, err = p.queue.admit(ctx, lane)
	return r, err
}

// fitting returns a survey that holds a code, or the reason why it cannot.
func (r request) fitting(m *meter) (survey, error) {
	left := r.survey(m, r.clues)
	if len(left.codes) == 0 {
		return survey{}, r.explainContradiction(m, r.clues, left.Exact)
	}
	return left, nil
}

// withSurvey takes one turn to find the codes that fit, and answer from them.
func withSurvey[T any](ctx context.Context, p *Pool, r request, answer func(*meter, survey) T) (T, error) {
	var result, none T
	err := p.turn(ctx, r.ticket, func(m *meter) error {
		left, err := r.fitting(m)
		if err == nil {
			result = answer(m, left)
		}
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

// hint chooses a guess, and works out what it achieves.
func (r request) hint(m *meter, left survey) Hint {
	guess := r.choose(m, r.clues, left)
	o := r.outlook(m, r.clues, left, guess)
	hint := Hint{Guess: r.text(guess), Remaining: left.Count, Expected: o.fitting, Probe: o.winChance == 0}
	if left.listed() {
		hint.Worst = int64(o.largest)
	}
	return hint
}

// replay grades the rows that next makes until the game is over. The known
// codes must fit them all.
func (p *Pool) replay(ctx context.Context, r request, known []code,
	next func(done []clue, hint code) clue, over func(done []clue) bool,
) ([]Step, error) {
	review := reviewer{codeSpace: r.codeSpace, known: known}
	for !over(review.clues) {
		err := p.turn(ctx, r.ticket, func(m *meter) error {
			if len(review.clues) == 0 {
				review.left = r.survey(m, nil)
			}
			if m.ok() {
				hint := r.choose(m, review.clues, review.left)
				review.play(m, next(review.clues, hint), hint)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return review.steps, nil
}
