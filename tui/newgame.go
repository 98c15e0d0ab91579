package tui

import (
	"codebreaker/internal/arena"
)

// Where the code of a custom game comes from.
const (
	rankedGame = iota
	practiceGame
	ownSecretGame
)

// newGameForm sets up a solo game.
func newGameForm(v *visit, back screen, title string, source int) *form {
	rules, keep := v.session.Settings().Rules(defaultVariant), false
	f := &form{visit: v, back: back, title: title, action: "play", rules: &rules}
	f.fields = func() []field {
		return append(ruleFields(&rules),
			pickField("Code", "Only a random code is ranked. The others come with hints and a coach.",
				[]string{"random, ranked", "random, practice", "my own"}, source, func(n int) { source = n }),
			switchField("Keep", "Whether the home screen starts games with these rules.",
				&keep, "just this once", "as my default"))
	}
	f.submit = func() (screen, error) {
		if keep {
			if err := v.session.SaveSettings(v.session.Settings().WithRules(rules)); err != nil {
				return nil, err
			}
		}
		if source == ownSecretGame {
			return askOwnSecret(v, f, back, rules), nil
		}
		return startGame(v, back, arena.Start{Rules: rules, Practice: source == practiceGame})
	}
	return f
}
