package report

import (
	"fmt"
	"math"

	"codebreaker/game"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
)

func fetchReview(c *Call) (hints.Review, error) {
	return hints.ReviewGame(c.Session.Context(), c.Session, c.Request.Game)
}

func reviewText(c *Call, review hints.Review) {
	view := review.Game
	c.Say("Game %s: %s", view.ID, line.Describe(view.Rules))
	c.Say("%s The code was %s.", phrase.Outcome(view), view.Rules.FormatCode(view.Secret))
	c.Aside("Par is %d: the solver takes %s on this code.", review.Par, phrase.Plural(review.Par, "guess"))
	if len(review.Steps) == 0 {
		return
	}
	c.Say("%s\n", phrase.Costliest(review))
	rows := line.Table{Aligns: "rllrrlrr"}
	rows.Add("#", "Guess", "Feedback", "Before", "After", "Solver", "Accuracy", "Luck")
	exact := true
	for turn, step := range review.Steps {
		mark := phrase.If(!step.Exact, "~")
		exact = exact && step.Exact
		rows.Add(turn+1, step.Guess, view.Rules.FormatFeedback(step.Feedback),
			countCell(step.Before), countCell(step.After), step.Best, fmt.Sprintf("%s%.0f%%", mark, 100*step.Accuracy),
			fmt.Sprintf("%s%+d%%", mark, int(math.Round(100*step.Luck))))
	}
	rows.Print(c.Out)
	c.Say("")
	for turn, row := range review.Advice.Rows {
		c.Say("Row %d was %s. %s", turn+1, row.Verdict, row.Reason)
	}
	c.Aside(`
Before and After count the codes still possible. Solver is the guess it would make.
Accuracy: 100%% is expected to leave as few codes as the solver's guess.
Luck: above 0, the feedback left fewer codes than expected.%s`, phrase.If(!exact, " ~ marks an estimate."))
	for turn, step := range review.Steps {
		if len(step.Codes) > 1 {
			c.Aside("After row %d. %s", turn+1, phrase.CodeList(solver.List{Codes: step.Codes}))
		}
	}
	from := phrase.Either(review.Advice.Costliest > 0, fmt.Sprint(review.Advice.Costliest), "ROW")
	c.Aside("To try again from a row, as practice: %s", c.Session.OwnInvitation("resume "+view.ID+" --from "+from))
}

func countCell(n solver.Count) string { return fmt.Sprint(phrase.If(!n.Exact, "~"), n.Codes) }

func reviewJSON(c *Call, review hints.Review) {
	for turn, step := range review.Steps {
		row := review.Advice.Rows[turn]
		c.emit("game", review.Game.ID, stepFields(review.Game.Rules, turn, step), "par", review.Par,
			"verdict", row.Verdict, "reason", row.Reason, "costliest", turn+1 == review.Advice.Costliest)
	}
}

func stepFields(rules game.Rules, turn int, s solver.Step) object {
	return object{
		"turn", turn + 1, jsonl.Row(rules, s.Row), "before", s.Before.Codes, "after", s.After.Codes, "best", s.Best,
		"expected", jsonl.Rounded(s.Expected), "best_expected", jsonl.Rounded(s.BestExpected),
		"skill", jsonl.Rounded(s.Accuracy), // the name that it was released under
		"accuracy", jsonl.Rounded(s.Accuracy),
		"luck", jsonl.Rounded(s.Luck), "exact", s.Exact, jsonl.Optional("codes", s.Codes),
	}
}
