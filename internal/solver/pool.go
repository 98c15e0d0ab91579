package solver

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"codebreaker/game"
	"codebreaker/internal/problem"
)

const (
	longestQueue = 64
	draws        = 200_000
	kept         = 300
)

// Pool is the bounded queue for the solver's work. It is safe for concurrent
// use and runs no goroutine of its own.
type Pool struct {
	turn    chan struct{}
	waiting atomic.Int64
}

// NewPool returns an idle pool.
func NewPool() *Pool { return &Pool{turn: make(chan struct{}, 1)} }

// Waiting is the number of requests that wait for their turn.
func (p *Pool) Waiting() int { return int(p.waiting.Load()) }

// Remaining counts the codes that fit every row.
func (p *Pool) Remaining(ctx context.Context, rules game.Rules, rows []game.Row) (Count, error) {
	_, count, err := p.fitting(ctx, rules, rows)
	return count, err
}

// Hint chooses the next guess.
func (p *Pool) Hint(ctx context.Context, rules game.Rules, rows []game.Row) (Hint, error) {
	codes, count, err := p.fitting(ctx, rules, rows)
	if err != nil {
		return Hint{}, err
	}
	best, least := codes[0], 2.0
	for _, guess := range codes {
		if share := shareLeft(rules, codes, guess); share < least {
			best, least = guess, share
		}
	}
	return Hint{Guess: best, Remaining: count}, nil
}

// Review grades each row of a game.
func (p *Pool) Review(ctx context.Context, rules game.Rules, rows []game.Row) ([]Step, error) {
	var steps []Step
	for i, row := range rows {
		hint, err := p.Hint(ctx, rules, rows[:i])
		if err != nil {
			return nil, err
		}
		codes, _, err := p.fitting(ctx, rules, rows[:i])
		if err != nil {
			return nil, err
		}
		step := Step{Row: row, Before: hint.Remaining, Best: hint.Guess, Skill: 1}
		if step.After, err = p.Remaining(ctx, rules, rows[:i+1]); err != nil {
			return nil, err
		}
		before := float64(step.Before.Codes)
		step.Expected = before * shareLeft(rules, codes, row.Guess)
		step.BestExpected = before * shareLeft(rules, codes, hint.Guess)
		if step.Expected > step.BestExpected {
			step.Skill = step.BestExpected / step.Expected
		}
		after := float64(step.After.Codes)
		step.Luck = (max(step.Expected, 1) - after) / max(step.Expected, after)
		step.Exact = step.Before.Exact && step.Before.Codes <= kept
		steps = append(steps, step)
	}
	return steps, nil
}

// Crack follows the hints until they find the secret or reach the limit.
func (p *Pool) Crack(ctx context.Context, rules game.Rules, secret game.Code) ([]Step, error) {
	var rows []game.Row
	for len(rows) < rules.Limit && (len(rows) == 0 || rows[len(rows)-1].Guess != secret) {
		hint, err := p.Hint(ctx, rules, rows)
		if err != nil {
			return nil, err
		}
		rows = append(rows, game.Row{Guess: hint.Guess, Feedback: rules.Score(secret, hint.Guess)})
	}
	return p.Review(ctx, rules, rows)
}

func shareLeft(rules game.Rules, codes []game.Code, guess game.Code) float64 {
	parts, squares := map[game.Feedback]int{}, 0
	for _, code := range codes {
		if code != guess {
			reply := rules.Score(code, guess)
			squares += 2*parts[reply] + 1
			parts[reply]++
		}
	}
	return float64(squares) / float64(len(codes)*len(codes))
}

// fitting tries every code on a small board, and random ones on a large one.
func (p *Pool) fitting(ctx context.Context, rules game.Rules, rows []game.Row) ([]game.Code, Count, error) {
	defer p.waiting.Add(-1)
	if p.waiting.Add(1) > longestQueue {
		return nil, Count{}, problem.New(problem.Busy, "the solver is busy; try again in a moment")
	}
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return nil, Count{}, context.Cause(ctx)
	}
	all := 1
	for range rules.Length {
		all *= rules.Symbols
	}
	var codes []game.Code
	source, found, tried := rand.NewPCG(1, 2), 0, min(all, draws)
	for i := range tried {
		if all > draws {
			i = rand.New(source).IntN(all)
		}
		text := make([]byte, rules.Length)
		for place := rules.Length - 1; place >= 0; place, i = place-1, i/rules.Symbols {
			text[place] = rules.Alphabet()[i%rules.Symbols]
		}
		if _, out := RuledOutBy(rules, rows, game.Code(text)); out {
			continue
		}
		if code, err := rules.ParseGuess(string(text)); err == nil {
			if found++; found <= kept {
				codes = append(codes, code)
			}
		}
	}
	switch {
	case found > 0:
		return codes, Count{Codes: int64(found * (all / tried)), Exact: all == tried}, nil
	case all == tried:
		return nil, Count{}, problem.New(problem.Contradiction, "the rows contradict each other: no code fits them all")
	}
	return nil, Count{}, problem.New(problem.Refused, "the solver found no code that fits within its budget")
}
