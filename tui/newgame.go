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

// newGameForm sets up a solo game: for practice, ranked under other rules, or on the player's own code.
func newGameForm(v *visit, back screen) *form {
	rules, keep, source := v.session.Settings().Rules(defaultVariant), false, practiceGame
	f := &form{visit: v, back: back, title: "Practice, or a custom game", action: "play", rules: &rules}
	f.fields = func() []field {
		return append(ruleFields(&rules),
			pickField("Code", "Practice and your own code come with hints and a coach, and are not ranked.",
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
