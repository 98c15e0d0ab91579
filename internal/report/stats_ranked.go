package report

import (
	"fmt"
	"io"

	"codebreaker/internal/arena"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
	"codebreaker/internal/phrase"
)

func rankedText(w io.Writer, stats arena.Stats) {
	for i, r := range stats.Ranked {
		fmt.Fprintf(w, "%sRanked: %s\n", phrase.If(i > 0, "\n"), line.BoardTitle(r.Key))
		fmt.Fprintf(w, "%s, %s, %.2f guesses on average.\n", phrase.Plural(r.Tally.Games, "game"), phrase.Plural(r.Tally.Wins, "win"), r.Tally.Average)
		line.PrintHistogram(w, r.Tally)
	}
}

func rankedJSON(stats arena.Stats) jsonl.Object {
	return jsonl.Object{"ranked", jsonl.List(stats.Ranked, func(r arena.RankedStats) jsonl.Object {
		return jsonl.Object{
			jsonl.Game(r.Key.Rules), "bots", r.Key.Bots,
			"games", r.Tally.Games, "wins", r.Tally.Wins, "average", r.Tally.Average, "histogram", append([]int{}, r.Tally.Histogram...),
		}
	})}
}
