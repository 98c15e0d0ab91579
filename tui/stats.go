package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"codebreaker/internal/features/hints"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/chart"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/scroll"
)

// statsSection is one subject below the ranked games. Its lines take at most
// sectionWidth cells, and it has none if there is nothing to tell.
type statsSection func(l *look.Look, summary stats.Figures) (title string, lines []string)

const sectionWidth = 35

var statsSections = []statsSection{dailiesSection, roomGamesSection, headToHeadSection, puzzlesSection}

// openStats shows the named player's figures, or with "" one's own.
func openStats(v *visit, back screen, name string) (screen, error) {
	summary, err := stats.Of(v.session, name)
	if err != nil {
		return nil, err
	}
	var mistake hints.Mistake // it takes the solver, so it is not read again
	if summary.HeadToHead == nil {
		mistake, err = hints.UsualMistake(v.ctx, v.session)
		v.showArenaError(err)
	}
	shown := 0 // an index in stats.Ranked
	p := &pager{visit: v, back: back}
	p.text = func(width int) []string {
		lines := rankedLines(v, summary.Ranked, shown, width)
		if mistake.Times > 0 {
			lines = slices.Concat(layout.Wrap(phrase.Mistake(mistake), width), []string{""}, lines)
		}
		for _, part := range [][]string{sectionLines(v, summary, width), totalLines(v, summary, width)} {
			if len(part) > 0 {
				lines = slices.Concat(lines, []string{""}, part)
			}
		}
		if voided := summary.VoidedGames; voided > 0 {
			lines = append(append(lines, ""), v.dimmed("Not counted here: "+plural(voided, "voided game")+".")...)
		}
		return lines
	}
	otherRules := choice{key: "tab", label: "other rules", open: leadsTo(func() *pager {
		shown = (shown + 1) % len(summary.Ranked)
		p.scroll = scroll.Position{}
		return p
	})}
	askName := &prompt{
		visit: v, back: p, title: "Stats", question: "Whose stats?", about: "A name as it stands on a leaderboard.",
		answer: func(name string) (screen, error) { return openStats(v, back, name) },
	}
	anotherPlayer := choice{key: "o", label: "other player", open: askName.open}
	var timer rereadTimer
	timer.due(v) // they have just been read
	p.reread = func() {
		if timer.due(v) {
			latest, err := stats.Of(v.session, name)
			v.showArenaError(err)
			if err == nil {
				summary, shown = latest, indexOfShown(summary.Ranked, latest.Ranked, shown)
			}
		}
		if summary.HeadToHead == nil { // the player's own
			summary.Name = phrase.OwnName(v.session)
		}
		p.title, p.actions = "Stats · "+summary.Name, []choice{anotherPlayer}
		if len(summary.Ranked) > 1 {
			p.actions = []choice{otherRules, anotherPlayer}
		}
		if mistake.Times > 0 {
			p.actions = append(p.actions, choice{key: "h", label: "teach me",
				open: func() (screen, error) { return openLesson(v, p, mistake.Lesson) }})
		}
	}
	return p, nil
}

func sectionLines(v *visit, summary stats.Figures, width int) []string {
	var blocks []func(width int) []string
	for _, section := range statsSections {
		if title, lines := section(v.look, summary); len(lines) > 0 {
			blocks = append(blocks, func(width int) []string {
				return append([]string{v.heading(title, width)}, lines...)
			})
		}
	}
	return layout.Blocks(width, blocks...)
}

func dailiesSection(l *look.Look, summary stats.Figures) (string, []string) {
	var lines []string
	for _, of := range summary.Variants {
		if t := of.Dailies; t.Games > 0 {
			lines = append(lines, dailiesRow(of.Variant.Title(), t.Games, t.Wins, of.Streak.Current, of.Streak.Best))
		}
	}
	if lines == nil {
		return "", nil
	}
	return "Dailies", slices.Insert(lines, 0, l.Dim.On(dailiesRow("", "games", "wins", "streak", "best")))
}

func roomGamesSection(l *look.Look, summary stats.Figures) (string, []string) {
	if summary.Rooms.Games == 0 {
		return "", nil
	}
	return "Rooms", drawFigures(l, sectionWidth, counted(summary.Rooms.Games, "game"),
		figure{fmt.Sprint(summary.Rooms.Wins), "solved"})
}

func headToHeadSection(l *look.Look, summary stats.Figures) (string, []string) {
	r := summary.HeadToHead
	if r == nil || *r == (stats.Record{}) {
		return "", nil
	}
	return "Head to head", drawFigures(l, sectionWidth, figure{fmt.Sprint(r.Wins), "you won"},
		figure{fmt.Sprint(r.Losses), "you lost"}, figure{fmt.Sprint(r.Draws), "drawn"})
}

func puzzlesSection(l *look.Look, summary stats.Figures) (string, []string) {
	p := summary.Puzzles
	if p.Solved == 0 {
		return "", nil
	}
	return "Puzzles", drawFigures(l, sectionWidth,
		figure{strconv.Itoa(p.Solved), "solved"}, figure{strconv.Itoa(p.Run), "run"},
		figure{strconv.Itoa(p.BestRun), "best run"}, figure{strconv.Itoa(p.Level), "level"})
}

// totalLines covers all solo games and dailies, whatever their rules.
func totalLines(v *visit, summary stats.Figures, width int) []string {
	if summary.Tally.Games == 0 {
		return nil
	}
	var blocks []func(width int) []string
	for _, of := range summary.Variants {
		blocks = append(blocks, func(width int) []string {
			return slices.Concat(
				[]string{v.heading(dotted(of.Variant.Title(), "ranked or not"), width)},
				tallyFigures(v.look, of.Tally), []string{""}, winsChart(v.look, of.Tally, width))
		})
	}
	return layout.Blocks(width, blocks...)
}

// indexOfShown finds the rules in view again, in a list whose order may have changed.
func indexOfShown(before, now []stats.Ranked, shown int) int {
	if len(before) == 0 {
		return 0
	}
	return max(slices.IndexFunc(now, func(r stats.Ranked) bool { return r.Key == before[shown].Key }), 0)
}

func winsChart(l *look.Look, tally views.Tally, width int) []string {
	return append([]string{l.Dim.On("Wins by number of guesses")}, chart.Histogram(l, tally.Histogram, 0, width)...)
}

func dailiesRow(title string, games, wins, streak, best any) string {
	return fmt.Sprintf("%-11s %5v %5v %6v %4v", title, games, wins, streak, best)
}

// tallyFigures draws a tally as numbers over their labels.
func tallyFigures(l *look.Look, tally views.Tally, more ...figure) []string {
	average := "-"
	if tally.Games > 0 {
		average = fmt.Sprintf("%.2f", tally.Average)
	}
	return drawFigures(l, sectionWidth,
		append([]figure{counted(tally.Games, "game"), counted(tally.Wins, "win"), {average, "average"}}, more...)...)
}

// figure is a number to draw over its label.
type figure struct{ number, label string }

func counted(n int, noun string) figure {
	return figure{grouped(int64(n)), noun + phrase.If(n != 1, "s")}
}

// drawFigures draws as many on a line as fit, and leaves out those with no number.
func drawFigures(l *look.Look, width int, all ...figure) (lines []string) {
	gap := max(width/16, 2)
	var values, labels string
	endLine := func() {
		lines = append(lines, l.Strong.On(strings.TrimSpace(values)), l.Dim.On(strings.TrimSpace(labels)))
		values, labels = "", ""
	}
	for _, f := range all {
		if f.number == "" {
			continue
		}
		cells := max(layout.Width(f.number), layout.Width(f.label))
		if layout.Width(labels)+cells > width {
			endLine()
		}
		values, labels = values+layout.Left(f.number, cells+gap), labels+layout.Left(f.label, cells+gap)
	}
	endLine()
	return lines
}
