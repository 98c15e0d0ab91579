package report

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
	"codebreaker/internal/phrase"
)

func init() {
	solve, crack := define(fetchSolve, solveText, solveJSON), define(fetchCrack, crackText, crackJSON)
	reports[command.Solve] = func(c *Call) error {
		if c.Request.Secret != "" {
			return crack(c)
		}
		return solve(c)
	}
}

func fetchSolve(c *Call) (arena.Hint, error) {
	return c.Session.Solve(c.Session.Context(), c.Request.Rules, c.Request.Rows)
}

func solveText(c *Call, hint arena.Hint) {
	c.Say("Still possible: %s.", phrase.Codes(hint.Remaining))
	if hint.Remaining == (arena.Count{Codes: 1, Exact: true}) {
		c.Say("The secret is %s.", c.Request.Rules.FormatCode(hint.Guess))
	} else {
		c.Say("Best next guess: %s", c.Request.Rules.FormatCode(hint.Guess))
	}
}

func solveJSON(c *Call, hint arena.Hint) { c.emit(jsonl.Count(hint.Remaining), "guess", hint.Guess) }

func fetchCrack(c *Call) ([]arena.Step, error) {
	return c.Session.Crack(c.Session.Context(), c.Request.Rules, c.Request.Secret)
}

func crackText(c *Call, steps []arena.Step) {
	rows := line.Table{Aligns: "rllrr"}
	rows.Add("#", "Guess", "Feedback", "Before", "After")
	for turn, step := range steps {
		rows.Add(turn+1, step.Guess, c.Request.Rules.FormatFeedback(step.Feedback), figure(step.Before), figure(step.After))
	}
	rows.Print(c.Out)
	outcome := "Not cracked"
	if len(steps) > 0 && steps[len(steps)-1].Guess == c.Request.Secret {
		outcome = "Cracked"
	}
	c.Say("%s in %s.", outcome, phrase.Plural(len(steps), "guess"))
}

func crackJSON(c *Call, steps []arena.Step) {
	for turn, step := range steps {
		c.emit(stepFields(c.Request.Rules, turn, step))
	}
}
