package line

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
)

func (v *voice) PuzzleStart(view puzzles.View) {
	v.greet()
	v.Aside("%s", view.Rules.Variant.Legend())
	if view.Resumed {
		v.Aside("This is the puzzle that you left open. For another, add --new.")
	}
	SayAny(v.Err, phrase.PuzzleLevelNote(view))
	v.Say("Puzzle, level %d: %s, %s.", view.Level, view.Rules.Variant.Title(), phrase.CodeSize(view.Rules))
	v.Say("Exactly one code fits these rows, and you have one answer.\n%s", clueLines(view))
	if len(view.Steps) > 0 {
		v.Aside("%s\n%s", stepLines(view.Steps, 0), notesLine(view))
	}
}

func (v *voice) PuzzleBoard(view puzzles.View) {
	v.Aside("%s%s", clueLines(view), phrase.If(len(view.Steps) > 0, "\n"+notesLine(view)))
}

func (v *voice) PuzzleStep(view puzzles.View) {
	v.Aside("%s\n%s", stepLines(view.Steps, len(view.Steps)-1), notesLine(view))
}

func (v *voice) PuzzleEnd(view puzzles.View) {
	v.puzzleOutcome(view)
	if view.Outcome != game.Won {
		v.Aside("The way to it:\n%s", stepLines(view.Steps, 0))
	}
	SayAny(v.Err, phrase.PuzzleRun(view))
}

func (v *voice) puzzleOutcome(view puzzles.View) {
	switch code := view.Rules.FormatCode(view.Secret); view.Outcome {
	case game.Won:
		v.Say("Solved! The code is %s.", code)
	case game.Lost:
		v.Say("Wrong: %s.\nThe code was %s.", phrase.WhyNot(view.Rules, view.Clues, view.Answer.Guess), code)
	default:
		v.Say("No answer. The code was %s.", code)
	}
}

func (v *voice) SprintPuzzle(view puzzles.SprintView, left time.Duration) {
	if view.Solved+len(view.Missed) == 0 {
		v.greet()
		v.Aside("%s\n%s", phrase.SprintRules(), view.Puzzle.Rules.Variant.Legend())
	}
	v.Say("Puzzle, level %d. %d solved, %.0f seconds left.\n%s",
		view.Puzzle.Level, view.Solved, left.Seconds(), clueLines(view.Puzzle))
}

func (v *voice) SprintAnswer(view puzzles.SprintView) {
	v.puzzleOutcome(view.Puzzle)
	if view.Puzzle.Outcome == game.Lost {
		v.Aside("%s", phrase.SprintMissCost())
	}
}

func (v *voice) SprintSummary(view puzzles.SprintView) {
	for _, missed := range view.Missed {
		v.Aside("The way to %s, which you missed:\n%s\n%s",
			missed.Rules.FormatCode(missed.Secret), clueLines(missed), stepLines(missed.Steps, 0))
	}
	v.Say("The sprint is over: %s", phrase.SprintScore(view))
}

// clueLines reads a puzzle's rows out, a line for each.
func clueLines(view puzzles.View) string {
	lines := make([]string, len(view.Clues))
	for i, clue := range view.Clues {
		lines[i] = fmt.Sprintf("Row %d: %s  %s",
			i+1, view.Rules.FormatCode(clue.Guess), view.Rules.FormatFeedback(clue.Feedback))
	}
	return strings.Join(lines, "\n")
}

// stepLines reads out the steps from an index on, a line for each.
func stepLines(steps []puzzles.Step, from int) string {
	var lines []string
	for i := from; i < len(steps); i++ {
		lines = append(lines, fmt.Sprintf("Step %d: %s", i+1, steps[i].Reason))
	}
	return strings.Join(lines, "\n")
}

// notesLine says what the steps so far leave for each place.
func notesLine(view puzzles.View) string {
	var places []string
	for i, symbols := range puzzles.Left(view.Rules, view.Steps) {
		places = append(places, fmt.Sprintf("place %d: %s", i+1, strings.Join(strings.Split(symbols, ""), " ")))
	}
	return "Still possible in " + strings.Join(places, "; ") + "."
}
