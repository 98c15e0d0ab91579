package jsonl

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/puzzle"
)

// PuzzleSummary is how a player stands in all puzzles, and in each game's.
func PuzzleSummary(s puzzles.Summary) Object {
	variants := List(game.Variants(), func(v game.Variant) Object {
		return Object{"variant", v, "run", s.Games[v].Run, "best_run", s.Games[v].BestRun, "level", s.Games[v].Level}
	})
	return Object{"puzzles", puzzleStats(s.Stats), "puzzle_variants", variants}
}

func puzzleStats(s puzzles.Stats) Object {
	return Object{"solved", s.Solved, "run", s.Run, "best_run", s.BestRun, "level", s.Level}
}

// clues writes a puzzle's rows as feedback events.
func clues(view puzzles.View) []Object {
	return List(view.Clues, func(clue game.Row) Object { return feedbackEvent(view.Rules, clue, 1) })
}

func stepEvent(step puzzles.Step) Object {
	ruledOut := List(step.RuledOut, func(out puzzle.RuledOut) Object {
		return Object{"place", out.Place, "symbols", out.Symbols}
	})
	return Object{"event", "step", "rows", Array(step.Rows), "reason", step.Reason, "ruled_out", ruledOut}
}

func (v *voice) PuzzleStart(view puzzles.View) { v.puzzleStart(view, nil) }

func (v *voice) puzzleStart(view puzzles.View, more Object) {
	v.event("start", "game", view.ID, Game(view.Rules), "guesses_left", 1, "ranked", false, "history", []Object{},
		"level", view.Level, "steps", List(view.Steps, stepEvent), more, "clues", clues(view))
}

func (v *voice) PuzzleBoard(view puzzles.View) {
	v.event("board", "history", []Object{}, "guesses_left", 1, "clues", clues(view))
}

func (v *voice) PuzzleStep(view puzzles.View) {
	Emit(v.Console, stepEvent(view.Steps[len(view.Steps)-1]))
}

func (v *voice) PuzzleEnd(view puzzles.View) {
	v.puzzleEnd(view, Object{"puzzles", puzzleStats(view.After), "hints", view.Hints})
}

func (v *voice) puzzleEnd(view puzzles.View, more Object) {
	guesses := 0
	if answer := view.Answer; answer.Guess != "" {
		guesses = 1
		Emit(v.Console, feedbackEvent(view.Rules, answer, 0), Optional("ruled_out_by", view.Broken),
			Optional("reason", phrase.WhyNot(view.Rules, view.Clues, answer.Guess)))
	}
	v.event("end", "outcome", view.Outcome, "guesses", guesses, "secret", view.Secret, more,
		"steps", List(view.Steps, stepEvent))
}

func (v *voice) SprintPuzzle(view puzzles.SprintView, left time.Duration) {
	v.puzzleStart(view.Puzzle, Object{"seconds_left", Seconds(left)})
}

func (v *voice) SprintAnswer(view puzzles.SprintView) { v.puzzleEnd(view.Puzzle, nil) }

func (v *voice) SprintSummary(view puzzles.SprintView) {
	solutions := List(view.Missed, func(p puzzles.View) Object {
		return Object{"level", p.Level, "clues", clues(p), "secret", p.Secret, "steps", List(p.Steps, stepEvent)}
	})
	v.event("summary", "solved", view.Solved, "missed", len(view.Missed), "best", max(view.Best, view.Solved),
		Optional("rank", view.Top.Own.Rank), "solutions", solutions)
}
