package phrase

import (
	"fmt"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/rules/advice"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
)

// Costliest opens a review: the guess that cost most, why, and a better one.
func Costliest(r hints.Review) string {
	at := r.Advice.Costliest
	if at == 0 {
		return If(len(r.Advice.Rows) > 0, "No guess cost you anything.")
	}
	row, step := r.Advice.Rows[at-1], r.Steps[at-1]
	lead := "cost most" + If(row.Verdict == advice.Good, ", though only a little")
	return fmt.Sprintf("Row %d (%s) %s. %s %sA better guess was %s.",
		at, step.Guess, lead, row.Reason, If(row.Detail != "", row.Detail+" "), step.Best)
}

var mistakes = map[lesson.Topic]string{
	lesson.CheckRows:    "a guess that an earlier row had ruled out",
	lesson.SomethingNew: "a guess that tests little that is new",
	lesson.TellApart:    "a guess that cannot tell the last few codes apart",
}

// Mistake names a player's usual mistake, and its lesson.
func Mistake(m hints.Mistake) string {
	times := Either(m.Times > 1, Plural(m.Times, "time"), "once")
	games := Either(m.Games > 1, Plural(m.Games, "game"), "game")
	return fmt.Sprintf("Your most common mistake is %s (%s in your last %s). See %s.",
		mistakes[m.Lesson.Topic], times, games, Lesson(m.Lesson))
}

// Lesson names a lesson: "Mastermind lesson 2: Black and white pins".
func Lesson(l lesson.Lesson) string {
	return fmt.Sprintf("%s lesson %d: %s", l.Variant.Title(), l.Number, l.Title)
}

// AllLessonsDone is for a player who has no next lesson.
const AllLessonsDone = "You have done every lesson. Puzzles will test what you have learned."

// WhyNot gives the reason why a code cannot be the secret, from the first row
// that it breaks: "if this were the code, row 1 would have had 2 black, not 1".
// It returns "" for a code that fits every row.
func WhyNot(rules game.Rules, rows []game.Row, code game.Code) string {
	for i, row := range rows {
		for _, clue := range rules.Clues() {
			if would, had := clue.Of(rules.Score(code, row.Guess)), clue.Of(row.Feedback); would != had {
				return fmt.Sprintf("if this were the code, row %d would have had %s, not %s",
					i+1, clue.Spoken(clueValue(clue, would)), clueValue(clue, had))
			}
		}
	}
	return ""
}

func clueValue(clue game.Clue, value int) string {
	return fmt.Sprint(If(clue.Min < 0 && value > 0, "+"), value)
}

// Achieves says what a hint is good for: "It leaves at most 3 codes, and may win."
func Achieves(hint solver.Hint) string {
	leaves := "leaves at most " + Plural(hint.Worst, "code")
	switch {
	case hint.Remaining == solver.Count{Codes: 1, Exact: true}:
		return "It wins."
	case hint.Worst == 0: // too many to try them all, so the figure is from a sample
		leaves = fmt.Sprintf("should rule out about %.0f%% of them",
			min(99, 100-100*hint.Expected/float64(hint.Remaining.Codes)))
	}
	if hint.Probe {
		return "It is a probe: it cannot win, but " + leaves + "."
	}
	return "It " + leaves + ", and may win."
}

// CodeList names the codes still possible, or says why it cannot.
func CodeList(list solver.List) string {
	if list.Codes == nil {
		return fmt.Sprintf("Still possible: %s. They are listed once there are %d or fewer.",
			Codes(list.Remaining), solver.FewCodes)
	}
	var codes []string
	for _, code := range list.Codes {
		codes = append(codes, string(code))
	}
	return "Still possible: " + strings.Join(codes, ", ") + "."
}
