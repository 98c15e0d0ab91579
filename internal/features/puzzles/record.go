package puzzles

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/store"
)

// A success is a step up and a miss a whole level down, so a player settles
// where two puzzles in three go right.
const stepsInLevel = 2

// Stats is how a player stands in one game's puzzles.
type Stats struct {
	Solved       int // in all games, and under any rules
	Run, BestRun int
	Level        int // of the next puzzle, unless another is asked for
}

// Summary is how a player stands in all puzzles. Its own Stats are the highest of any game.
type Summary struct {
	Stats
	Games map[game.Variant]Stats
}

// StatsIn reads how any player stands.
func StatsIn(tx *store.Tx, player int64) Summary {
	records, s := tx.PuzzleRecords(player), Summary{Games: map[game.Variant]Stats{}}
	for _, r := range records {
		s.Solved += r.Solved
	}
	for _, variant := range game.Variants() {
		r := recordOf(records, variant)
		s.Games[variant] = Stats{Solved: s.Solved, Run: r.Run, BestRun: r.BestRun, Level: levelOf(r)}
		s.Run, s.BestRun, s.Level = max(s.Run, r.Run), max(s.BestRun, r.BestRun), max(s.Level, levelOf(r))
	}
	return s
}

func recordOf(records []store.PuzzleRecord, variant game.Variant) store.PuzzleRecord {
	if at := slices.IndexFunc(records, func(r store.PuzzleRecord) bool { return r.Variant == variant }); at >= 0 {
		return records[at]
	}
	return store.PuzzleRecord{Variant: variant}
}

func levelOf(r store.PuzzleRecord) int { return 1 + r.Step/stepsInLevel }

// Own is how the session's player stands, and what waits for an answer.
type Own struct {
	Summary
	Open []game.Rules // of the kept puzzles
}

// OwnStats reads how the session's player stands.
func OwnStats(s *arena.Session) (own Own, err error) {
	err = arena.CoreOf(s).Read(func(tx *store.Tx, player int64) error {
		own = Own{Summary: StatsIn(tx, player)}
		for _, p := range tx.OpenPuzzles(player) {
			if !p.Timed {
				own.Open = append(own.Open, p.Rules)
			}
		}
		return nil
	})
	return own, err
}

// countAnswer puts a puzzle that has just ended into its player's record.
func countAnswer(tx *store.Tx, p store.Puzzle) {
	before := recordOf(tx.PuzzleRecords(p.Player), p.Rules.Variant)
	r, right := before, p.Answer == string(p.Secret)
	if right {
		r.Solved++
	}
	// A success below the player's own level, or a miss above it, says nothing about that level.
	switch own := levelOf(r); {
	case p.Rules != game.Default(p.Rules.Variant), right && p.Hints > 0:
	case right:
		r.Run++
		r.BestRun = max(r.BestRun, r.Run)
		if p.Level >= own {
			r.Step = min(r.Step+1, Levels*stepsInLevel-1)
		}
	default:
		r.Run = 0
		if p.Level <= own {
			r.Step = max(r.Step-stepsInLevel, 0)
		}
	}
	if r != before {
		r.Player = p.Player
		tx.SavePuzzleRecord(r)
	}
}
