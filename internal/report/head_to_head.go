package report

import (
	"fmt"
	"io"

	"codebreaker/internal/arena"
	"codebreaker/internal/jsonl"
)

func headToHeadText(w io.Writer, stats arena.Stats) {
	if r := stats.HeadToHead; r != nil && *r != (arena.Record{}) {
		fmt.Fprintf(w, "Head to head, in duels and races: you won %d, %s won %d, %d drawn\n", r.Wins, stats.Name, r.Losses, r.Draws)
	}
}

func headToHeadJSON(stats arena.Stats) jsonl.Object {
	r := stats.HeadToHead
	if r == nil {
		return nil
	}
	return jsonl.Object{"head_to_head", jsonl.Object{"wins", r.Wins, "losses", r.Losses, "draws", r.Draws}}
}
