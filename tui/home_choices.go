package tui

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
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

// nextDailyChoices offers the first daily that is open, or once all are played the first one's result.
func (s *home) nextDailyChoices() []choice {
	if len(s.lobby.Dailies) == 0 {
		return nil
	}
	open := slices.IndexFunc(s.lobby.Dailies, func(info arena.DailyInfo) bool { return info.Outcome == "" })
	return []choice{dailyChoice(s.visit, s, s.lobby.Dailies[max(open, 0)])}
}

func dailyChoice(v *visit, back screen, info arena.DailyInfo) choice {
	return choice{
		variants[info.Variant].dailyKey, "Daily " + info.Variant.Title(), dailyStatus(info),
		"One code for everyone on " + info.Day + " (UTC). You can play it once.",
		func() (screen, error) { return openDaily(v, back, info.Variant) },
	}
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

func (s *home) practiceChoice() choice {
	return choice{"p", "Practice", "hints · other rules · own code",
		"Play with hints and a coach, under rules of your own, or on a code that you set.",
		leadsTo(func() *form { return newGameForm(s.visit, s) })}
}

func (s *home) othersChoice() choice {
	others := "duels · races · classes"
	if s.lobby.Rooms > 0 {
		others = plural(s.lobby.Rooms, "room") + " of yours"
	}
	return choice{"r", "Play with others", others,
		"Duel a friend or the computer, open or join a room, or teach a class.",
		leadsTo(func() *menu { return newRooms(s.visit, s) })}
}

func (s *home) moreChoice() choice {
	return choice{"o", "More", "leaderboards · stats · settings",
		"Dailies, leaderboards, stats, history, the solver, account and settings.", leadsTo(s.newMore)}
}

func (s *home) newMore() *menu {
	m := &menu{visit: s.visit, back: s, title: "More"}
	m.intro = func(int) []string {
		return s.dimmed(phrase.If(s.isTall(), s.look.KeyTip("These keys work on the home screen too.")))
	}
	m.load = func() ([]choice, error) {
		s.reload()
		return s.moreChoices(m), nil
	}
	return m
}

// moreChoices lists what is in the More menu. back is where each of them leads back to.
func (s *home) moreChoices(back screen) (choices []choice) {
	v := s.visit
	for _, info := range s.lobby.Dailies {
		choices = append(choices, dailyChoice(v, back, info))
	}
	choices = append(choices,
		choice{"c", "Earlier dailies", "", "The last weeks' dailies, to play as practice.",
			leadsTo(func() *menu { return newPastDailies(v, back, game.Variants()...) })},
		choice{"t", "Leaderboards", "", "The top players by skill, under every set of rules, live.",
			leadsTo(func() *leaderboardScreen {
				return &leaderboardScreen{visit: v, back: back, rules: v.session.Settings().Rules(defaultVariant)}
			})},
		choice{"s", "Stats", "", "Your games, wins, average and streaks.",
			func() (screen, error) { return openStats(v, back, "") }},
		choice{"y", "History", "", "Your finished games, each with a review of its skill and luck.",
			leadsTo(func() *menu { return newHistory(v, back) })},
		choice{"v", "Solver", "", "Get help with a board on your table, or watch a code being cracked.",
			leadsTo(func() *form { return newSolverForm(v, back) })},
		choice{"a", "Account", "", "Your name, your keys and your sign-in code.",
			leadsTo(func() *menu { return newAccount(v, back) })},
		choice{"g", "Settings", "", "Themes, color and characters.",
			leadsTo(func() *form { return newSettings(v, back) })},
		choice{"?", "How to play", "", "The rules of each game, the keys, and how ranking works.",
			newHelp(v, back, defaultVariant).open},
	)
	for _, variant := range game.Variants() {
		if s.lobby.SecretFile && variant.Traits().SecretFile {
			start := arena.Start{Rules: v.session.Settings().Rules(variant), FromFile: true}
			choices = append(choices, choice{"f", "secret.code", "",
				"Break the " + variant.Title() + " number that this server's operator has set.",
				func() (screen, error) { return startGame(v, back, start) }})
		}
	}
	if len(s.welcome) > 0 {
		choices = append(choices, choice{welcomeKey, "Welcome", "", "All of the operator's message.",
			s.wholeWelcome(back).open})
	}
	return choices
}
