// Package advice turns the figures of a review into verdicts and plain words. It
// asks nothing more of the solver, and has no I/O.
package advice

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
)

// Verdict grades a guess by what the player knew, and not by how it turned out.
type Verdict string

// The verdicts.
const (
	Best   Verdict = "best"
	Good   Verdict = "good"
	Weak   Verdict = "weak"
	Wasted Verdict = "wasted"
)

// The least accuracy of a best guess, which is shown as 100%, and of a good one.
const bestAccuracy, goodAccuracy = 0.995, 0.8

// Row is the advice on one guess.
type Row struct {
	Verdict Verdict
	Reason  string       // one sentence
	Detail  string       // how the player can check the reason; may be ""
	Mistake lesson.Topic // of a weak or a wasted guess: the lesson that would have helped
}

// Game is the advice on a whole game.
type Game struct {
	Rows      []Row
	Costliest int // the row, from 1, that gave most away; 0 if none did
}

// On judges the steps of a review.
func On(rules game.Rules, steps []solver.Step) (g Game) {
	p, lowest := position{rules: rules}, bestAccuracy
	for i, step := range steps {
		row := p.judge(step)
		placed, _ := rules.Matches(step.Feedback)
		switch won := placed == rules.Length; {
		case won && row.Verdict == Weak:
			row.Reason += " It won by luck."
		case !won && row.Verdict != Best && step.Accuracy < lowest:
			g.Costliest, lowest = i+1, step.Accuracy
		}
		g.Rows = append(g.Rows, row)
		p.rows, p.left = append(p.rows, step.Row), step.Codes
	}
	return g
}

// position is what the player knew before a guess.
type position struct {
	rules game.Rules
	rows  []game.Row
	left  []game.Code // nil while there are many
}

func (p position) judge(step solver.Step) Row {
	last := len(p.rows)+1 == p.rules.Limit
	_, cannotWin := solver.RuledOutBy(p.rules, p.rows, step.Guess)
	repeated := slices.IndexFunc(p.rows, func(row game.Row) bool { return row.Guess == step.Guess })
	switch {
	case repeated >= 0:
		return Row{Verdict: Wasted, Mistake: lesson.SomethingNew,
			Reason: fmt.Sprintf("It repeated row %d, so it tested nothing new.", repeated+1)}
	case cannotWin && len(p.left) == 1:
		return p.brokeRow(Wasted, step, "when only one code was left")
	case cannotWin && last:
		return p.brokeRow(Wasted, step, "when it was your last chance")
	case len(p.left) == 1:
		return Row{Verdict: Best, Reason: "It was the only code left."}
	case last:
		return Row{Verdict: Best, Reason: "It could have been the code, which is all that a last guess can do."}
	case step.Guess == step.Best:
		return Row{Verdict: Best, Reason: "It was the solver's own choice."}
	case step.Accuracy >= bestAccuracy:
		return Row{Verdict: Best, Reason: "It was as good as the solver's choice."}
	case step.Exact && step.Expected >= float64(step.Before.Codes):
		return Row{Verdict: Wasted, Mistake: lesson.SomethingNew,
			Reason: "It tested nothing new.", Detail: "Every code that was left gives it the same reply."}
	case step.Accuracy >= goodAccuracy:
		return Row{Verdict: Good, Reason: "It told you nearly as much as the solver's choice.", Detail: compare(step)}
	case cannotWin:
		return p.brokeRow(Weak, step, "so it could not win")
	}
	if alike := lesson.LargestGroup(p.rules, p.left, step.Guess); len(alike) > 1 {
		return Row{Weak, fmt.Sprintf("It could not tell the %d codes left apart.", len(p.left)),
			fmt.Sprintf("These give it the same reply: %s.", join(alike)), lesson.TellApart}
	}
	return Row{Weak, "It tested too little that was new.", compare(step), lesson.SomethingNew}
}

func (p position) brokeRow(verdict Verdict, step solver.Step, more string) Row {
	row, _ := solver.RuledOutBy(p.rules, p.rows, step.Guess)
	return Row{verdict, fmt.Sprintf("It broke row %d, %s.", row+1, more),
		lesson.WhyNot(p.rules, p.rows, step.Guess), lesson.CheckRows}
}

// compare gives what a guess and the solver's could expect to leave, if the two round differently.
func compare(step solver.Step) string {
	own, best := math.Round(step.Expected), math.Round(step.BestExpected)
	if own <= best {
		return ""
	}
	return fmt.Sprintf("On average it leaves about %.0f codes, and %s leaves %.0f.", own, step.Best, best)
}

func join(codes []game.Code) string {
	var texts []string
	for _, code := range codes {
		texts = append(texts, string(code))
	}
	return strings.Join(texts, ", ")
}
