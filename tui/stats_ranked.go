package tui

import (
	"fmt"
	"slices"

	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// rankedLines draws one of the sets of rules under which a player is ranked.
func rankedLines(v *visit, all []stats.Ranked, shown, width int) []string {
	if len(all) == 0 {
		return []string{v.heading("Ranked games", width), v.look.Dim.On("None finished yet.")}
	}
	r, l := all[shown], v.look
	place := phrase.If(len(all) > 1, fmt.Sprintf(" (%d/%d)", shown+1, len(all)))
	title := layout.First(width-len(place)-2, rulesTitles(r.Plain.Key.Rules, phrase.If(r.Plain.Key.Bots, "bots"))...)
	lines := append([]string{v.heading(title+place, width)}, numbers(l, width,
		figure{skillFigure(l, r.Skill), "skill"},
		figure{phrase.If(r.SolverMean > 0, fmt.Sprintf("%.2f", r.SolverMean)), "solver"},
		figure{phrase.If(r.BySkill.Row.Rank > 0, fmt.Sprintf("%d of %d", r.BySkill.Row.Rank, r.BySkill.Players)),
			"rank" + phrase.If(r.BySkill.Row.Provisional, " (provisional)")},
		counted(r.Tally.Games, "game"),
		counted(r.Tally.Wins, "win"),
		figure{fmt.Sprintf("%.2f", r.Tally.Average), "average"})...)

	chartHeight := 3
	if v.roomy() {
		lines, chartHeight = append(lines, ""), 5
	}
	meaning := phrase.SkillMeaning(r.Plain.Key.Rules)
	if skill.Measurable(r.Plain.Key.Rules) {
		meaning = "Skill is guesses a game with the luck taken out. Lower is better."
	}
	return slices.Concat(lines, layout.Blocks(width,
		func(width int) []string { return trendChart(l, r, width, chartHeight) },
		func(width int) []string { return winsChart(l, r.Tally, width) }), v.dimmed(meaning))
}

func skillFigure(l *look.Look, s skill.Summary) string {
	return joinNonEmpty(" ", phrase.If(s.Games > 0, phrase.Guesses(s.Mean)), phrase.Margin(s, l.ASCII))
}

func trendChart(l *look.Look, r stats.Ranked, width, height int) []string {
	const axis = len("10.0 |")
	if len(r.Trend) == 0 {
		return []string{l.Dim.On("Trend of skill"), l.Dim.On("It shows from the second game on.")}
	}
	lines := []string{l.Dim.On("Trend of skill, last " + plural(r.Skill.Games, "game"))}
	labels, rows := phrase.TrendChart(r.Trend, width-axis, height, l.ASCII)
	for i, row := range rows {
		lines = append(lines, l.Dim.On(labels[i]+" │")+l.Accent.On(row))
	}
	first, last := fmt.Sprintf("from %.2f", r.Trend[0]), fmt.Sprintf("to %.2f", r.Trend[len(r.Trend)-1])
	return append(lines, layout.Spaces(len(labels[0])+2)+l.Dim.On(layout.Spread(first, last, width-axis)))
}

// rankLines lists the player's rank on every leaderboard, by the plain average.
func rankLines(v *visit, ranked []stats.Ranked, width int) []string {
	if len(ranked) == 0 {
		return nil
	}
	lines := []string{v.heading("Ranks by the last "+plural(leaderboard.ScoredGames, "game"), width)}
	for _, r := range ranked {
		rank := r.Plain
		place := v.look.Strong.On(fmt.Sprintf("%d of %d", rank.Row.Rank, rank.Players)) +
			fmt.Sprintf("  %.2f", rank.Row.Average)
		name := layout.First(width-layout.Width(place)-1, rulesTitles(rank.Key.Rules, phrase.If(rank.Key.Bots, "bots"))...)
		lines = append(lines, layout.Spread(name, place, width))
	}
	return lines
}
