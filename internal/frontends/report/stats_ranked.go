package report

import (
	"fmt"
	"io"

	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

func (c *Call) rankedText(w io.Writer, figures stats.Figures) {
	for i, r := range figures.Ranked {
		fmt.Fprintf(w, "%sRanked: %s\n", phrase.If(i > 0, "\n"), line.LeaderboardTitle(r.Key))
		fmt.Fprintln(w, line.SkillSentence(r.Key.Rules, r.Row.Skill))
		if r.SolverMean > 0 {
			fmt.Fprintf(w, "The solver's mean is %.2f.\n", r.SolverMean)
		}
		fmt.Fprintf(w, "%s, %s, %.2f guesses on average.\n",
			phrase.Plural(r.Tally.Games, "game"), phrase.Plural(r.Tally.Wins, "win"), r.Tally.Average)
		fmt.Fprintf(w, "Number %d of %d by skill%s\n", r.Row.Rank, r.Players, phrase.If(r.Row.Provisional, " (provisional)"))
		c.printTrend(w, r.Trend)
		if r.Tally.Wins > 0 {
			fmt.Fprintln(w)
			line.PrintHistogram(w, r.Tally, c.drawsCharts())
		}
	}
}

func (c *Call) printTrend(w io.Writer, trend []float64) {
	if len(trend) == 0 {
		return
	}
	fmt.Fprintf(w, "\nTrend: from %.2f to %.2f (lower is better)\n", trend[0], trend[len(trend)-1])
	if !c.drawsCharts() {
		return
	}
	labels, rows := phrase.TrendChart(trend, 41, 4, true)
	for i, row := range rows {
		fmt.Fprintf(w, "%s |%s\n", labels[i], row)
	}
}

func rankedObject(r stats.Ranked) jsonl.Object {
	return jsonl.Object{
		jsonl.Game(r.Key.Rules), "bots", r.Key.Bots,
		"games", r.Tally.Games, "wins", r.Tally.Wins, "average", r.Tally.Average,
		"histogram", append([]int{}, r.Tally.Histogram...),
		jsonl.Skill(r.Row.Skill), "trend", r.Trend, "skill_rank", r.Row.Rank,
		jsonl.Optional("solver_mean", r.SolverMean),
	}
}
