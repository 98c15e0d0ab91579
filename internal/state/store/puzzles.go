package store

import (
	"regexp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/puzzle"
)

// PuzzleRecord is how a player stands in one game's puzzles.
type PuzzleRecord struct {
	Player  int64
	Variant game.Variant
	Solved  int // only the sum over the games is shown, as format 2 kept no more
	Run     int // solved in a row
	BestRun int
	Step    int // how far up the levels the player has come
}

// PuzzleRecords lists a player's records. A game has none until a puzzle has changed it.
func (tx *Tx) PuzzleRecords(player int64) []PuzzleRecord {
	return all[PuzzleRecord](tx, selectFrom[PuzzleRecord]("puzzle_records")+`WHERE player = $1`, player)
}

// SavePuzzleRecord adds or replaces a record. Its player must be locked.
func (tx *Tx) SavePuzzleRecord(r PuzzleRecord) { tx.put("puzzle_records", &r, "player, variant") }

func (im *importer) checkPuzzleRecord(r PuzzleRecord) {
	const highestStep = 9
	im.player(r.Player)
	if im.format >= 3 {
		im.variant(r.Variant)
	}
	im.within("solved", r.Solved, 0, largestCount/4)
	im.within("best_run", r.BestRun, 0, largestCount/4)
	im.within("run", r.Run, 0, r.BestRun)
	im.within("step", r.Step, 0, highestStep)
}

func (im *importer) variant(v game.Variant) {
	im.require(slices.Contains(game.Variants(), v), "variant must be one of %v, not %.40q", game.Variants(), v)
}

// GaveUp is the Answer of a puzzle that was given up.
const GaveUp = "-"

// Puzzle is the latest puzzle that a player was set under some rules. It stays
// after its answer, so that a retry or a second window learns how it ended.
type Puzzle struct {
	Player  int64
	Rules   game.Rules
	Timed   bool // it is part of a sprint, and does not replace one that is not
	ID      string
	Level   int
	Guesses []string // of its clues
	Secret  game.Code
	Hints   int       // the steps that have been shown
	Answer  string    // "" while it is open
	EndsAt  time.Time // if it is Timed
	Solved  int       // in its sprint, before it
	Missed  []string  // likewise: each is a level, a code and the guesses of the clues, with commas between
}

// Clues returns the puzzle's rows.
func (p Puzzle) Clues() []game.Row { return rowsOf(p.Rules, p.Secret, p.Guesses) }

var selectPuzzles = selectFrom[Puzzle]("puzzles") + `WHERE player = $1 `

// LatestPuzzle finds a player's latest puzzle under some rules, open or not.
func (tx *Tx) LatestPuzzle(player int64, rules game.Rules, timed bool) (Puzzle, bool) {
	return one[Puzzle](tx, selectPuzzles+`AND rules = $2 AND timed = $3`, player, rules, timed)
}

// OpenPuzzles lists the puzzles that a player may still answer, a sprint's among them.
func (tx *Tx) OpenPuzzles(player int64) []Puzzle {
	return all[Puzzle](tx, selectPuzzles+`AND answer = '' AND (NOT timed OR ends_at > $2) ORDER BY rules`,
		player, tx.now)
}

// SavePuzzle makes a puzzle the latest under its rules. Its player must be locked.
func (tx *Tx) SavePuzzle(p Puzzle) { tx.put("puzzles", &p, "player, rules, timed") }

// mostMissed is above what a sprint has time for.
const mostMissed = 100

var missedShape = shape{regexp.MustCompile(`^\d(,[0-9a-f]{1,20}){2,32}$`), "a level and codes, with commas between"}

func (im *importer) checkPuzzle(p Puzzle) {
	im.player(p.Player)
	im.shaped("id", p.ID, gameIDShape)
	im.within("level", p.Level, 1, puzzle.Levels)
	im.within("the number of guesses", len(p.Guesses), 1, p.Rules.Limit-1)
	for _, guess := range p.Guesses {
		im.code("guess", p.Rules, game.Code(guess))
	}
	im.code("secret", p.Rules, p.Secret)
	im.within("hints", p.Hints, 0, largestCount)
	im.within("solved", p.Solved, 0, largestCount/4)
	im.within("the number of missed puzzles", len(p.Missed), 0, mostMissed)
	for _, missed := range p.Missed {
		im.shaped("missed", missed, missedShape)
	}
	if p.Answer != "" && p.Answer != GaveUp {
		im.code("answer", p.Rules, game.Code(p.Answer))
	}
	im.require(p.Timed != p.EndsAt.IsZero(), "a puzzle has an ends_at if, and only if, it is timed")
}
