// Package puzzles is logic puzzles as a way to play: it opens them, takes the one
// answer, and keeps each player's level and run. Package puzzle makes them.
package puzzles

import (
	"cmp"
	"context"
	"math/rand/v2"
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

const (
	// A success is a step up and a miss a whole level down, so a player settles
	// where two puzzles in three go right.
	stepsInLevel = 2
	// gaveUp is stored in place of an answer.
	gaveUp = "-"
)

var newPuzzles = arena.Allowance{What: "new puzzles", Reason: "new_puzzles", Burst: 2000, Refill: time.Second / 5}

// Stats is how a player stands in puzzles.
type Stats struct {
	Solved, Run, BestRun int
	Level                int // of the next puzzle, unless another is asked for
}

func statsOf(r store.PuzzleRecord) Stats {
	return Stats{Solved: r.Solved, Run: r.Run, BestRun: r.BestRun, Level: 1 + r.Step/stepsInLevel}
}

// StatsIn reads how any player stands.
func StatsIn(tx *store.Tx, player int64) Stats {
	record, _ := tx.PuzzleRecord(player)
	return statsOf(record)
}

// OwnStats reads how the session's player stands.
func OwnStats(s *arena.Session) (stats Stats, err error) {
	err = arena.CoreOf(s).Read(func(tx *store.Tx, player int64) error {
		stats = StatsIn(tx, player)
		return nil
	})
	return stats, err
}

// View is a puzzle as its player may see it.
type View struct {
	Rules   game.Rules
	Level   int
	Asked   int // the level that was sought, which a small board may not reach
	Clues   []game.Row
	Outcome game.Outcome
	Before  Stats // when it was opened

	// The rest is set once it has ended.
	Answer game.Row // the player's, scored; zero if there was none
	Broken int      // the first clue, counted from 1, that a wrong answer breaks
	Secret game.Code
	After  Stats
	Passed bool // a later puzzle had been opened, so this one is no part of a run
}

// Puzzle is a session's hold on a puzzle, which lives in memory alone.
//
// Opening it takes the player's run out of the store, and only a right answer
// puts it back. So every way of leaving ends the run, with nothing to clean up.
type Puzzle struct {
	core   arena.Core
	id     string
	player int64 // whose record it was opened on; 0 if there was none
	made   puzzle.Puzzle
	view   View
	tried  bool // an answer has been written, though perhaps not committed
}

// Open sets a new puzzle. Level 0 follows the player's successes and misses.
func Open(s *arena.Session, rules game.Rules, level int) (*Puzzle, error) {
	core := arena.CoreOf(s)
	if err := core.Spend(newPuzzles); err != nil {
		return nil, err
	}
	var record store.PuzzleRecord
	err := core.Read(func(tx *store.Tx, player int64) error {
		record, _ = tx.PuzzleRecord(player)
		return nil
	})
	if err != nil {
		return nil, err
	}
	level = cmp.Or(level, statsOf(record).Level)
	made, err := generate(core, rules, level)
	if err != nil {
		return nil, err
	}
	p := &Puzzle{core: core, id: codes.GameID(), made: made, view: View{
		Rules: rules, Level: made.Level, Asked: level, Clues: made.Clues, Outcome: game.Playing,
		Before: statsOf(record),
	}}
	if record.Player != 0 {
		err = core.Write(p.takeRun)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

func generate(core arena.Core, rules game.Rules, level int) (made puzzle.Puzzle, err error) {
	// A board that is too large is refused at once. Any other but the default may
	// lack the level, and the search for it is then a long one.
	quick := rules == game.Default(rules.Variant) || rules.Codes() > solver.LargestCodeSet
	busy := core.Compute(quick, func(ctx context.Context) {
		made, err = puzzle.Generate(ctx, rules, level, rand.NewPCG(rand.Uint64(), rand.Uint64()))
	})
	return made, cmp.Or(busy, err)
}

func (p *Puzzle) takeRun(t *transaction.Tx) error {
	record, found := t.PuzzleRecord(t.Actor.ID)
	if !found {
		return arena.ErrSignedOut
	}
	if record.Latest != p.id {
		p.player, p.view.Before = record.Player, statsOf(record)
		record.Run, record.Latest, record.Answer = 0, p.id, ""
		t.SavePuzzleRecord(record)
	}
	return nil
}

// View returns the puzzle as it stands.
func (p *Puzzle) View() View { return p.view }

// Answer takes the one answer, as typed. After an error the puzzle is still open.
func (p *Puzzle) Answer(text string) error {
	answer, err := p.view.Rules.ParseGuess(text)
	if err != nil {
		return problem.New(problem.Invalid, "%v", err)
	}
	return p.settle(string(answer))
}

// GiveUp counts as a miss, and shows the code.
func (p *Puzzle) GiveUp() error { return p.settle(gaveUp) }

// Leave ends a puzzle that is still open, and leaves the level as it is.
func (p *Puzzle) Leave() {
	if p.view.Outcome == game.Playing {
		p.view.After = p.view.Before
		p.view.After.Run = 0
		p.reveal(gaveUp)
	}
}

func (p *Puzzle) settle(answer string) error {
	if p.view.Outcome != game.Playing {
		return problem.New(problem.Refused, "this puzzle is over")
	}
	var record store.PuzzleRecord
	err := p.core.Write(func(t *transaction.Tx) (err error) {
		record, err = p.count(t, answer)
		return err
	})
	if err != nil {
		return err
	}
	p.view.After = statsOf(record)
	if record.Latest == p.id {
		answer = record.Answer
	} else {
		p.view.Passed = record.Player != 0
	}
	p.reveal(answer)
	return nil
}

// count puts an answer in the player's record, and returns that.
func (p *Puzzle) count(t *transaction.Tx, answer string) (store.PuzzleRecord, error) {
	record, found := t.PuzzleRecord(t.Actor.ID)
	right := answer == string(p.made.Answer)
	switch {
	case p.player != 0 && p.player != record.Player:
		return record, arena.ErrSignedOut
	case !found && !right:
		return record, nil
	case !found:
		if err := p.core.Enroll(t); err != nil {
			return record, err
		}
		record = store.PuzzleRecord{Player: t.Actor.ID, Latest: p.id}
	}
	switch {
	case record.Latest == p.id && record.Answer == "":
		record = p.moveRunAndLevel(record, right)
		record.Answer = answer
	case record.Latest != p.id && right && !p.tried:
		record.Solved++
	default: // a late miss, or an earlier try that may have committed unbeknown to us
		return record, nil
	}
	p.tried = true
	t.SavePuzzleRecord(record)
	return record, nil
}

// moveRunAndLevel counts an answer. A success below the player's own level, or
// a miss above it, says nothing about that level.
func (p *Puzzle) moveRunAndLevel(record store.PuzzleRecord, right bool) store.PuzzleRecord {
	own := statsOf(record).Level
	if right {
		record.Solved++
		record.Run = p.view.Before.Run + 1
		record.BestRun = max(record.BestRun, record.Run)
	}
	switch {
	case right && p.view.Level >= own:
		record.Step = min(record.Step+1, Levels*stepsInLevel-1)
	case !right && p.view.Level <= own:
		record.Step = max(record.Step-stepsInLevel, 0)
	}
	return record
}

func (p *Puzzle) reveal(answer string) {
	p.view.Secret, p.view.Outcome = p.made.Answer, game.Quit
	if answer == gaveUp {
		return
	}
	code := game.Code(answer)
	p.view.Answer, p.view.Outcome = game.Row{Guess: code, Feedback: p.view.Rules.Score(p.made.Answer, code)}, game.Won
	if clue, broken := p.made.Broken(code); broken {
		p.view.Broken, p.view.Outcome = clue+1, game.Lost
	}
}
