package arena

import (
	"cmp"
	"math/rand/v2"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/puzzle"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// PuzzleLevels is the hardest level of puzzle. The easiest is 1.
const PuzzleLevels = puzzle.Levels

const (
	// A success is a step up and a miss a whole level down, so a player settles
	// where two puzzles in three go right.
	stepsInLevel = 2
	// gaveUp is stored in place of an answer.
	gaveUp = "-"
)

// PuzzleStats is how a player stands in puzzles.
type PuzzleStats struct {
	Solved, Run, BestRun int
	Level                int // of the next puzzle, unless another is asked for
}

func puzzleStatsOf(r store.PuzzleRecord) PuzzleStats {
	return PuzzleStats{Solved: r.Solved, Run: r.Run, BestRun: r.BestRun, Level: 1 + r.Step/stepsInLevel}
}

func puzzleStats(tx *store.Tx, player int64) PuzzleStats {
	record, _ := tx.PuzzleRecord(player)
	return puzzleStatsOf(record)
}

// PuzzleView is a puzzle as its player may see it.
type PuzzleView struct {
	Rules   game.Rules
	Level   int
	Asked   int // the level that was sought, which a small board may not reach
	Clues   []game.Row
	Outcome game.Outcome
	Before  PuzzleStats // when it was opened

	// The rest is set once it has ended.
	Answer game.Row // the player's, scored; zero if there was none
	Broken int      // the first clue, counted from 1, that a wrong answer breaks
	Secret game.Code
	After  PuzzleStats
	Passed bool // a later puzzle had been opened, so this one is no part of a run
}

// Puzzle is a session's hold on a puzzle, which lives in memory alone.
//
// Opening it takes the player's run out of the store, and only a right answer
// puts it back. So every way of leaving ends the run, with nothing to clean up.
type Puzzle struct {
	session *Session
	id      string
	player  int64 // whose record it was opened on; 0 if there was none
	made    puzzle.Puzzle
	view    PuzzleView
	tried   bool // an answer has been written, though perhaps not committed
}

// Puzzle opens a new puzzle. Level 0 follows the player's successes and misses.
func (s *Session) Puzzle(rules game.Rules, level int) (*Puzzle, error) {
	if err := s.spend(s.arena.allowances.puzzles); err != nil {
		return nil, err
	}
	var record store.PuzzleRecord
	err := s.read(func(tx *store.Tx, player int64) error {
		record, _ = tx.PuzzleRecord(player)
		return nil
	})
	if err != nil {
		return nil, err
	}
	level = cmp.Or(level, puzzleStatsOf(record).Level)
	made, err := s.makePuzzle(rules, level)
	if err != nil {
		return nil, err
	}
	p := &Puzzle{session: s, id: codes.GameID(), made: made, view: PuzzleView{
		Rules: rules, Level: made.Level, Asked: level, Clues: made.Clues, Outcome: game.Playing, Before: puzzleStatsOf(record),
	}}
	if record.Player != 0 {
		err = s.write(p.takeRun)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (s *Session) makePuzzle(rules game.Rules, level int) (made puzzle.Puzzle, err error) {
	// A board that is too large is refused at once. Any other but the default may
	// lack the level, and the search for it is then a long one.
	quick := rules == game.Default(rules.Variant) || rules.Codes() > solver.LargestCodeSet
	busy := s.arena.solver.Run(s.asking(s.ctx), quick, func() {
		made, err = puzzle.Generate(rules, level, rand.NewPCG(rand.Uint64(), rand.Uint64()))
	})
	return made, cmp.Or(busy, err)
}

func (p *Puzzle) takeRun(t *transaction.Tx) error {
	record, found := t.PuzzleRecord(t.Actor.ID)
	if !found {
		return errSignedOut
	}
	if record.Latest != p.id {
		p.player, p.view.Before = record.Player, puzzleStatsOf(record)
		record.Run, record.Latest, record.Answer = 0, p.id, ""
		t.SavePuzzleRecord(record)
	}
	return nil
}

// View returns the puzzle as it stands.
func (p *Puzzle) View() PuzzleView { return p.view }

// Answer takes the one answer, as typed. After an error the puzzle is still open.
func (p *Puzzle) Answer(text string) error {
	answer, err := parseGuess(p.view.Rules, text)
	if err != nil {
		return err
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
		return refused("this puzzle is over")
	}
	var record store.PuzzleRecord
	err := p.session.write(func(t *transaction.Tx) (err error) {
		record, err = p.count(t, answer)
		return err
	})
	if err != nil {
		return err
	}
	p.view.After = puzzleStatsOf(record)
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
		return record, errSignedOut
	case !found && !right:
		return record, nil
	case !found:
		if err := p.session.enroll(t); err != nil {
			return record, err
		}
		record = store.PuzzleRecord{Player: t.Actor.ID, Latest: p.id}
	}
	switch {
	case record.Latest == p.id && record.Answer == "":
		record = p.judge(record, right)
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

// judge moves the run and the level. A success below the player's own level, or
// a miss above it, says nothing about that level.
func (p *Puzzle) judge(record store.PuzzleRecord, right bool) store.PuzzleRecord {
	own := puzzleStatsOf(record).Level
	if right {
		record.Solved++
		record.Run = p.view.Before.Run + 1
		record.BestRun = max(record.BestRun, record.Run)
	}
	switch {
	case right && p.view.Level >= own:
		record.Step = min(record.Step+1, PuzzleLevels*stepsInLevel-1)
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
