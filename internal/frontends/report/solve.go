package report

import (
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
)

func solve(c *Call) error {
	if c.Request.Secret != "" {
		return define(fetchCrack, crackText, crackJSON)(c)
	}
	return define(fetchSolve, solveText, solveJSON)(c)
}

// position is the solver's answer to some rows.
type position struct {
	solver.Hint
	list solver.List // zero unless the codes are few
}

func fetchSolve(c *Call) (p position, err error) {
	p.Hint, err = hints.Solve(c.Session.Context(), c.Session, c.Request.Rules, c.Request.Rows)
	if err == nil && p.Remaining.Codes <= solver.FewCodes {
		p.list, err = hints.Fitting(c.Session.Context(), c.Session, c.Request.Rules, c.Request.Rows)
	}
	return p, err
}

func solveText(c *Call, p position) {
	c.Say("Still possible: %s.", phrase.Codes(p.Remaining))
	if p.Remaining == (solver.Count{Codes: 1, Exact: true}) {
		c.Say("The code is %s.", c.Request.Rules.FormatCode(p.Guess))
	} else {
		c.Say("Best next guess: %s", c.Request.Rules.FormatCode(p.Guess))
		c.Aside("%s", phrase.Achieves(p.Hint))
	}
	if len(p.list.Codes) > 1 {
		c.Aside("%s", phrase.CodeList(p.list))
	}
}

func solveJSON(c *Call, p position) {
	c.emit(jsonl.Count(p.Remaining), "guess", p.Guess, jsonl.Achieves(p.Hint), jsonl.Optional("codes", p.list.Codes))
}

func fetchCrack(c *Call) ([]solver.Step, error) {
	return hints.Crack(c.Session.Context(), c.Session, c.Request.Rules, c.Request.Secret)
}

func crackText(c *Call, steps []solver.Step) {
	rows := line.Table{Aligns: "rllrr"}
	rows.Add("#", "Guess", "Feedback", "Before", "After")
	for turn, step := range steps {
		rows.Add(turn+1, step.Guess, c.Request.Rules.FormatFeedback(step.Feedback),
			countCell(step.Before), countCell(step.After))
	}
	rows.Print(c.Out)
	cracked := len(steps) > 0 && steps[len(steps)-1].Guess == c.Request.Secret
	c.Say("%s in %s.", phrase.Either(cracked, "Cracked", "Not cracked"), phrase.Plural(len(steps), "guess"))
}

func crackJSON(c *Call, steps []solver.Step) {
	for turn, step := range steps {
		c.emit(stepFields(c.Request.Rules, turn, step))
	}
}
