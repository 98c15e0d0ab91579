package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/problem"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
)

func (s *board) rank() string {
	own := s.live.Own
	switch {
	case own.Rank == 0 || len(s.game.Rows) == 0:
		return ""
	case s.game.Kind == arena.Daily:
		return fmt.Sprintf("Rank %d of %d today.", own.Rank, s.live.Board.Players)
	case own.Provisional:
		return fmt.Sprintf("Rank %d of %d (provisional), average %.2f.", own.Rank, s.live.Board.Players, own.Average)
	}
	return fmt.Sprintf("Rank %d of %d, average %.2f.", own.Rank, s.live.Board.Players, own.Average)
}

func (s *board) View() tea.View {
	parts := boardParts{
		rules: s.game.Rules,
		rows: func(g grid.Grid, height int) []string {
			return s.entry.lines(g, s.game.Rows, s.playing(), height)
		},
		side: s.side,
	}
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
	case s.game.Kind == arena.Daily:
		return "daily " + s.game.Day
	case s.game.Ranked:
		return "ranked"
	case s.game.FromFile:
		return "secret.code"
	}
	return "unranked"
}

func (s *board) keys() []keyHint {
	leave := keyHint{"q", "leave"}
	switch {
	case s.lost != nil:
		return []keyHint{{"p", "take it back"}, leave, backHint}
	case s.playing() && s.game.Assisted:
		return s.entry.keys(keyHint{"h", "hint"})
	case s.playing():
		return s.entry.keys()
	}
	var hints []keyHint
	if s.sharable() {
		hints = append(hints, keyHint{"s", "share and streak"})
	}
	hints = append(hints, keyHint{"p", "play again"})
	if len(s.game.Rows) > 0 {
		hints = append(hints, keyHint{"v", "review"})
	}
	hints = append(hints, leave)
	if s.game.Ranked {
		hints = append(hints, keyHint{"t", "leaderboard"})
	}
	return append(hints, backHint)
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
