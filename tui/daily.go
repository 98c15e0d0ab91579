package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/chart"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/scroll"
)

// daily is the screen after a daily: the streak, the day's leaderboard, and text to share. It
// shows no guess and no code, so a picture of it spoils nothing.
type daily struct {
	*visit
	back screen
	game views.Game

	info   arena.DailyInfo
	others *arena.DailyOthers // nil if they could not be read
	live   views.Live
	scroll scroll.Position
}

// openDaily leads to today's puzzle, or to its result if it has been played.
func openDaily(v *visit, back screen, variant game.Variant) (screen, error) {
	play, err := v.session.Daily(variant)
	if err != nil {
		return nil, err
	}
	if g := play.View(); g.Outcome != game.Playing {
		play.Close()
		return &daily{visit: v, back: back, game: g}, nil
	}
	return newBoard(v, back, play), nil
}

func (s *daily) Update(msg tea.Msg) (screen, error) {
	if msg == (shownMsg{}) {
		s.exit.share = s.session.Share(s.game, s.look.ASCII)
		s.session.Follow(s.game.Leaderboard(), panelRows, samePanel)
		s.readInfo()
		s.readOthers()
	}
	s.live = s.session.Live()
	s.countDown()
	return s, nil
}

// countDown keeps the time to the next daily up to date.
func (s *daily) countDown() {
	if !s.session.Now().Before(s.info.Next) {
		s.readInfo()
	}
	s.wakeForCountdown(s.info.Next, time.Minute)
}

func (s *daily) Press(key tea.KeyPressMsg) (screen, error) {
	defer s.countDown()
	switch name := keys.Name(key); {
	case name == "v":
		return newReview(s.visit, s, s.game.ID), nil
	case name == "c":
		return newPastDailies(s.visit, s, s.game.Rules.Variant), nil
	case name == "n" && s.nextIsOpen():
		return openDaily(s.visit, s.back, s.game.Rules.Variant)
	case s.scroll.Press(name):
		return s, nil
	}
	return s.otherKey(key, s.back, "Press q to quit with the text on your terminal.")
}

func (s *daily) readInfo() {
	info, err := s.session.DailyInfo(s.game.Rules.Variant)
	s.showArenaError(err)
	if err == nil {
		s.info = info
	}
}

func (s *daily) readOthers() {
	others, err := s.session.DailyOthers(s.game)
	s.showArenaError(err)
	if err == nil {
		s.others = &others
	}
}

func (s *daily) nextIsOpen() bool { return s.info.Day > s.game.Day }

func (s *daily) View() []string {
	next := "The next daily opens in " + s.look.Strong.On(waitText(s.info.Next.Sub(s.session.Now()))) + "."
	if s.nextIsOpen() {
		next = s.look.Good.On("A new daily is open.")
	}
	text := s.text(s.innerWidth(0))
	return s.draw(page{
		titles: []string{dotted("Daily "+s.game.Rules.Variant.Title(), s.game.Day)},
		body:   func(_, height int) []string { return s.scroll.Window(s.look, text, height) },
		status: []string{next},
		keys: []keyHint{
			hintIf(s.nextIsOpen(), "n", "next daily"), hintIf(!s.look.Browser, "q", "quit and print it"),
			{"v", "review"},
			{"c", "earlier days"}, {"↑↓", "scroll"}, backHint,
		},
		wantHeight: len(text) + frameHeight,
	})
}

func (s *daily) text(width int) []string {
	var lines []string
	if s.others != nil {
		lines = append(layout.Wrap(phrase.AgainstOthers(*s.others), width), "")
	}
	// The text to share has its lines to itself, so that it can be selected.
	lines = append(lines, s.heading("Share", width))
	s.offer(Offer{Label: "Copy to share", Copy: s.exit.share})
	for line := range strings.SplitSeq(s.exit.share, "\n") {
		lines = append(lines, layout.Wrap(line, width)...)
	}
	return append(append(lines, ""), layout.Blocks(width, s.calendar, s.standing, s.record)...)
}

func (s *daily) record(width int) []string {
	marked := 0
	if s.game.Outcome == game.Won {
		marked = len(s.game.Rows)
	}
	return slices.Concat(
		[]string{s.heading("Your dailies", width)},
		tallyFigures(s.look, s.info.Tally,
			figure{fmt.Sprint(s.info.Streak.Current), "streak"}, figure{fmt.Sprint(s.info.Streak.Best), "best"}),
		chart.Histogram(s.look, s.info.Tally.Histogram, marked, width))
}

func (s *daily) standing(width int) []string {
	top := topPlayers(s.look, s.live.Top, width, panelRows+2)[1:] // without its own heading
	lines := append([]string{s.heading("Today's best", width)}, top...)
	if s.session.Identity().Guest {
		lines = append(lines, s.look.Dim.On("Only players with a key are listed."))
	}
	return lines
}
