package report

import (
	"fmt"
	"io"

	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/leaderboard"
)

func rankedText(w io.Writer, figures stats.Figures) {
	for i, r := range figures.Ranked {
		fmt.Fprintf(w, "%sRanked: %s\n", phrase.If(i > 0, "\n"), line.LeaderboardTitle(r.Plain.Key))
		if r.Skill.Games > 0 {
			fmt.Fprintln(w, line.SkillSentence(r.Plain.Key.Rules, r.Skill))
		}
		if r.SolverMean > 0 {
			fmt.Fprintf(w, "The solver's mean is %.2f.\n", r.SolverMean)
		}
		fmt.Fprintf(w, "%s, %s, %.2f guesses on average.\n",
			phrase.Plural(r.Tally.Games, "game"), phrase.Plural(r.Tally.Wins, "win"), r.Tally.Average)
		if r.BySkill.Row.Rank > 0 {
			printRank(w, r.BySkill, "by skill")
		}
		fmt.Fprintf(w, "Rank by the plain average of the last %s:\n", phrase.Plural(leaderboard.ScoredGames, "game"))
		printRank(w, r.Plain, "in "+line.LeaderboardTitle(r.Plain.Key))
		printTrend(w, r.Trend)
		if r.Tally.Wins > 0 {
			fmt.Fprintln(w)
			line.PrintHistogram(w, r.Tally)
		}
	}
}

func printRank(w io.Writer, rank stats.Rank, where string) {
	fmt.Fprintf(w, "Number %d of %d %s%s\n",
		rank.Row.Rank, rank.Players, where, phrase.If(rank.Row.Provisional, " (provisional)"))
}

// printTrend gives it in words first, for a screen reader.
func printTrend(w io.Writer, trend []float64) {
	if len(trend) == 0 {
		return
	}
	fmt.Fprintf(w, "\nTrend: from %.2f to %.2f (lower is better)\n", trend[0], trend[len(trend)-1])
	labels, rows := phrase.TrendChart(trend, 41, 4, true)
	for i, row := range rows {
		fmt.Fprintf(w, "%s |%s\n", labels[i], row)
	}
}

func rankedObject(r stats.Ranked) jsonl.Object {
	return jsonl.Object{
		jsonl.Game(r.Plain.Key.Rules), "bots", r.Plain.Key.Bots,
		"games", r.Tally.Games, "wins", r.Tally.Wins, "average", r.Tally.Average,
		"histogram", append([]int{}, r.Tally.Histogram...),
		jsonl.Skill(r.Skill), "trend", r.Trend, jsonl.Optional("skill_rank", r.BySkill.Row.Rank),
		jsonl.Optional("solver_mean", r.SolverMean),
	}
}
