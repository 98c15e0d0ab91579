package tui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/tui/internal/keys"
)

// newSprints comes before a sprint, so that its clock starts when the player is ready.
func newSprints(v *visit, back screen, offered ...game.Variant) *menu {
	m := &menu{visit: v, back: back, title: "Sprint"}
	m.intro = func(width int) []string { return paragraphs(width, phrase.SprintRules()) }
	m.load = func() (choices []choice, _ error) {
		for _, variant := range offered {
			best, err := puzzles.BestSprint(v.session, variant)
			v.showArenaError(err)
			choices = append(choices, choice{
				variants[variant].key, variant.Title(),
				phrase.If(best > 0, fmt.Sprintf("best %d", best)),
				"The clock starts at once.", func() (screen, error) { return startSprint(v, m, variant) },
			})
		}
		return append(choices,
			choice{"t", "Leaderboard", "", "Each player's best sprint.",
				func() (screen, error) { return openSprintTop(v, m, offered[0], false, leaderboardRows) }},
			choice{"?", "How to solve them", "", "The reasoning that each level needs.",
				newPuzzleHelp(v, m, offered[0]).open},
		), nil
	}
	return m
}

// sprint is the screen of a sprint: one puzzle after another, and then the score.
type sprint struct {
	*visit
	back    screen
	sprint  *puzzles.Sprint
	entry   entry
	leaving bool // Esc has been pressed once
}

func (s *sprint) ownPlace() string { return "sprint " + string(s.entry.rules.Variant) }

// openSprint goes on with a sprint whose clock still runs, or else offers a new one.
func openSprint(v *visit, back screen, variant game.Variant) (screen, error) {
	sprints := newSprints(v, back, variant)
	running, err := puzzles.ResumeSprint(v.session, variant)
	if running == nil {
		return sprints, err
	}
	v.say("Your sprint goes on.")
	return &sprint{visit: v, back: sprints, sprint: running, entry: answerEntry(running.View().Puzzle)}, nil
}

func startSprint(v *visit, back screen, variant game.Variant) (screen, error) {
	started, err := puzzles.StartSprint(v.session, variant)
	if err != nil {
		return nil, err
	}
	return &sprint{visit: v, back: back, sprint: started, entry: answerEntry(started.View().Puzzle)}, nil
}

func (s *sprint) Update(tea.Msg) (screen, error) {
	s.timeRanOut()
	s.noteProgress()
	return s, nil
}

func (s *sprint) Press(key tea.KeyPressMsg) (screen, error) {
	if view := s.sprint.View(); view.Over {
		return s.pressAfterEnd(key, view)
	}
	defer s.noteProgress()
	if s.timeRanOut() {
		return s, nil
	}
	return s.press(key, s.sprint.View().Puzzle), nil
}

// timeRanOut looks at the clock, and reports whether that has ended the sprint.
func (s *sprint) timeRanOut() bool {
	wasOver := s.sprint.View().Over
	s.sprint.CheckClock()
	if wasOver || !s.sprint.View().Over {
		return false
	}
	s.say("Time is up.")
	return true
}

// noteProgress keeps the clock going, or else leaves the score on the terminal.
func (s *sprint) noteProgress() {
	if view := s.sprint.View(); view.Over {
		s.exit.result = result{outcome: "Sprint: " + phrase.SprintScore(view)}
	} else {
		s.wakeForCountdown(view.EndsAt, time.Second)
	}
}

func (s *sprint) press(key tea.KeyPressMsg, open puzzles.View) screen {
	leaving := s.leaving
	s.leaving = false
	switch s.entry.press(s.visit, key, open.Clues) {
	case wantsGuess:
		s.answer()
	case wantsToQuit:
		s.sprint.Stop()
	case wantsHint, wantsList:
		s.warn("A sprint has no hints. The solutions come at the end.")
	case wantsHelp:
		return newPuzzleHelp(s.visit, s, open.Rules.Variant)
	case wantsBack:
		if leaving {
			s.sprint.Stop()
			return s.back
		}
		s.leaving = true
		s.warn("Leaving ends this sprint. Go back again to leave.")
	}
	switch s.entry.confirming {
	case wantsGuess:
		s.warn(clueIsNoAnswer)
	case wantsToQuit:
		s.warn("End this sprint? Your score counts.%s", s.look.KeyTip(" Enter ends it, any other key goes on."))
	}
	return s
}

func (s *sprint) answer() {
	err := s.sprint.Answer(string(s.entry.row.Code()))
	if s.entry.afterMove(s.visit, err); err != nil {
		return
	}
	switch ended := s.sprint.View().Puzzle; ended.Outcome {
	case game.Won:
		s.say("Solved! Here is the next.")
	case game.Lost:
		s.warn("Wrong: it was %s. %s", ended.Rules.FormatCode(ended.Secret), phrase.SprintMissCost())
	}
	s.showArenaError(s.sprint.Next())
	s.entry = answerEntry(s.sprint.View().Puzzle)
}

// unsolved lists the missed puzzles, and the one that was open at the end.
func unsolved(view puzzles.SprintView) []puzzles.View {
	if view.Puzzle.Outcome == game.Quit {
		return append(slices.Clip(view.Missed), view.Puzzle)
	}
	return view.Missed
}

// pressAfterEnd ignores pegs and Enter, which the clock may have overtaken.
func (s *sprint) pressAfterEnd(key tea.KeyPressMsg, view puzzles.SprintView) (screen, error) {
	variant := view.Puzzle.Rules.Variant
	switch name := keys.Name(key); {
	case name == "n":
		return startSprint(s.visit, s.back, variant)
	case name == "h" && len(unsolved(view)) > 0:
		return newSolution(s.visit, s, unsolved(view)...), nil
	case name == "t":
		return openSprintTop(s.visit, s, variant, false, leaderboardRows)
	case name == "?":
		return newPuzzleHelp(s.visit, s, variant), nil
	}
	return s.otherKey(key, s.back, "The sprint is over. Press n for another.")
}

func (s *sprint) View() []string {
	view, l := s.sprint.View(), s.look
	if view.Over {
		return s.summary(view)
	}
	open, clock, ink := view.Puzzle, countdownText(s.sprint.Left()), l.Strong
	if s.sprint.Left() <= puzzles.MissCost {
		ink = l.Bad
	}
	score := fmt.Sprintf("%d solved", view.Solved)
	return s.draw(boardPage(s.visit, boardParts{
		entry: &s.entry, rows: open.Clues, open: true, underRows: s.clueLegend(open.Rules),
		side: func(width, height int) []string {
			return append(banner(l, ink, width, height-1, clock), l.Dim.On(dotted(fmt.Sprintf("level %d", open.Level),
				phrase.If(view.Best > 0, fmt.Sprintf("your best is %d", view.Best)))))
		},
	}, page{
		titles: rulesTitles(open.Rules, "sprint"), corner: l.Dim.On(score+"  ") + ink.On(clock),
		status: []string{"One code fits. You have one answer."}, keys: answerKeys(&s.entry, "end"),
	}))
}

func (s *sprint) summary(view puzzles.SprintView) []string {
	return s.draw(page{
		titles: rulesTitles(view.Puzzle.Rules, "sprint"), note: s.guestNote(),
		body: func(width, height int) []string {
			lines := banner(s.look, s.look.Good, width, height/3, fmt.Sprintf("%d SOLVED", view.Solved))
			return append(append(lines, ""), paragraphs(width, phrase.SprintScore(view))...)
		},
		keys: []keyHint{
			{"n", "new sprint"}, hintIf(len(unsolved(view)) > 0, "h", "how to solve them"),
			{"t", "leaderboard"}, leaveHint, backHint,
		},
	})
}

func openSprintTop(v *visit, back screen, variant game.Variant, bots bool, limit int) (screen, error) {
	top, err := puzzles.TopSprints(v.session, variant, bots, limit)
	if err != nil {
		return nil, err
	}
	all := game.Variants()
	other := all[keys.Cycle(slices.Index(all, variant), 1, len(all))]
	p := &pager{visit: v, back: back, title: variant.Title() + " sprints" + phrase.If(bots, " by bots")}
	p.actions = []choice{{key: variants[other].key, label: other.Title(),
		open: func() (screen, error) { return openSprintTop(v, back, other, bots, limit) }}}
	p.text = func(int) []string {
		if top.Players == 0 {
			return []string{"Nobody is on this leaderboard yet."}
		}
		cells := func(rank, name, solved any) string {
			return fmt.Sprintf("%6v  %-20v%7v", rank, name, solved)
		}
		lines := []string{v.look.Dim.On(cells("Rank", "Name", "Solved"))}
		for _, row := range top.Rows {
			line := cells(row.Rank, row.Name, row.Solved)
			if row.Player == top.Own.Player {
				line = v.look.Accent.On(cells(fmt.Sprint("▸", row.Rank), row.Name, row.Solved))
			}
			lines = append(lines, line+v.look.Dim.On(phrase.If(row.Guest, "  provisional")))
		}
		return lines
	}
	return p, nil
}
