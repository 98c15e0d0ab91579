package phrase

import (
	"fmt"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
)

// CodeSize describes the codes that rules allow: "4 pegs, 6 colors, no repeats".
func CodeSize(rules game.Rules) string {
	return strings.Join(rules.Size(), ", ") + If(rules.NoRepeats, ", no repeats")
}

// PuzzleTally sums up a player's puzzles.
func PuzzleTally(s puzzles.Stats) string {
	return fmt.Sprintf("%d solved, %d in a row, best run %d", s.Solved, s.Run, s.BestRun)
}

// PuzzleLevelNote says so if a puzzle does not have the level that was sought.
func PuzzleLevelNote(p puzzles.View) string {
	return If(p.Level != p.Asked,
		fmt.Sprintf("No level %d puzzle turned up on this board, so this one is level %d.", p.Asked, p.Level))
}

// PuzzleRun says what an ended puzzle has done to the player's run and level.
func PuzzleRun(p puzzles.View) (text string) {
	before, after := p.Before, p.After
	switch {
	case p.Passed:
		return "You opened another puzzle meanwhile, so this one is no part of a run."
	case p.Outcome != game.Won:
		text = If(before.Run > 1, fmt.Sprintf("That ends your run of %d.", before.Run))
	case after.Run > 1 && after.BestRun > before.BestRun:
		text = fmt.Sprintf("%d in a row, your best yet.", after.Run)
	case after.Run > 1:
		text = fmt.Sprintf("%d in a row.", after.Run)
	default:
		text = fmt.Sprintf("That makes %s.", Plural(after.Solved, "puzzle"))
	}
	switch {
	case after.Level > before.Level:
		text += fmt.Sprintf(" Up to level %d.", after.Level)
	case after.Level < before.Level:
		text += fmt.Sprintf(" Back to level %d.", after.Level)
	}
	return strings.TrimSpace(text)
}
