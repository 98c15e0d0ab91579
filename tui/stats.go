package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/tui/internal/layout"
)

// openStats shows the named player's figures, or with "" one's own.
func openStats(v *visit, back tea.Model, name string) (tea.Model, error) {
	stats, err := v.session.Stats(name)
	if err != nil {
		return nil, err
	}
	screen := &pager{visit: v, back: back, title: "Stats · " + stats.Name}
	screen.text = func(width int) []string {
		variant := func(of arena.VariantStats) func(int) []string {
			return func(width int) []string {
				return slices.Concat(
					[]string{v.heading(of.Variant.Title(), width)},
					figures(v.look, of.Tally, of.Streak),
					[]string{"", v.look.Dim.On("Wins by number of guesses")},
					histogram(v.look, of.Tally, 0, width))
			}
		}
		return append(columns(width, variant(stats.Variants[0]), variant(stats.Variants[1])), rankLines(v, stats.Ranks, width)...)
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
		var tag string
		if rank.Key.Bots {
			tag = "bots"
		}
		place := v.look.Strong.On(fmt.Sprintf("%d of %d", rank.Row.Rank, rank.Players)) + "  " + scoreText(rank.Row, rank.Key)
		name := layout.First(width-layout.Width(place)-1, rulesTitles(rank.Key.Rules, tag)...)
		lines = append(lines, layout.Spread(name, place, width))
	}
	return lines
}
