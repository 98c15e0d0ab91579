package tui

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// fact is one line of how a game went.
type fact struct {
	name, value string
	remark      string // styled, and the first thing to go where space is short
}

// finishCard takes the place of the notes once a game has ended.
func finishCard(l *look.Look, outcome game.Outcome, facts []fact, next keyHint, width, height int) []string {
	ink, wordings := l.Bad, []string{"GAME OVER", "OVER"}
	if outcome == game.Won {
		ink, wordings = l.Good, []string{"SOLVED", "WON!"}
	}
	lines := banner(l, ink, width, height/5, wordings...)
	if lines == nil {
		lines = []string{ink.On(wordings[0])}
	}
	lines = append(lines, "")
	if len(lines) > int(look.Huge) {
		lines = append(lines, "")
	}
	const nameWidth, largeFiguresFrom = len("Guesses  "), 36
	for _, f := range facts {
		name := l.Dim.On(layout.Left(f.name, nameWidth))
		if large := l.Letters(l.Strong, f.value, look.Tall); large != nil &&
			height >= largeFiguresFrom && nameWidth+layout.Width(large[0]) <= width {
			blank := layout.Spaces(nameWidth)
			lines = append(lines, blank+large[0],
				layout.First(width, name+large[1]+"  "+f.remark, name+large[1]), blank+large[2], "")
			continue
		}
		line := name + l.Strong.On(f.value)
		lines = append(lines,
			layout.First(width, layout.Left(line, nameWidth+len("10.00 "))+f.remark, line+" "+f.remark, line))
	}
	if next.key != "" {
		lines = append(lines, "", l.Badge.On(l.KeyTip(" "+next.key+"  "+next.does+" ")))
	}
	return append(lines, "")
}

// againstPar compares a won game with the solver's.
func againstPar(l *look.Look, g views.Game, par int) string {
	switch over := len(g.Rows) - par; {
	case g.Outcome != game.Won:
		return ""
	case over < 0:
		return l.Good.On(fmt.Sprintf("you: %d under", -over))
	case over > 0:
		return l.Dim.On(fmt.Sprintf("you: %d over", over))
	}
	return l.Good.On("you: on par")
}

// skillChange draws how skill has moved, where lower is better.
func skillChange(l *look.Look, by float64) string {
	switch text := fmt.Sprintf("%.2f", max(by, -by)); {
	case text == "0.00":
		return l.Dim.On("same")
	case by < 0:
		return l.Good.On(text + " better")
	default:
		return l.Warn.On(text + " worse")
	}
}

// resultLines announces the end of a game: a badge, and what follows from it.
func (v *visit) resultLines(g views.Game, more ...string) []string {
	badge := v.look.BadBadge
	if g.Outcome == game.Won {
		badge = v.look.GoodBadge
	}
	return v.resultUnder(badge, outcomeText(g), g, more...)
}

// resultUnder is resultLines with a badge of the caller's own.
func (v *visit) resultUnder(badge look.Ink, headline string, g views.Game, more ...string) []string {
	if g.Secret != "" && g.Outcome != game.Won {
		more = slices.Insert(more, 0, secretText(g))
	}
	if adjusted := phrase.Adjusted(g); adjusted != "" && v.isTall() {
		more = append(more, adjusted)
	}
	width := v.innerWidth(0)
	texts := wrapInBadge(badge, headline, width)
	for _, text := range more {
		texts = append(texts, layout.Wrap(text, width)...)
	}
	return layout.Pack(texts, " ", width)
}
