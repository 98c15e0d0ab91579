package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/keys"
)

// panelRows is the most rows of a leaderboard that a side panel shows.
const panelRows = 6

// board is the screen of a solo game or a daily.
type board struct {
	*visit
	back      screen
	play      *arena.Play
	playAgain func() (screen, error)
	// startWords is the command that started the game, if one could.
	startWords string
	// replacing is set while --new asks whether to give this game up for another.
	replacing bool

	game       views.Game
	playErr    error // why this connection can no longer play the game
	entry      entry
	live       views.Live
	rankBefore leaderboard.Row // the player's standing before this game counted
	par        int
	hint       solver.Hint // what the solver has said of this position so far
}

func startGame(v *visit, back screen, start arena.Start) (screen, error) {
	wantsNew := start.New
	start.New = false
	play, err := v.session.Start(start)
	if err != nil {
		return nil, err
	}
	b := newBoard(v, back, play)
	b.startWords = command.GameWords(start.Rules, start.Secret, !start.FromFile, start.Practice)
	if b.replacing = wantsNew && phrase.GiveUpCost(b.game) != ""; b.replacing {
		b.entry.askToQuit(v, b.game)
	}
	b.playAgain = func() (screen, error) {
		if start.Secret != "" {
			return askOwnSecret(v, b, back, start.Rules), nil
		}
		return startGame(v, back, start)
	}
	return b, nil
}

func newBoard(v *visit, back screen, play *arena.Play) *board {
	g := play.View()
	if g.Resumed && g.Outcome == game.Playing {
		v.say("Welcome back. Your game goes on where you left it.")
	}
	again := func() (screen, error) { return startGame(v, back, arena.Start{Rules: g.Rules, Practice: !g.Ranked}) }
	return &board{visit: v, back: back, play: play, game: g, entry: newEntry(g.Rules), playAgain: again}
}

func (s *board) Update(msg tea.Msg) (screen, error) {
	switch msg := msg.(type) {
	case shownMsg:
		if s.game.Ranked {
			s.session.Follow(s.game.Leaderboard(), panelRows, samePanel)
		}
		s.refresh()
		s.askSolver()
	case parMsg:
		if msg.err == nil {
			s.par, s.last.changed = msg.value, sideOnly
		}
	case changedMsg:
		rows := len(s.game.Rows)
		s.refresh()
		if s.playing() && len(s.game.Rows) == rows {
			s.last.changed = sideOnly
		}
	case remainingMsg:
		if msg.err == nil {
			s.hint.Remaining = msg.value
		}
	case hintMsg:
		if msg.err == nil {
			s.showHint(msg.value)
		}
		return s, msg.err
	case listMsg:
		s.hint.Remaining = cmp.Or(msg.value.Remaining, s.hint.Remaining)
		return s.showList(s, s.game.Rules, msg, s.entry.row.Offer)
	}
	return s, nil
}

func (s *board) playing() bool { return s.game.Outcome == game.Playing && s.playErr == nil }

// refresh reads the game again, and notes what should stay on the terminal.
func (s *board) refresh() {
	s.game, s.playErr = s.play.View(), s.play.Err()
	if s.game.Ranked {
		s.live = s.session.Live()
		if key := s.game.Leaderboard(); key.Exact && key != s.live.Leaderboard.Key { // a daily has just ended
			s.live = s.session.Follow(key, panelRows, samePanel)
		}
	}
	if s.game.Outcome == game.Playing {
		s.rankBefore = s.live.Own
	}
	switch {
	case s.playErr != nil:
		s.exit.resume, s.message = wayBack{text: errorText(s.playErr)}, message{}
	case s.game.Outcome != game.Playing:
		s.exit.result, s.exit.resume = resultOf(s.game.Rules.Variant.Title(), s.game, s.rank()), wayBack{}
		if s.sharable() {
			s.exit.share = s.session.Share(s.game, s.look.ASCII)
		}
	case len(s.game.Rows) > 0:
		s.exit.resume = wayBack{"Your game is kept. To go on", "resume " + s.game.ID}
	}
}

func (s *board) sharable() bool { return s.game.Kind == kinds.Daily && len(s.game.Rows) > 0 }

func (s *board) Press(key tea.KeyPressMsg) (screen, error) {
	if !s.playing() {
		return s.pressAfterEnd(key)
	}
	replacing := s.replacing
	s.replacing = false
	switch s.entry.pressInGame(s.visit, key, s.game) {
	case wantsGuess:
		s.guess(s.entry.row.Code())
	case wantsToQuit:
		s.moved(s.play.Quit())
		if replacing && s.game.Outcome == game.Quit {
			return s.playAgain()
		}
	case wantsHint:
		s.askForHint()
	case wantsList:
		askAndWait(s.visit, aboutGame(s.session, s.play.View(), hints.List))
	case wantsHelp:
		return newHelp(s.visit, s, s.game.Rules.Variant), nil
	case wantsBack:
		return s.leave(), nil
	default:
		s.coach()
	}
	return s, nil
}

func (s *board) guess(code game.Code) {
	reason := coachReason(s.game, s.hint, code)
	err := s.play.Guess(string(code))
	s.moved(err)
	if err == nil && reason != "" && s.playing() {
		s.warn("Coach: that guess could not win: %s.", reason)
	}
}

func (s *board) moved(err error) {
	s.entry.afterMove(s.visit, err)
	rows := len(s.game.Rows)
	s.refresh()
	if err == nil || len(s.game.Rows) != rows {
		s.hint = solver.Hint{}
		s.solver.cancel()
		s.askSolver()
	}
}

func (s *board) leave() screen {
	if s.playing() && len(s.game.Rows) > 0 {
		s.say("Your game is kept.")
	}
	s.play.Close()
	return s.back
}

// pressAfterEnd ignores pegs and Enter. They may have been typed ahead, and must not close the result.
func (s *board) pressAfterEnd(key tea.KeyPressMsg) (screen, error) {
	switch name := keys.Name(key); {
	case name == "esc":
		return s.leave(), nil
	case name == "q":
		return nil, errQuit
	case name == "?":
		return newHelp(s.visit, s, s.game.Rules.Variant), nil
	case s.entry.scroll(name):
	case name == "u" && s.playErr != nil:
		return resumeGame(s.visit, s.back, s.game.ID)
	case s.playErr != nil:
		s.ignore(key, "Press u to take the game back, or q to quit.")
	case name == "n":
		return s.playAgain()
	case name == "v" && len(s.game.Rows) > 0:
		return newReview(s.visit, s, s.game.ID), nil
	case name == "s" && s.sharable():
		return &daily{visit: s.visit, back: s, game: s.game}, nil
	case name == "t" && s.game.Ranked:
		return &leaderboardScreen{visit: s.visit, back: s, rules: s.game.Rules, daily: s.game.Kind == kinds.Daily}, nil
	case keys.LayoutHint(key.Text) != "":
		s.ignore(key, "This game has ended.")
	default:
		s.warn("This game has ended. Press n for a new game.")
	}
	return s, nil
}

// askSolver counts the codes left in a game with hints, and finds par once a game is over. No key waits for either.
func (s *board) askSolver() {
	switch g := s.game; {
	case g.Assisted && s.playing() && s.hint.Remaining.Codes == 0:
		ask(s.visit, aboutGame(s.session, s.play.View(), hints.Remaining))
	case g.Secret != "" && len(g.Rows) > 0 && s.par == 0:
		ask(s.visit, aboutGame(s.session, g, hints.Par))
	}
}

func (s *board) askForHint() {
	if s.hint.Guess != "" {
		s.showHint(s.hint)
		return
	}
	if s.game.Assisted {
		s.say("Thinking…")
	}
	askAndWait(s.visit, aboutGame(s.session, s.play.View(), hints.Next))
}

func (s *board) showHint(hint solver.Hint) {
	s.hint = hint
	s.entry.row.Offer(hint.Guess)
	s.say("Hint: %s, with %s. %s%s", s.game.Rules.FormatCode(hint.Guess), codesLeft(hint.Remaining),
		phrase.Achieves(hint), s.look.KeyTip(" Enter plays it."))
}

// coach warns about a guess before it is played, while it can still be changed.
func (s *board) coach() {
	guess, whole := s.entry.row.Peek()
	if !whole || s.entry.noting || s.message.text != "" {
		return
	}
	if reason := coachReason(s.game, s.hint, guess); reason != "" {
		s.warn("Coach: %s.%s", reason, s.look.KeyTip(" Enter plays it anyway."))
	}
}
