package report

import (
	"fmt"
	"io"

	"codebreaker/internal/arena"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/phrase"
)

func puzzlesText(w io.Writer, stats arena.Stats) {
	if stats.Puzzles.Solved > 0 {
		fmt.Fprintf(w, "Puzzles: %s, level %d\n", phrase.PuzzleTally(stats.Puzzles), stats.Puzzles.Level)
	}
}

func puzzlesJSON(stats arena.Stats) jsonl.Object {
	return jsonl.Object{"puzzles", jsonl.PuzzleStats(stats.Puzzles)}
}
