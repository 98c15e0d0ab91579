package tui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/problem"
	"codebreaker/internal/rooms"
	"codebreaker/internal/views"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/scroll"
)

// View draws a round once for all the spectators who have the same window.
func (s *room) View() tea.View {
	r := s.view.Room
	if r.Phase != rooms.Running || s.view != (arena.SeatView{Room: r, You: -1}) {
		return s.ownView()
	}
	type window struct {
		look             *look.Look
		width, height    int
		scroll           scroll.Position
		message          message
		notice, timeLeft string
	}
	type drawing struct {
		frame  string
		scroll scroll.Position
	}
	shared := views.Remember(&r.Memo, window{s.look, s.width, s.height, s.scroll, s.message, s.notice, s.timeLeft()}, func() drawing {
		frame := s.ownView().Content
		return drawing{frame, s.scroll}
	})
	s.scroll = shared.scroll
	return tea.NewView(shared.frame)
}

func (s *room) ownView() tea.View {
	r := s.view.Room
	p := page{titles: s.titles(), corner: s.timeLeft(), keys: s.keys()}
	if s.view.Entrant { // never on the host's projector
		p.note = s.guestNote()
	}
	p.note = cmp.Or(s.emptySeatNote(), p.note)
	if p.corner == "" && s.view.You >= 0 && s.width >= usualWidth {
		const longestName = 20
		p.corner = s.look.Dim.On(layout.Clip(r.Players[s.view.You].Name, longestName))
	}
	switch {
	case s.view.Err != nil:
		p.result = layout.Wrap(sentence(problem.Message(s.view.Err)), s.innerWidth(0))
	case !s.onBoard():
		p.status = layout.Wrap(s.nextStep(), s.innerWidth(0))
	case !s.playing():
		p.result = s.resultLines(*s.view.Game, s.place(), s.nextStep())
	}
	if s.onBoard() {
		parts := boardParts{rules: r.Rules, side: s.side, rows: func(g grid.Grid, height int) []string {
			return s.entry.lines(g, s.view.Game.Rows, s.playing(), height)
		}}
		if len(r.Players) > 1 && s.playing() {
			parts.aside = func(width int) []string { return s.rivals(width, 2, false) }
		}
		return s.draw(boardPage(s.visit, parts, p))
	}
	p.body = s.standingsBody
	if r.Round == 0 {
		p.body = s.lobbyBody
	}
	if !s.view.Entrant || len(r.Players) > usualHeight-2*frameHeight {
		p.wantWidth, p.wantHeight = s.width, s.height
	}
	return s.draw(p)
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
		return s.entry.keys(keyHint{"t", "standings"})
	}
	return []keyHint{
		hintIf(s.mayStart(), "enter", "start"), hintIf(s.mayRematch(), "p", "rematch"), hintIf(s.mayDuelAgain(), "p", "play again"),
		hintIf(s.onBoard(), "t", "standings"), hintIf(s.view.Game != nil && s.standings, "t", "my board"),
		hintIf(s.mayReview(), "v", "review"), hintIf(s.mayRename(), "n", "change name"),
		hintIf(s.view.Host, "m", "manage"), hintIf(!s.view.Host, "m", "players"),
		leaveHint, {"?", "help"}, backHint,
	}
}

func (s *room) side(width, height int) []string {
	r := s.view.Room
	g := newGrid(s.look, r.Rules)
	lines := codeLines(g, s.view.Game.Secret, width)
	if height >= 15 {
		lines = append(append(lines, g.SideLegend()...), "")
	}
	if len(r.Players) < 2 {
		return append(lines, s.look.Dim.On("No rivals so far."))
	}
	lines = append(lines, s.look.Strong.On("Rivals"))
	return append(lines, s.rivals(width, height-len(lines), true)...)
}

// rivals shows how the others are doing. A few get several rows each if tall.
func (s *room) rivals(width, height int, tall bool) (lines []string) {
	r := s.view.Room
	count := len(r.Players)
	if s.view.You >= 0 {
		count--
	}
	each := height / max(count, 1)
	g := newGrid(s.look, r.Rules).FitFeedback(width - grid.NumberWidth)
	for i, player := range r.Players {
		switch {
		case i == s.view.You:
		case len(lines) >= height-1 && count > height:
			return append(lines, s.look.Dim.On(fmt.Sprintf("and %d more: press t", count-len(lines))))
		case tall && each >= 3:
			lines = append(lines, s.rivalBlock(player, g, width, each-2)...)
		default:
			state := roundState(s.look, r, player)
			lines = append(lines, layout.Left(playerName(player), width-layout.Width(state)-1)+" "+state)
		}
	}
	return lines
}

func (s *room) rivalBlock(player rooms.Player, g grid.Grid, width, rows int) []string {
	state := s.look.Dim.On("playing")
	if player.Outcome != game.Playing {
		state = roundState(s.look, s.view.Room, player)
	}
	lines := []string{s.look.Accent.On(layout.Left(playerName(player), width-layout.Width(state)-1)) + " " + state}
	for index := max(len(player.Rows)-rows, 0); index < len(player.Rows); index++ {
		lines = append(lines, g.Number(index)+" "+g.Feedback(player.Rows[index].Feedback))
	}
	return append(lines, "")
}

// invitation is the line to hand out, set off so that it is easy to select.
func invitation(v *visit, code string, width int) []string {
	lines := append([]string{""}, wrapIn(v.look.Badge, " ", v.session.SSHLine("join "+code, true), width)...)
	if v.session.Local() {
		return append(lines, v.dimmed("This is local play: only this machine can join.")...)
	}
	return lines
}

func (s *room) lobbyBody(width, height int) []string {
	r := s.view.Room
	lines := append([]string{"To join, run:"}, invitation(s.visit, r.Code, width)...)
	if s.roomy() {
		lines = append(lines, "", s.look.Dim.On("Add --name and your name to play under it."), "")
	} else {
		lines = slices.Delete(lines, 1, 2)
	}
	rounds := plural(r.Rounds, "round") + " of " + clockText(r.RoundTime)
	lines = append(lines, s.heading(dotted(plural(len(r.Players), "player"), rounds), width))

	const narrowestName = 18
	room := max(height-len(lines), 1)
	across := max(min((len(r.Players)-1)/room+1, width/narrowestName), 1)
	names := make([]string, len(r.Players))
	for i, player := range r.Players {
		names[i] = s.look.Good.On("• ") + playerName(player)
		if i == s.view.You {
			names[i] = s.look.Accent.On("▸ " + playerName(player))
		}
	}
	return append(lines, s.scroll.Window(s.look, layout.Columns(names, across, width/across), room)...)
}
