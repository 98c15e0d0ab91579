package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/kinds"
	"codebreaker/internal/phrase"
	"codebreaker/internal/problem"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
)

func (s *board) rank() string {
	own := s.live.Own
	switch {
	case own.Rank == 0 || len(s.game.Rows) == 0:
		return ""
	case s.game.Kind == kinds.Daily:
		return fmt.Sprintf("Rank %d of %d today.", own.Rank, s.live.Board.Players)
	}
	return fmt.Sprintf("Rank %d of %d%s, skill %s.", own.Rank, s.live.Board.Players, phrase.If(own.Provisional, " (provisional)"), phrase.Guesses(own.Skill.Mean))
}

func (s *board) View() tea.View {
	parts := boardParts{rules: s.game.Rules, side: s.side, rows: func(g grid.Grid, height int) []string {
		return s.entry.lines(g, s.game.Rows, s.playing(), height)
	}}
	p := page{titles: rulesTitles(s.game.Rules, s.tag()), note: s.guestNote(), keys: s.keys()}
	switch {
	case s.lost != nil:
		p.result = layout.Wrap(sentence(problem.Message(s.lost)), s.innerWidth(0))
	case !s.playing():
		p.result = s.resultLines(s.game, s.rank())
	case s.known.Remaining.Codes > 0:
		p.corner = s.look.Good.On(codesLeft(s.known.Remaining))
	}
	return s.draw(boardPage(s.visit, parts, p))
}

func (s *board) tag() string {
	switch {
	case s.game.Kind == kinds.Daily:
		return "daily " + s.game.Day
	case s.game.FromFile:
		return "secret.code"
	}
	return gameKind(s.game)
}

func (s *board) keys() []keyHint {
	switch {
	case s.lost != nil:
		return []keyHint{{"p", "take it back"}, leaveHint, backHint}
	case s.playing():
		return s.entry.keys(hintIf(s.game.Assisted, "h", "hint"))
	}
	return []keyHint{
		hintIf(s.sharable(), "s", "share and streak"), {"p", "play again"}, hintIf(len(s.game.Rows) > 0, "v", "review"),
		leaveHint, hintIf(s.game.Ranked, "t", "leaderboard"), backHint,
	}
}

func (s *board) side(width, height int) []string {
	lines := sidePanelTop(s.look, s.game.Rules, s.game.Secret, width, height)
	switch {
	case !s.game.Ranked && !s.playing():
		return append(lines, s.look.Strong.On("Not ranked"))
	case !s.game.Ranked:
		return append(lines, s.look.Strong.On("Not ranked"),
			s.look.Accent.On("h")+s.look.Dim.On(" gives a hint. A coach"), s.look.Dim.On("checks each row you fill."))
	}
	const crowdLines = 2
	lines = append(lines, topPlayers(s.look, s.live.Top, width, height-len(lines)-crowdLines)...)
	return append(lines, "", s.look.Good.On("•")+s.look.Dim.On(fmt.Sprintf(" %d online now", s.live.Crowd.Online)))
}
