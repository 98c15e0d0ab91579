package line

import (
	"fmt"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
)

func (v *voice) PuzzleStart(view puzzles.View) {
	v.greet()
	v.Aside("%s", view.Rules.Variant.Legend())
	if note := phrase.PuzzleLevelNote(view); note != "" {
		v.Aside("%s", note)
	}
	v.Say("Puzzle, level %d: %s, %s.", view.Level, view.Rules.Variant.Title(), phrase.CodeSize(view.Rules))
	v.Say("Exactly one code fits these rows, and you have one answer.\n%s", clueLines(view))
}

func (v *voice) PuzzlePrompt() { v.Say("Your answer:") }

func (v *voice) PuzzleBoard(view puzzles.View) { v.Aside("%s", clueLines(view)) }

func (v *voice) PuzzleEnd(view puzzles.View) {
	switch code := view.Rules.FormatCode(view.Secret); view.Outcome {
	case game.Won:
		v.Say("Solved! The code is %s.", code)
	case game.Lost:
		v.Say("Wrong: %s.\nThe code was %s.", phrase.WhyNot(view.Rules, view.Clues, view.Answer.Guess), code)
	default:
		v.Say("No answer. The code was %s.", code)
	}
	if run := phrase.PuzzleRun(view); run != "" {
		v.Aside("%s", run)
	}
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
