package tui

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
)

// homeOffer gives some of the home screen's choices, or none. It is called at every change, so it
// must not read the store.
type homeOffer func(*home) []choice

type homeSection struct {
	title  string
	offers []homeOffer
}

const (
	sectionsInColumn = 2
	homeSectionCount = 2 * sectionsInColumn
)

func (s *home) quickGames() (choices []choice) {
	for _, variant := range game.Variants() {
		choices = append(choices, s.quickGame(s.session.Settings().Rules(variant)))
	}
	return choices
}

func (s *home) quickGame(rules game.Rules) choice {
	ui, start := variants[rules.Variant], arena.Start{Rules: rules, Practice: s.given.Practice}
	if s.given.Secret != "" && s.given.Rules.Variant == rules.Variant {
		start = s.given
	}
	return choice{ui.key, rules.Variant.Title(), rulesText(start.Rules), ui.blurb,
		func() (screen, error) { return startGame(s.visit, s, start) }}
}

func (s *home) dailyChoices() (choices []choice) {
	for _, info := range s.lobby.Dailies {
		choices = append(choices, choice{
			variants[info.Variant].dailyKey, "Daily " + info.Variant.Title(), dailyStatus(info),
			"One code for everyone on " + info.Day + " (UTC), and one try at it.",
			func() (screen, error) { return openDaily(s.visit, s, info.Variant) },
		})
	}
	return choices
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

func (s *home) practiceChoices() []choice {
	return []choice{{"p", "Practice", "hints and a coach", "An unranked game in which the solver helps you.",
		leadsTo(func() *form { return newGameForm(s.visit, s, "Practice", practiceGame) })}}
}

func (s *home) roomChoices() []choice {
	rooms := "race your friends"
	if s.lobby.Rooms > 0 {
		rooms = plural(s.lobby.Rooms, "room") + " of yours"
	}
	return []choice{{"r", "Rooms", rooms, "Races, challenges, homework and classes: open, join or watch one.",
		leadsTo(func() *menu { return newRooms(s.visit, s) })}}
}

func (s *home) otherChoices() []choice {
	v := s.visit
	return []choice{
		{"t", "Leaderboards", "", "The top players by skill, under every set of rules, live.",
			leadsTo(func() *leaderboardScreen {
				return &leaderboardScreen{visit: v, back: s, rules: v.session.Settings().Rules(defaultVariant)}
			})},
		{"s", "Stats", "", "Your games, wins, average and streaks.",
			func() (screen, error) { return openStats(v, s, "") }},
		{"h", "History", "", "Your finished games, each with a review of its accuracy and luck.",
			leadsTo(func() *menu { return newHistory(v, s) })},
		{"a", "Account", "", "Your name, your keys and your sign-in code.",
			leadsTo(func() *menu { return newAccount(v, s) })},
		{"g", "Settings", "", "Themes, color and characters.",
			leadsTo(func() *form { return newSettings(v, s) })},
		{"?", "How to play", "", "The rules of each game, the keys, and how ranking works.",
			leadsTo(func() *pager { return newHelp(v, s, defaultVariant) })},
	}
}

func (s *home) customChoices() []choice {
	v := s.visit
	choices := []choice{
		{"c", "Custom rules", "", "Choose the length, up to 12 pegs, the colors and the number of guesses.",
			leadsTo(func() *form { return newGameForm(v, s, "Custom rules", rankedGame) })},
		{"o", "Your own secret", "", "Type a code unseen, for a friend to break.",
			leadsTo(func() *form { return newGameForm(v, s, "Your own secret", ownSecretGame) })},
		{"v", "Solver", "", "Get help with a board on your table, or watch a code being cracked.",
			leadsTo(func() *form { return newSolverForm(v, s) })},
	}
	for _, variant := range game.Variants() {
		if s.lobby.SecretFile && variant.Traits().SecretFile {
			choices = append(choices,
				choice{"f", "secret.code", "", "Break the " + variant.Title() + " number that this server's operator has set.",
					func() (screen, error) {
						return startGame(v, s, arena.Start{Rules: v.session.Settings().Rules(variant), FromFile: true})
					}})
		}
	}
	return choices
}
