package arena

import (
	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

func checkRules(rules game.Rules) error {
	if err := rules.Validate(); err != nil {
		return problem.New(problem.Usage, "%v", err)
	}
	return nil
}

func parseGuess(rules game.Rules, text string) (game.Code, error) {
	guess, err := rules.ParseGuess(text)
	if err != nil {
		return "", problem.New(problem.Invalid, "%v", err)
	}
	return guess, nil
}

// CheckSecret checks rules, and a secret under them. It accepts "", which asks for a random one.
func CheckSecret(rules game.Rules, secret game.Code) error {
	if err := checkRules(rules); err != nil || secret == "" {
		return err
	}
	if parsed, err := rules.ParseGuess(string(secret)); err != nil || parsed != secret {
		return problem.New(problem.Usage, "that is not a code under these rules")
	}
	return nil
}
