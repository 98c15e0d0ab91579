package tui

import (
	"fmt"
	"slices"

	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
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
	title := layout.First(width-len(place)-2, rulesTitles(r.Key.Rules, phrase.If(r.Key.Bots, "bots"))...)
	lines := append([]string{v.heading(title+place, width)}, drawFigures(l, width,
		figure{skillFigure(l, r.Row.Skill), "skill"},
		figure{phrase.If(r.SolverMean > 0, fmt.Sprintf("%.2f", r.SolverMean)), "solver"},
		figure{fmt.Sprintf("%d of %d", r.Row.Rank, r.Players), "rank" + phrase.If(r.Row.Provisional, " (provisional)")},
		counted(r.Tally.Games, "game"),
		counted(r.Tally.Wins, "win"),
		figure{fmt.Sprintf("%.2f", r.Tally.Average), "average"})...)

	chartHeight := 3
	if v.isTall() {
		lines, chartHeight = append(lines, ""), 5
	}
	meaning := phrase.SkillMeaning(r.Key.Rules)
	if skill.Measurable(r.Key.Rules) {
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
	lines := []string{l.Dim.On("Trend of skill, last " + plural(r.Row.Skill.Games, "game"))}
	labels, rows := phrase.TrendChart(r.Trend, width-axis, height, l.ASCII)
	for i, row := range rows {
		lines = append(lines, l.Dim.On(labels[i]+" │")+l.Accent.On(row))
	}
	first, last := fmt.Sprintf("from %.2f", r.Trend[0]), fmt.Sprintf("to %.2f", r.Trend[len(r.Trend)-1])
	return append(lines, layout.Spaces(len(labels[0])+2)+l.Dim.On(layout.Spread(first, last, width-axis)))
}
