package phrase

import (
	"fmt"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
)

// PuzzleTally sums up a player's puzzles.
func PuzzleTally(s puzzles.Stats) string {
	return fmt.Sprintf("%d solved, %d in a row, best run %d", s.Solved, s.Run, s.BestRun)
}

// PuzzleLevels gives a player's level in each game: "Mastermind level 3, Master Mild level 1".
func PuzzleLevels(s puzzles.Summary) string {
	var levels []string
	for _, variant := range game.Variants() {
		levels = append(levels, fmt.Sprintf("%s level %d", variant.Title(), s.Games[variant].Level))
	}
	return strings.Join(levels, ", ")
}

// PuzzleGiveUpCost is GiveUpCost for a puzzle.
func PuzzleGiveUpCost(p puzzles.View) string {
	return If(p.Counts(), "It counts as a miss, which ends your run and can lower your level.")
}

// PuzzleLevelNote says so if a puzzle does not have the level that was sought.
func PuzzleLevelNote(p puzzles.View) string {
	return If(p.Level != p.Asked,
		fmt.Sprintf("No level %d puzzle turned up under these rules, so this one is level %d.", p.Asked, p.Level))
}

// PuzzleRun says what an ended puzzle has done to the player's run and level.
func PuzzleRun(p puzzles.View) (text string) {
	before, after := p.Before, p.After
	switch {
	case p.Elsewhere:
		return "This puzzle had already ended in another window, and that is what counts."
	case !p.Counts():
		return "Only puzzles at the default rules count towards your level and run."
	case p.Outcome == game.Won && p.Hints > 0:
		return fmt.Sprintf("That took %s%s.", Plural(p.Hints, "hint"),
			If(after.Run > 0, fmt.Sprintf(", so your run stays at %d", after.Run)))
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

// SprintRules says how a sprint goes.
func SprintRules() string {
	return fmt.Sprintf("Solve as many puzzles as you can in %.0f minutes. They get harder as you go, "+
		"and a miss costs %.0f seconds.", puzzles.SprintTime.Minutes(), puzzles.MissCost.Seconds())
}

// SprintMissCost follows a wrong answer in a sprint.
func SprintMissCost() string {
	return fmt.Sprintf("That costs %.0f seconds.", puzzles.MissCost.Seconds())
}

// SprintScore sums up a sprint that is over.
func SprintScore(s puzzles.SprintView) string {
	text := fmt.Sprintf("%d solved, %d missed.", s.Solved, len(s.Missed))
	switch own := s.Top.Own; {
	case own.Rank == 0:
		return text
	case s.Solved > s.Best:
		return fmt.Sprintf("%s That is your best yet, and number %d of %d.", text, own.Rank, s.Top.Players)
	default:
		return fmt.Sprintf("%s Your best is %d, which is number %d of %d.", text, own.Solved, own.Rank, s.Top.Players)
	}
}
