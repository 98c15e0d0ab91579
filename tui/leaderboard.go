package tui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/chart"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
	"codebreaker/tui/internal/scroll"
)

// leaderboardRows is how many rows are shown when no limit was given.
const leaderboardRows = 100

// leaderboardScreen is the screen of one leaderboard, kept up to date.
type leaderboardScreen struct {
	*visit
	back        screen
	rules       game.Rules
	daily, bots bool
	limit       int

	live   views.Live
	scroll scroll.Position
}

func (s *leaderboardScreen) Update(tea.Msg) (screen, error) {
	s.follow()
	return s, nil
}

func (s *leaderboardScreen) Press(key tea.KeyPressMsg) (screen, error) {
	name := keys.Name(key)
	switch by, turns := keys.Sideways(name); {
	case name == "c":
		return s.rulesForm(), nil
	case turns:
		s.turn(by)
	case name == "d":
		s.daily = !s.daily
	case name == "b":
		s.bots = !s.bots
	case !s.scroll.Press(name):
		return s.otherKey(key, s.back, "←→ shows other leaderboards.")
	}
	s.follow()
	return s, nil
}

// follow works out the leaderboard's key again, since a daily's changes at midnight.
func (s *leaderboardScreen) follow() {
	key := leaderboard.Key{Rules: s.rules, Bots: s.bots}
	if s.daily {
		key = s.session.DailyLeaderboard(s.rules.Variant, s.bots)
		s.wakeAt(s.session.Now().Truncate(24 * time.Hour).Add(24 * time.Hour))
	}
	if s.live.Leaderboard != nil && s.live.Leaderboard.Key != key {
		s.scroll = scroll.Position{}
	}
	// Scrolling is settled only as the rows are drawn, so a window above counts too.
	top, height := s.scroll.Top(), s.height
	s.live = s.session.Follow(key, cmp.Or(s.limit, leaderboardRows), func(a, b views.Top) bool {
		end := min(top+height, len(a.Leaderboard.Rows), len(b.Leaderboard.Rows))
		first := max(min(top, end)-height, 0)
		return a.Own == b.Own && a.Leaderboard.Players == b.Leaderboard.Players &&
			slices.Equal(a.Leaderboard.Rows[first:end], b.Leaderboard.Rows[first:end])
	})
}

// turn goes to the next set of rules that has a leaderboard.
func (s *leaderboardScreen) turn(by int) {
	var all []game.Rules
	for _, variant := range game.Variants() {
		all = append(all, game.Default(variant))
	}
	if s.daily {
		s.rules = game.Default(s.rules.Variant)
	} else {
		for _, key := range s.session.Leaderboards() {
			if key.Bots == s.bots && key.Rules != game.Default(key.Rules.Variant) {
				all = append(all, key.Rules)
			}
		}
	}
	s.rules = all[keys.Cycle(slices.Index(all, s.rules), by, len(all))]
}

func (s *leaderboardScreen) rulesForm() *form {
	rules := s.rules
	return &form{
		visit: s.visit, back: s, title: "Find a leaderboard", action: "show",
		fields: func() []field { return ruleFields(&rules) },
		rules:  &rules,
		submit: func() (screen, error) {
			s.rules, s.daily = rules, false
			return s, nil
		},
	}
}

func (s *leaderboardScreen) View() []string {
	about := s.dimmed(phrase.SkillMeaning(s.rules))
	switch {
	case s.daily:
		about = s.dimmed(phrase.DailyMeaning(s.live.Leaderboard.Key) + phrase.If(s.isTall(), " Guests are not listed."))
	case s.isTall():
		about = append(about,
			s.dimmed(fmt.Sprintf("Over the last %d games, give or take the margin. * is provisional.",
				leaderboard.SkillGames))...)
	}
	daily, bots := cmp.Or(phrase.If(s.daily, "all time"), "daily"), cmp.Or(phrase.If(s.bots, "people"), "bots")
	return s.draw(page{
		titles: []string{"Leaderboard"},
		body:   s.body,
		status: about,
		keys: []keyHint{
			{"←→", "others"}, {"d", daily}, {"b", bots}, {"c", "rules"}, {"↑↓", "scroll"}, backHint,
		},
		wantHeight: len(s.live.Leaderboard.Rows) + 2*frameHeight,
	})
}

func (s *leaderboardScreen) body(width, height int) []string {
	snapshot, own := s.live.Leaderboard, s.live.Own
	tag := dotted(phrase.If(s.daily, "daily "+snapshot.Key.Day), phrase.If(s.bots, "bots"))
	title := layout.First(width-len("<  >"), rulesTitles(snapshot.Key.Rules, tag)...)
	title = s.look.Tappable(tea.KeyLeft, s.look.Dim.On("‹ ")) +
		s.look.Tappable(tea.KeyRight, s.look.Strong.On(title)+s.look.Dim.On(" ›"))
	lines := []string{layout.Spread(title, s.look.Dim.On(plural(snapshot.Players, "player")), width)}
	if s.isTall() {
		lines = append(lines, "")
	}
	if len(snapshot.Rows) == 0 {
		return append(lines, "Nobody is on this leaderboard yet.")
	}
	const usualName = 16
	table := rankTable{s.look, snapshot.Key, width, max(usualName, layout.Width(own.Name))}
	for _, row := range snapshot.Rows {
		table.longestName = max(table.longestName, layout.Width(row.Name))
	}
	lines = append(lines, table.heading())
	rows := views.Remember(&snapshot.Memo, table, func() (rows []string) {
		for _, row := range snapshot.Rows {
			rows = append(rows, table.row(row, false))
		}
		return rows
	})
	if own.Rank == 0 {
		return append(lines, s.scroll.Window(s.look, rows, height-len(lines))...)
	}
	// The player's own row is pinned under the others unless all are in view.
	if own.Rank <= len(rows) {
		rows = slices.Replace(slices.Clone(rows), own.Rank-1, own.Rank, table.row(own, true))
		if len(lines)+len(rows) <= height {
			return append(lines, rows...)
		}
	}
	return slices.Concat(lines, s.scroll.Window(s.look, rows, height-len(lines)-1), []string{table.row(own, true)})
}

// rankTable draws the rows of a leaderboard.
type rankTable struct {
	look        *look.Look
	key         leaderboard.Key
	width       int
	longestName int
}

func (t rankTable) wide() bool { return t.width >= 70 }

func (t rankTable) cells(rank, name, score, second, games, wins string) string {
	if t.wide() {
		return fmt.Sprintf("%6s  %-22s%9s%8s%7s%7s", rank, name, score, second, games, wins)
	}
	// Whole names come before the last column.
	line := fmt.Sprintf("%4s %s%*s", rank, layout.Left(name, t.longestName), max(8, 1+len(t.scoreTitle())), score)
	return layout.First(t.width, line+fmt.Sprintf("%8s", second), line)
}

func (t rankTable) scoreTitle() string {
	return cmp.Or(phrase.If(t.key.Day != "", "Adjusted "), "Skill ")
}

func (t rankTable) heading() string {
	if t.key.Day != "" {
		return t.look.Dim.On(t.cells("Rank", "Name", t.scoreTitle(), "Guesses", "", ""))
	}
	return t.look.Dim.On(t.cells("Rank", "Name", t.scoreTitle(), "Margin", "Games", "Wins"))
}

func (t rankTable) row(row leaderboard.Row, own bool) string {
	rank, games, wins := fmt.Sprint(row.Rank), fmt.Sprint(row.Games), fmt.Sprint(row.Wins)
	second := phrase.Margin(row.Skill, t.look.ASCII)
	if t.key.Day != "" {
		second, games, wins = phrase.If(row.Wins > 0, fmt.Sprint(row.Average)), "", ""
	}
	ink, barInk := look.Ink(""), t.look.Good
	if own {
		ink, barInk, rank = t.look.Accent, t.look.Accent, "▸"+rank
	} else if row.Provisional {
		barInk = t.look.Dim
	}
	line := ink.On(t.cells(rank, row.Name, scoreText(row, t.key), second, games, wins))
	if t.wide() {
		fraction := row.Skill.Mean.Guesses() / float64(t.key.Rules.LossScore())
		line += "   " + chart.Meter(t.look, barInk, fraction, t.width-layout.Width(line)-4)
	}
	return line
}
