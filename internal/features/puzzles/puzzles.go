// Package puzzles is logic puzzles as a way to play: it keeps them until they are
// answered, gives their steps as hints, and keeps each player's levels and runs.
// Package puzzle makes them.
package puzzles

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/puzzle"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// Levels is the hardest level of puzzle. The easiest is 1.
const Levels = puzzle.Levels

// Step is one move towards a puzzle's answer.
type Step = puzzle.Step

var newPuzzles = arena.Allowance{What: "new puzzles", Reason: "new_puzzles", Burst: 2000, Refill: time.Second / 5}

// View is a puzzle as its player may see it.
type View struct {
	ID      string
	Rules   game.Rules
	Level   int
	Asked   int  // the level that was sought, which some rules do not reach
	Resumed bool // it was open already
	Clues   []game.Row
	Hints   int
	Steps   []Step // those given as hints, and all of them once it has ended
	Outcome game.Outcome
	Before  Stats

	// The rest is set once it has ended.
	Answer    game.Row // the player's, scored; zero if there was none
	Broken    int      // the first clue, counted from 1, that a wrong answer breaks
	Secret    game.Code
	After     Stats
	Elsewhere bool // another window had ended it, so the answer in this one did not count
}

// Counts reports whether the puzzle moves its game's level and run.
func (v View) Counts() bool { return v.Rules == game.Default(v.Rules.Variant) }

// Puzzle is a session's copy of a stored puzzle. Any number of sessions may have
// one, and the first answer stands.
type Puzzle struct {
	core arena.Core
	row  store.Puzzle
	made puzzle.Puzzle
	view View
}

// Start says which puzzle to open.
type Start struct {
	Rules game.Rules
	Level int  // of a new puzzle; 0 follows the player's successes and misses
	New   bool // give up the open puzzle under these rules
}

// Open returns the player's open puzzle under the rules, or else sets a new one.
func Open(s *arena.Session, start Start) (*Puzzle, error) {
	core := arena.CoreOf(s)
	var latest store.Puzzle
	var stats Stats
	err := core.Read(func(tx *store.Tx, player int64) error {
		latest, _ = tx.LatestPuzzle(player, start.Rules, false)
		stats = StatsIn(tx, player).Games[start.Rules.Variant]
		return nil
	})
	if err != nil {
		return nil, err
	}
	switch kept, err := restore(core, latest, stats); {
	case err != nil:
		return nil, err
	case kept != nil && !start.New:
		return kept, nil
	case kept != nil:
		if err := kept.GiveUp(); err != nil {
			return nil, err
		}
		stats = kept.view.After
	}
	p, err := generate(core, start.Rules, cmp.Or(start.Level, stats.Level))
	if err != nil {
		return nil, err
	}
	overtaken := false
	err = core.Write(func(t *transaction.Tx) error {
		other, _ := t.LatestPuzzle(t.Actor.ID, start.Rules, false)
		if overtaken = other.ID != latest.ID && isOpen(other); overtaken {
			return nil
		}
		return p.save(t)
	})
	switch {
	case err != nil:
		return nil, err
	case overtaken: // another window has set one meanwhile
		return Open(s, Start{Rules: start.Rules, Level: start.Level})
	}
	p.view.Before = stats
	return p, nil
}

func isOpen(row store.Puzzle) bool { return row.ID != "" && row.Answer == "" }

// restore returns nil unless the row is an open puzzle. One whose steps cannot be
// found again, as after an edited import, is not held against the player.
func restore(core arena.Core, row store.Puzzle, stats Stats) (p *Puzzle, err error) {
	if !isOpen(row) {
		return nil, nil
	}
	err = core.Compute(true, func(context.Context) {
		if made, ok := puzzle.Restore(row.Rules, row.Level, row.Guesses, row.Secret); ok {
			p = newPuzzle(core, row, made)
			p.view.Resumed, p.view.Before = true, stats
		}
	})
	return p, err
}

// generate makes a puzzle that is not yet stored.
func generate(core arena.Core, rules game.Rules, level int) (*Puzzle, error) {
	err := core.Spend(newPuzzles)
	if err != nil {
		return nil, err
	}
	// Rules with too many codes are refused at once. Any others but the default may
	// lack the level, and the search for it is then a long one.
	quick := rules == game.Default(rules.Variant) || rules.Codes() > solver.LargestCodeSet
	var made puzzle.Puzzle
	busy := core.Compute(quick, func(ctx context.Context) {
		made, err = puzzle.Generate(ctx, rules, level, rand.NewPCG(rand.Uint64(), rand.Uint64()))
	})
	if err := cmp.Or(busy, err); err != nil {
		return nil, err
	}
	row := store.Puzzle{Rules: rules, ID: codes.GameID(), Level: made.Level, Secret: made.Answer}
	for _, clue := range made.Clues {
		row.Guesses = append(row.Guesses, string(clue.Guess))
	}
	p := newPuzzle(core, row, made)
	p.view.Asked = level
	return p, nil
}

func newPuzzle(core arena.Core, row store.Puzzle, made puzzle.Puzzle) *Puzzle {
	p := &Puzzle{core: core, row: row, made: made, view: View{
		ID: row.ID, Rules: row.Rules, Level: row.Level, Asked: row.Level, Clues: made.Clues, Outcome: game.Playing,
	}}
	p.showHints(row.Hints)
	return p
}

// save stores a new puzzle, and its player if need be.
func (p *Puzzle) save(t *transaction.Tx) error {
	if err := p.core.Enroll(t); err != nil {
		return err
	}
	p.row.Player = t.Actor.ID
	t.SavePuzzle(p.row)
	return nil
}

// View returns the puzzle as it stands.
func (p *Puzzle) View() View { return p.view }

var errOver = problem.New(problem.Refused, "this puzzle is over")

// update runs fn on the stored puzzle. A row with no ID means that a later puzzle has replaced it.
func (p *Puzzle) update(fn func(t *transaction.Tx, row store.Puzzle)) error {
	if p.view.Outcome != game.Playing {
		return errOver
	}
	return p.core.Write(func(t *transaction.Tx) error {
		if t.Actor.ID != p.row.Player {
			return arena.ErrSignedOut
		}
		row, _ := t.LatestPuzzle(p.row.Player, p.row.Rules, p.row.Timed)
		if row.ID != p.row.ID {
			row = store.Puzzle{}
		}
		fn(t, row)
		return nil
	})
}

// Hint adds the next step to the view. It is stored first, since a solve with a hint counts for less.
func (p *Puzzle) Hint() error {
	hints := p.view.Hints + 1
	if hints > len(p.made.Steps) {
		return problem.New(problem.Refused, "there are no more steps: they leave only %s, so give that as your answer",
			p.row.Rules.FormatCode(p.row.Secret))
	}
	err := p.update(func(t *transaction.Tx, row store.Puzzle) {
		if isOpen(row) && row.Hints < hints {
			row.Hints = hints
			t.SavePuzzle(row)
		}
	})
	if err == nil {
		p.showHints(hints)
	}
	return err
}

func (p *Puzzle) showHints(hints int) {
	p.view.Hints = min(hints, len(p.made.Steps))
	p.view.Steps = p.made.Steps[:p.view.Hints:p.view.Hints]
}

// Answer takes the one answer, as typed. After an error the puzzle is still open.
func (p *Puzzle) Answer(text string) error {
	answer, err := p.parse(text)
	if err != nil {
		return err
	}
	return p.settle(answer)
}

func (p *Puzzle) parse(text string) (string, error) {
	answer, err := p.row.Rules.ParseGuess(text)
	if err != nil {
		return "", problem.New(problem.Invalid, "%v", err)
	}
	return string(answer), nil
}

// GiveUp counts as a miss, and shows the code.
func (p *Puzzle) GiveUp() error { return p.settle(store.GaveUp) }

func (p *Puzzle) settle(answer string) error {
	var ended store.Puzzle
	view := p.view
	err := p.update(func(t *transaction.Tx, row store.Puzzle) {
		stats := func() Stats { return StatsIn(t.Tx, p.row.Player).Games[p.row.Rules.Variant] }
		if isOpen(row) {
			view.Before, row.Answer = stats(), answer
			t.SavePuzzle(row)
			countAnswer(t.Tx, row)
		}
		ended, view.After = row, stats()
	})
	if err != nil {
		return err
	}
	view.Elsewhere, view.Hints = ended.Answer != answer, max(view.Hints, ended.Hints)
	p.view = view
	p.reveal(cmp.Or(ended.Answer, answer))
	return nil
}

func (p *Puzzle) reveal(answer string) {
	p.view.Secret, p.view.Steps, p.view.Outcome = p.made.Answer, p.made.Steps, game.Quit
	if answer == store.GaveUp {
		return
	}
	code := game.Code(answer)
	p.view.Answer, p.view.Outcome = game.Row{Guess: code, Feedback: p.view.Rules.Score(p.made.Answer, code)}, game.Won
	if clue, broken := p.made.Broken(code); broken {
		p.view.Broken, p.view.Outcome = clue+1, game.Lost
	}
}

// Left returns the symbols that steps leave in each place.
func Left(rules game.Rules, steps []Step) []string {
	left := slices.Repeat([]string{rules.Alphabet()}, rules.Length)
	for _, step := range steps {
		for _, out := range step.RuledOut {
			for _, symbol := range out.Symbols {
				left[out.Place-1] = strings.Replace(left[out.Place-1], string(symbol), "", 1)
			}
		}
	}
	return left
}
