package jsonl

import (
	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
)

// PuzzleStats is how a player stands in puzzles.
func PuzzleStats(s puzzles.Stats) Object {
	return Object{"solved", s.Solved, "run", s.Run, "best_run", s.BestRun, "level", s.Level}
}

// clues writes a puzzle's rows as feedback events.
func clues(view puzzles.View) []Object {
	return List(view.Clues, func(clue game.Row) Object { return feedbackEvent(view.Rules, clue, 1) })
}

func (v *voice) PuzzleStart(view puzzles.View) {
	v.event("start", Game(view.Rules), "guesses_left", 1, "ranked", false,
		"history", []Object{}, "level", view.Level, "clues", clues(view))
}

func (v *voice) PuzzleBoard(view puzzles.View) {
	v.event("board", "history", []Object{}, "guesses_left", 1, "clues", clues(view))
}

func (*voice) PuzzlePrompt() {}

func (v *voice) PuzzleEnd(view puzzles.View) {
	guesses := 0
	if answer := view.Answer; answer.Guess != "" {
		guesses = 1
		Emit(v.Console, append(feedbackEvent(view.Rules, answer, 0),
			Optional("ruled_out_by", view.Broken), Optional("reason", phrase.WhyNot(view.Rules, view.Clues, answer.Guess))))
	}
	v.event("end", "outcome", view.Outcome, "guesses", guesses, "secret", view.Secret, "puzzles", PuzzleStats(view.After))
}
