package tui

import (
	"cmp"
	"fmt"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/scroll"
)

// View draws a round once for all the spectators who have the same window.
func (s *room) View() []string {
	r := s.view.Room
	if r.PlayedAlone {
		return s.draw(assignment{s}.page())
	}
	if r.Phase != rooms.Running || s.view != (arena.SeatView{Room: r, You: -1}) {
		return s.ownLines()
	}
	type window struct {
		look             *look.Look
		width, height    int
		scroll           scroll.Position
		message          message
		notice, timeLeft string
		address          string // in the line to join
	}
	type drawing struct {
		lines  []string
		scroll scroll.Position
		extras extras
	}
	key := window{s.look, s.width, s.height, s.scroll, s.message, s.notice, s.timeLeft(), s.session.ServerAddress()}
	shared := views.Remember(&r.Memo, key, func() drawing {
		lines := s.ownLines()
		return drawing{lines, s.scroll, s.extras}
	})
	s.scroll, s.extras = shared.scroll, shared.extras
	return shared.lines
}

func (s *room) ownLines() []string {
	r := s.view.Room
	s.drawnFacts = s.boardFacts()
	p := page{titles: s.titles(), corner: s.timeLeft(), keys: s.keys()}
	if s.view.Entrant { // never on the host's projector
		p.note = s.guestNote()
	}
	p.note = cmp.Or(s.emptySeatNote(), p.note)
	if p.corner == "" && s.view.You >= 0 && s.width >= usualWidth {
		const longestName = 20
		p.corner = s.look.Dim.On(layout.Clip(r.Players[s.view.You].Name, longestName))
	}
	var parts boardParts
	if s.onBoard() {
		parts = s.boardParts()
	}
	switch {
	case s.view.Err != nil:
		p.result = s.wrapped(errorText(s.view.Err))
	case !s.onBoard():
		p.status = s.wrapped(joinNonEmpty(" ", phrase.Finish(s.view), s.nextStep(), s.playedBest()))
	case !s.playing():
		p.result = s.finishLines(s.gameForResultLine(&parts))
	}
	if s.onBoard() {
		return s.draw(boardPage(s.visit, parts, p))
	}
	p.body = s.standingsBody
	switch {
	case r.Phase == rooms.Expired: // nobody can join it now
		p.body, p.status = func(width, _ int) []string { return layout.Wrap(s.nextStep(), width) }, nil
	case r.Round == 0:
		p.body = s.withQRCode(r.Code, s.lobbyBody)
	}
	if !s.view.Entrant || len(r.Players) > usualHeight-2*frameHeight || s.height >= projectorHeight+frameHeight {
		p.wantWidth, p.wantHeight = s.width, s.height
	}
	return s.draw(p)
}

// finishLines announce the end of the player's game, led by where they came once that is known.
func (s *room) finishLines(g views.Game) []string {
	r, finish := s.view.Room, phrase.Finish(s.view)
	if finish == "" || r.Cancelled {
		return s.resultLines(g, phrase.If(!r.Paired, s.rankText()), s.nextStep())
	}
	badge := s.look.WarnBadge
	switch own := r.Players[s.view.You]; {
	case own.Solved == 0:
		badge = s.look.BadBadge
	case own.Rank == 1:
		badge = s.look.GoodBadge
	}
	return s.resultUnder(badge, finish, g, s.nextStep(), s.playedBest())
}

// playedBest is short in a duel, where a second line would cost both boards a row.
func (s *room) playedBest() string {
	r := s.view.Room
	switch best := r.PlayedBest(); {
	case !s.isTall() || best < 0:
		return ""
	case !r.Paired || s.view.You < 0:
		return phrase.PlayedBest(r, s.view.You)
	case best == s.view.You:
		return "You played better."
	}
	return "They played better."
}

func (s *room) titles() []string {
	r := s.view.Room
	name := string(r.Kind) + " " + r.Code
	if r.Round == 0 || r.Rounds == 1 {
		return append(rulesTitles(r.Rules, name)[:3], rulesTitles(r.Rules, string(r.Kind))[2:]...)
	}
	round := fmt.Sprintf("round %d/%d", r.Round, r.Rounds)
	return append(rulesTitles(r.Rules, dotted(name, round))[:3], rulesTitles(r.Rules, round)[2:]...)
}

func (s *room) timeLeft() string {
	const hurry = 30 * time.Second
	r := s.view.Room
	left := r.Deadline.Sub(s.session.Now())
	switch {
	case r.Phase != rooms.Running:
		return ""
	case !r.SharedClock:
		return s.look.Dim.On(waitText(left) + " left")
	case left <= hurry:
		return s.look.BadBadge.On(" " + countdownText(left) + " ")
	}
	return s.look.WarnBadge.On(" " + countdownText(left) + " ")
}

func (s *room) keys() []keyHint {
	if s.view.Err != nil {
		return []keyHint{leaveHint, backHint}
	}
	if s.playing() && s.onBoard() {
		return s.entry.keys(keyHint{"t", "scores"})
	}
	return []keyHint{
		hintIf(s.mayStart(), "enter", "start"), hintIf(s.mayRematch(), "n", "rematch"),
		hintIf(s.mayDuelAgain(), "n", "rematch"), hintIf(s.opponent != "", "o", "other opponent"),
		hintIf(s.harderLevel() != "", "l", "harder"),
		hintIf(s.onBoard(), "t", "scores"), hintIf(s.view.Game != nil && s.standings, "t", "my board"),
		hintIf(s.mayReview(), "v", "review"), hintIf(s.mayRename(), "u", "change name"),
		hintIf(s.view.Host, "m", "manage"), hintIf(!s.view.Host, "m", "players"),
		leaveHint, helpHint, backHint,
	}
}
