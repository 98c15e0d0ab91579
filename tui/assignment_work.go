package tui

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/tui/internal/layout"
)

// newWorkPager shows the host how one entrant is getting on in an assignment, and their games, the latest first.
func newWorkPager(v *visit, back screen, code string, seat int, name string) *pager {
	var r *rooms.Room
	var results []rooms.Result
	var timer rereadTimer
	reread := func() {
		if !timer.due(v) {
			return
		}
		detail, err := v.session.Detail(code)
		if err == nil {
			r, results = detail.Room, detail.OfSeat(seat)
			err = detail.Close()
		}
		v.showArenaError(err)
	}
	return &pager{visit: v, back: back, title: name, reread: reread, text: func(width int) []string {
		if len(results) == 0 {
			return nil
		}
		at := slices.IndexFunc(r.Players, func(p rooms.Player) bool { return p.Number == seat })
		lines := layout.Wrap(workText(v, r, r.Players[at]), width)
		for _, result := range slices.Backward(results) {
			if result.Outcome != rooms.Unplayed {
				lines = append(append(lines, ""), resultRows(v, r.Rules, result, width)...)
			}
		}
		return lines
	}}
}

func workText(v *visit, r *rooms.Room, p rooms.Player) string {
	w, now := p.Work, v.session.Now()
	return joinNonEmpty(" ",
		fmt.Sprintf("%s: %d of %s done, %d solved, grade %d.",
			phrase.Capitalized(string(w.Status(now))), w.Done, plural(r.Rounds, "round"), p.Solved, w.Grade),
		phrase.If(phrase.Exceptions(w) != "", phrase.Capitalized(phrase.Exceptions(w))+"."),
		phrase.If(!w.MovedAt.IsZero(), "Last move: "+phrase.Duration(now.Sub(w.MovedAt))+" ago."))
}

// resultRows marks each guess that an earlier row had ruled out, since that is the usual way to be stuck.
func resultRows(v *visit, rules game.Rules, result rooms.Result, width int) []string {
	heading := fmt.Sprintf("Round %d%s: %s", result.Round,
		phrase.If(result.Attempt > 1, fmt.Sprint(" of attempt ", result.Attempt)), result.Outcome)
	if result.Secret != "" {
		heading += ", code " + rules.FormatCode(result.Secret)
	}
	lines, g := wrapIn(v.look.Strong, heading, width), newGrid(v.look, rules).Fit(width)
	misfits := hints.Misfits(rules, result.Rows)
	for i, row := range result.Rows {
		lines = append(lines, g.Played(i, row))
		earlier, ruledOut := misfits[i]
		note := v.look.Warn.On(fmt.Sprint("  does not fit row ", earlier+1))
		if last := &lines[len(lines)-1]; ruledOut && layout.Width(*last+note) <= width {
			*last += note
		} else if ruledOut {
			lines = append(lines, note)
		}
	}
	return lines
}
