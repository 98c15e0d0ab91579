package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/phrase"
	"codebreaker/tui/internal/chart"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// openStats shows the named player's figures, or with "" one's own.
func openStats(v *visit, back tea.Model, name string) (tea.Model, error) {
	stats, err := v.session.Stats(name)
	if err != nil {
		return nil, err
	}
	screen := &pager{visit: v, back: back, title: "Stats · " + stats.Name}
	screen.text = func(width int) []string {
		var blocks []func(width int) []string
		for _, of := range stats.Variants {
			blocks = append(blocks, func(width int) []string {
				return slices.Concat(
					[]string{v.heading(of.Variant.Title(), width)},
					figures(v.look, of.Tally, of.Streak),
					[]string{"", v.look.Dim.On("Wins by number of guesses")},
					chart.Histogram(v.look, of.Tally.Histogram, 0, width))
			})
		}
		lines := layout.Blocks(width, blocks...)
		if uncounted := joinNonEmpty(" and ",
			phrase.If(stats.RoomGames > 0, plural(stats.RoomGames, "room game")),
			phrase.If(stats.StruckGames > 0, plural(stats.StruckGames, "struck game"))); uncounted != "" {
			lines = append(append(lines, ""), v.dimmed("Not counted here: "+uncounted+".")...)
		}
		return append(lines, rankLines(v, stats.Ranks, width)...)
	}
	screen.extras = []choice{{key: "n", label: "another player", open: leadsTo(func() *prompt {
		return &prompt{
			visit: v, back: screen, title: "Stats", question: "Whose stats?", about: "A name as it stands on a leaderboard.",
			answer: func(name string) (tea.Model, error) { return openStats(v, back, name) },
		}
	})}}
	return screen, nil
}

func rankLines(v *visit, ranks []arena.Rank, width int) []string {
	if len(ranks) == 0 {
		return nil
	}
	lines := []string{"", v.heading("Ranks", width)}
	for _, rank := range ranks {
		place := v.look.Strong.On(fmt.Sprintf("%d of %d", rank.Row.Rank, rank.Players)) + "  " + scoreText(rank.Row, rank.Key)
		name := layout.First(width-layout.Width(place)-1, rulesTitles(rank.Key.Rules, phrase.If(rank.Key.Bots, "bots"))...)
		lines = append(lines, layout.Spread(name, place, width))
	}
	return lines
}

// figures draws a tally as numbers over their labels.
func figures(l *look.Look, tally arena.Tally, streak arena.Streak) []string {
	var numbers, labels string
	average := "-"
	if tally.Games > 0 {
		average = fmt.Sprintf("%.2f", tally.Average)
	}
	for _, figure := range [][2]string{
		{fmt.Sprint(tally.Games), "games"},
		{fmt.Sprint(tally.Wins), "wins"},
		{average, "average"},
		{fmt.Sprint(streak.Current), "streak"},
		{fmt.Sprint(streak.Best), "best"},
	} {
		width := max(len(figure[0]), len(figure[1])) + 2
		numbers, labels = numbers+layout.Left(figure[0], width), labels+layout.Left(figure[1], width)
	}
	return []string{l.Strong.On(strings.TrimSpace(numbers)), l.Dim.On(strings.TrimSpace(labels))}
}
