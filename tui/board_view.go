package tui

import (
	"fmt"
	"slices"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
)

func (s *board) rank() string {
	own := s.live.Own
	switch {
	case own.Rank == 0 || len(s.game.Rows) == 0:
		return ""
	case s.game.Kind == kinds.Daily:
		return fmt.Sprintf("Rank %d of %d today.", own.Rank, s.live.Leaderboard.Players)
	}
	return fmt.Sprintf("Rank %d of %d%s, skill %s.",
		own.Rank, s.live.Leaderboard.Players, phrase.If(own.Provisional, " (provisional)"),
		phrase.Guesses(own.Skill.Mean))
}

func (s *board) View() []string {
	g := s.game
	parts := boardParts{
		entry: &s.entry, rows: g.Rows, open: s.playing(), code: g.Secret, outcome: g.Outcome, side: s.side,
		headline: "Row " + strconv.Itoa(len(g.Rows)+1),
	}
	p := page{titles: rulesTitles(g.Rules, s.tag()), note: s.guestNote(), keys: s.keys()}
	switch {
	case s.playErr != nil:
		p.result = s.wrapped(errorText(s.playErr))
	case !s.playing() && arrange(s.visit, &parts).side > 0:
		p.result = s.resultLines(g, s.rank())
	case !s.playing():
		p.result = s.resultLines(g, s.rank(), s.factsInBrief())
	case s.hint.Remaining.Codes > 0:
		p.corner = s.look.Good.On(codesLeft(s.hint.Remaining))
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
	case s.playErr != nil:
		return []keyHint{{"u", "take it back"}, leaveHint, backHint}
	case s.playing():
		return s.entry.keys(hintIf(s.game.Assisted, "h", "hint"),
			hintIf(s.game.Assisted && fewCodes(s.hint.Remaining), "l", "list codes"))
	}
	return []keyHint{
		hintIf(s.sharable(), "s", "share and streak"), {"n", "new game"}, hintIf(len(s.game.Rows) > 0, "v", "review"),
		leaveHint, hintIf(s.game.Ranked, "t", "leaderboard"), backHint,
	}
}

func (s *board) side(width, height int) (lines []string) {
	if s.game.Outcome != game.Playing {
		lines = finishCard(s.look, s.game.Outcome, s.facts(), s.nextKey(), width, height)
	}
	switch {
	case !s.game.Ranked && !s.playing():
		return append(lines, s.look.Dim.On("Not ranked"))
	case !s.game.Ranked:
		return append([]string{s.look.Strong.On("Not ranked")},
			wrapIn(s.look.Dim, s.look.KeyTip("h gives a hint. ")+"A coach checks each row you fill.", width)...)
	}
	const widest, crowdLines = 36, 2
	width = min(width, widest)
	online := s.look.Good.On("•") + s.look.Dim.On(" "+strconv.Itoa(s.live.Crowd.Online)+" online now")
	top := topPlayers(s.look, s.live.Top, width, height-len(lines)-crowdLines)
	return slices.Concat(lines, top, []string{"", online})
}
