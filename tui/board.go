package tui

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/problem"
	"codebreaker/tui/internal/layout"
)

// panelRows is the most rows of a leaderboard that a side panel shows.
const panelRows = 6

// The solver's answers to a board.
type (
	hintMsg struct {
		hint arena.Hint
		err  error
	}
	remainingMsg struct {
		count arena.Count
		err   error
	}
)

// board is the screen of a solo game or a daily.
type board struct {
	*visit
	back  tea.Model
	play  *arena.Play
	again func() (tea.Model, error)

	game  arena.GameView
	lost  error // why this connection has the game no longer
	entry entry
	live  arena.Live
	known arena.Hint // what the solver has said of this position so far
}

func startGame(v *visit, back tea.Model, start arena.Start) (tea.Model, error) {
	play, err := v.session.Start(start)
	if err != nil {
		return nil, err
	}
	start.New = false
	b := newBoard(v, back, play)
	b.again = func() (tea.Model, error) {
		if start.Secret != "" {
			return askOwnSecret(v, b, back, start.Rules), nil
		}
		return startGame(v, back, start)
	}
	return b, nil
}

func resumeGame(v *visit, back tea.Model) (tea.Model, error) {
	play, err := v.session.Resume()
	if err != nil {
		return nil, err
	}
	return newBoard(v, back, play), nil
}

func newBoard(v *visit, back tea.Model, play *arena.Play) *board {
	g := play.View()
	if g.Resumed && g.Outcome == game.Playing {
		v.say("Welcome back. Your game goes on where you left it.")
	}
	return &board{visit: v, back: back, play: play, game: g, entry: newEntry(g.Rules), again: func() (tea.Model, error) {
		return startGame(v, back, arena.Start{Rules: g.Rules, Practice: !g.Ranked})
	}}
}

func (s *board) Init() tea.Cmd { return nil }

func (s *board) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case shownMsg:
		if s.game.Ranked {
			s.session.Follow(s.game.Board(), panelRows)
		}
		s.refresh()
		return s, s.countCodes()
	case changedMsg:
		s.refresh()
	case remainingMsg:
		if msg.err == nil {
			s.known.Remaining = msg.count
		}
	case hintMsg:
		s.showHint(msg)
	case tea.KeyPressMsg:
		if s.playing() {
			return s.press(msg)
		}
		return s.pressAfterEnd(msg)
	}
	return s, nil
}

func (s *board) playing() bool { return s.game.Outcome == game.Playing && s.lost == nil }

// refresh reads the game again, and notes what should stay on the terminal.
func (s *board) refresh() {
	s.game, s.lost = s.play.View(), s.play.Err()
	if s.game.Ranked {
		s.live = s.session.Live()
	}
	switch {
	case s.lost != nil:
		s.parting.resume, s.message = sentence(problem.Message(s.lost)), message{}
	case s.game.Outcome != game.Playing:
		s.parting.result, s.parting.resume = s.game.Rules.Variant.Title()+": "+resultText(s.game), ""
		if rank := s.rank(); rank != "" {
			s.parting.result += " " + rank
		}
		if s.sharable() {
			s.parting.share = s.session.Share(s.game, s.look.ASCII)
		}
	case len(s.game.Rows) > 0:
		s.parting.resume = "Your game is kept. To go on: " + s.comeBackLine("resume")
	}
}

// comeBackLine is the ssh line that runs words as this same player.
func (v *visit) comeBackLine(words string) string {
	if code := v.session.GuestCode(); code != "" {
		words += " --as " + code
	}
	return v.session.SSHLine(words, true)
}

func (s *board) sharable() bool { return s.game.Kind == arena.Daily && len(s.game.Rows) > 0 }

func (s *board) press(key tea.KeyPressMsg) (tea.Model, tea.Cmd) {
	switch s.entry.press(s.visit, key, s.game.Rows) {
	case wantsGuess:
		return s, s.moved(s.play.Guess(string(s.entry.row.Code())))
	case wantsToQuit:
		return s, s.moved(s.play.Quit())
	case wantsHint:
		return s, s.askForHint()
	case wantsHelp:
		return newHelp(s.visit, s, s.game.Rules.Variant), nil
	case wantsBack:
		return s.leave(), nil
	}
	s.coach()
	return s, nil
}

func (s *board) moved(err error) tea.Cmd {
	s.entry.settle(s.visit, err)
	rows := len(s.game.Rows)
	if s.refresh(); err != nil && len(s.game.Rows) == rows {
		return nil
	}
	s.known = arena.Hint{}
	s.solver.cancel()
	return s.countCodes()
}

func (s *board) leave() tea.Model {
	if s.playing() && len(s.game.Rows) > 0 {
		s.say("Your game is kept.")
	}
	s.play.Close()
	return s.back
}

// pressAfterEnd gives no meaning to pegs or Enter: they may be the rest of a
// burst, and must not take the result away.
func (s *board) pressAfterEnd(key tea.KeyPressMsg) (tea.Model, tea.Cmd) {
	switch name := keyName(key); {
	case name == "esc":
		return s.leave(), nil
	case name == "q":
		return s, tea.Quit
	case name == "?":
		return newHelp(s.visit, s, s.game.Rules.Variant), nil
	case s.entry.scroll(name):
	case name == "p" && s.lost != nil:
		return s.choose(s, choice{open: func() (tea.Model, error) { return resumeGame(s.visit, s.back) }}), nil
	case s.lost != nil:
		s.ignore(key, "Press p to take the game back, or q to leave.")
	case name == "p":
		return s.choose(s, choice{open: s.again}), nil
	case name == "v" && len(s.game.Rows) > 0:
		return newReview(s.visit, s, s.game.ID), nil
	case name == "s" && s.sharable():
		return &daily{visit: s.visit, back: s, game: s.game}, nil
	case name == "t" && s.game.Ranked:
		return &leaderboard{visit: s.visit, back: s, rules: s.game.Rules, daily: s.game.Kind == arena.Daily}, nil
	default:
		s.warn("This game has ended. Press p to play again.")
	}
	return s, nil
}

func (s *board) countCodes() tea.Cmd {
	if !s.game.Assisted || !s.playing() || s.known.Remaining.Codes > 0 {
		return nil
	}
	return s.consult(func(ctx context.Context) tea.Msg {
		count, err := s.play.Remaining(ctx)
		return remainingMsg{count, err}
	})
}

func (s *board) askForHint() tea.Cmd {
	if s.known.Guess != "" {
		s.showHint(hintMsg{hint: s.known})
		return nil
	}
	if s.game.Assisted {
		s.say("Thinking…")
	}
	return s.consultAndWait(func(ctx context.Context) tea.Msg {
		hint, err := s.play.Hint(ctx)
		return hintMsg{hint, err}
	})
}

func (s *board) showHint(msg hintMsg) {
	if s.fail(msg.err); msg.err == nil {
		s.known = msg.hint
		s.entry.row.Offer(msg.hint.Guess)
		s.say("Hint: %s, with %s. Enter plays it.", codeText(s.game.Rules, msg.hint.Guess), codesLeft(msg.hint.Remaining))
	}
}

// coach speaks up before a guess is played, while it can still be changed.
func (s *board) coach() {
	guess, whole := s.entry.row.Peek()
	if !whole || !s.game.Assisted || s.message.text != "" {
		return
	}
	if row, ruledOut := s.play.Coach(guess); ruledOut {
		s.warn("Coach: row %d rules this out as the code. Enter plays it anyway.", row+1)
	}
}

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
		rows:  func(g grid, height int) []string { return s.entry.lines(g, s.game.Rows, s.playing(), height) },
		side:  s.side,
	}
	p := page{titles: rulesTitles(s.game.Rules, s.tag()), note: s.guestNote(), keys: s.keys()}
	switch {
	case s.lost != nil:
		p.result = layout.Wrap(sentence(problem.Message(s.lost)), s.innerWidth(0))
	case !s.playing():
		p.result = s.verdict(s.game, s.rank())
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
	var keys []keyHint
	if s.sharable() {
		keys = append(keys, keyHint{"s", "share and streak"})
	}
	if keys = append(keys, keyHint{"p", "play again"}); len(s.game.Rows) > 0 {
		keys = append(keys, keyHint{"v", "review"})
	}
	if keys = append(keys, leave); s.game.Ranked {
		keys = append(keys, keyHint{"t", "leaderboard"})
	}
	return append(keys, backHint)
}

func (s *board) side(width, height int) []string {
	lines := guide(s.look, s.game.Rules, s.game.Secret, width, height)
	if !s.game.Ranked {
		return append(lines, s.look.Strong.On("Not ranked"),
			s.look.Accent.On("h")+s.look.Dim.On(" gives a hint, and a coach"), s.look.Dim.On("checks each row you fill."))
	}
	const crowdLines = 2
	lines = append(lines, topPlayers(s.look, s.live.Top, width, height-len(lines)-crowdLines)...)
	return append(lines, "", s.look.Good.On("●")+s.look.Dim.On(fmt.Sprintf(" %d online now", s.live.Crowd.Online)))
}
