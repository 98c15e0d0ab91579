package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/phrase"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

// home is the first screen: what there is to play, then everything else.
type home struct {
	*visit
	given arena.Start // options from the command line, for games started here

	lobby arena.Lobby
	crowd *arena.Crowd
	list  list
	games int // how many of the choices are in the left column
}

func (s *home) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case shownMsg:
		s.crowd = s.session.Follow(arena.BoardKey{}, 0).Crowd
		s.reload()
	case changedMsg:
		s.crowd = s.session.Live().Crowd
		s.reloadOnNewDay()
	case tea.KeyPressMsg:
		s.reloadOnNewDay()
		switch keys.Name(msg) {
		case "q":
			return s, tea.Quit
		case "esc":
			s.warn("This is the first screen. Press q to leave.")
		case "left", "right":
			s.switchColumn()
		default:
			return s.list.press(s.visit, s, msg), nil
		}
	}
	return s, nil
}

func (s *home) reload() {
	if lobby, err := s.session.Lobby(); err != nil {
		s.showArenaError(err)
	} else {
		s.lobby = lobby
		s.wakeAt(lobby.Dailies[0].Next)
	}
	games := s.gameChoices()
	s.games = len(games)
	s.list.replace(append(games, s.otherChoices()...))
}

func (s *home) reloadOnNewDay() {
	if len(s.lobby.Dailies) == 0 || !s.session.Now().Before(s.lobby.Dailies[0].Next) {
		s.reload()
	} else {
		s.wakeAt(s.lobby.Dailies[0].Next) // the timer's clock may run ahead of the arena's
	}
}

// switchColumn moves the selection to the other column.
func (s *home) switchColumn() {
	if at := s.list.selected; at < s.games {
		s.list.selected = min(s.games+at, len(s.list.choices)-1)
	} else {
		s.list.selected = min(at-s.games, s.games-1)
	}
}

func (s *home) gameChoices() []choice {
	v, saved := s.visit, s.session.Settings()
	var choices []choice
	for _, variant := range game.Variants() {
		choices = append(choices, s.quickGame(saved.Rules(variant)))
	}
	if g := s.lobby.Unfinished; g != nil {
		choices = append(choices, choice{
			"u", "Unfinished game", fmt.Sprintf("guess %d of %d", len(g.Rows)+1, g.Rules.Limit),
			"Go on with " + dotted(g.Rules.Variant.Title(), rulesText(g.Rules)) + ".",
			func() (tea.Model, error) { return resumeGame(v, s) },
		})
	}
	for _, info := range s.lobby.Dailies {
		choices = append(choices, choice{
			variants[info.Variant].dailyKey, "Daily " + info.Variant.Title(), dailyStatus(info),
			"One code for everyone on " + info.Day + " (UTC), and one try at it.",
			func() (tea.Model, error) { return openDaily(v, s, info.Variant) },
		})
	}
	rooms := "race your friends"
	if len(s.lobby.Rooms) > 0 {
		rooms = plural(len(s.lobby.Rooms), "room") + " open"
	}
	choices = append(choices,
		choice{"r", "Rooms", rooms, "Races, challenges and class tournaments: open, join or watch one.",
			leadsTo(func() *menu { return newRooms(v, s) })},
		choice{"p", "Practice", "hints and a coach", "An unranked game in which the solver helps you.",
			leadsTo(func() *form { return newGameForm(v, s, "Practice", practiceGame) })},
		choice{"c", "Custom rules", "up to 12 pegs", "Choose the length, the colors and the number of guesses.",
			leadsTo(func() *form { return newGameForm(v, s, "Custom rules", rankedGame) })},
		choice{"o", "Your own secret", "for a friend", "Type a code unseen, for a friend to break.",
			leadsTo(func() *form { return newGameForm(v, s, "Your own secret", ownSecretGame) })},
	)
	for _, variant := range game.Variants() {
		if s.lobby.SecretFile && variant.Traits().SecretFile {
			choices = append(choices, choice{"f", "secret.code", variant.Title(), "Break the number that this server's operator has set.",
				func() (tea.Model, error) {
					return startGame(v, s, arena.Start{Rules: saved.Rules(variant), FromFile: true})
				}})
		}
	}
	return choices
}

func (s *home) quickGame(rules game.Rules) choice {
	ui, start := variants[rules.Variant], arena.Start{Rules: rules, Practice: s.given.Practice}
	if s.given.Secret != "" && s.given.Rules.Variant == rules.Variant {
		start = s.given
	}
	return choice{ui.key, rules.Variant.Title(), rulesText(start.Rules), ui.blurb,
		func() (tea.Model, error) { return startGame(s.visit, s, start) }}
}

func dailyStatus(info arena.DailyInfo) string {
	streak := phrase.If(info.Streak.Current > 0, fmt.Sprintf("streak %d", info.Streak.Current))
	switch info.Outcome {
	case "":
		return dotted("open", streak)
	case game.Playing:
		return "begun"
	case game.Won:
		return dotted(fmt.Sprintf("won in %d", info.Guesses), streak)
	}
	return "played"
}

func (s *home) otherChoices() []choice {
	v := s.visit
	return []choice{
		{"t", "Leaderboards", "", "The top players under every set of rules, live.",
			leadsTo(func() *leaderboard {
				return &leaderboard{visit: v, back: s, rules: v.session.Settings().Rules(defaultVariant)}
			})},
		{"s", "Stats", "", "Your games, wins, average and streaks.",
			func() (tea.Model, error) { return openStats(v, s, "") }},
		{"h", "History", "", "Your finished games, each with a review of its skill and luck.",
			leadsTo(func() *menu { return newHistory(v, s) })},
		{"v", "Solver", "", "Get help with a board on your table, or watch a code being cracked.",
			leadsTo(func() *form { return newSolverForm(v, s) })},
		{"a", "Account", "", "Your name, your keys and your sign-in code.",
			leadsTo(func() *menu { return newAccount(v, s) })},
		{"g", "Settings", "", "Themes, color and characters.",
			leadsTo(func() *form { return newSettings(v, s) })},
		{"?", "How to play", "", "The rules of each game, the keys, and how ranking works.",
			leadsTo(func() *pager { return newHelp(v, s, defaultVariant) })},
	}
}

func (s *home) View() tea.View {
	return s.draw(page{
		body:   s.body,
		status: s.list.about(s.visit),
		keys:   []keyHint{{"↑↓", "choose"}, {"enter", "open"}, leaveHint},
	})
}

func (s *home) body(width, height int) []string {
	const leftWidth, rightWidth = 46, 20
	all := len(s.list.choices)
	head := func() []string {
		return append(layout.Center(width, s.look.Logo(width, 1)...), layout.Center(width, s.onlineLine(width))...)
	}
	if width < leftWidth+rightWidth || height < s.games+3 {
		head, lines := head(), s.list.lines(s.visit, 0, all, width)
		return append(head, s.list.scroll.Follow(s.look, lines, s.list.selected, height-len(head))...)
	}
	left, right := s.list.lines(s.visit, 0, s.games, leftWidth), s.list.lines(s.visit, s.games, all, rightWidth)
	if !s.roomy() {
		return slices.Concat(head(), []string{""}, layout.Center(width, layout.Beside(left, leftWidth, "  ", right)...))
	}
	left = slices.Insert(left, 0, s.heading("Play", leftWidth))
	right = slices.Insert(right, 0, s.heading("More", rightWidth))
	columns := layout.Center(width, layout.Beside(left, leftWidth, "  ", right)...)
	lines := slices.Concat(
		layout.Center(width, s.look.Logo(width, height-len(columns)-4)...),
		layout.Center(width, s.look.Dim.On("Find the hidden code in as few guesses as you can")),
		[]string{""}, columns, []string{""},
		layout.Center(width, s.onlineLine(width)),
	)
	return append(make([]string, max(height-len(lines)-1, 0)/2), lines...)
}

// heading is a title with a rule after it.
func (v *visit) heading(title string, width int) string {
	return v.look.Strong.On(title) + " " + v.look.Dim.On(strings.Repeat("─", max(width-layout.Width(title)-1, 0)))
}

// onlineLine says who the player is and who else is on.
func (s *home) onlineLine(width int) string {
	name := s.session.Identity().Name
	online := s.look.Good.On("•") + s.look.Dim.On(fmt.Sprintf(" %d online", s.crowd.Online))
	line := layout.First(width, "You are "+s.look.Strong.On(name)+"   "+online, s.look.Strong.On(name)+"  "+online)
	separator := ": "
	for _, other := range s.crowd.Names {
		if other != name && layout.Width(line)+len(separator+other) <= width {
			line += s.look.Dim.On(separator + other)
			separator = ", "
		}
	}
	return line
}
