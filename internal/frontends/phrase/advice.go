package phrase

import (
	"fmt"

	"codebreaker/internal/features/hints"
	"codebreaker/internal/rules/advice"
	"codebreaker/internal/rules/lesson"
)

// Costliest opens a review: the guess that cost most, why, and a better one.
func Costliest(r hints.Review) string {
	at := r.Advice.Costliest
	if at == 0 {
		return If(len(r.Advice.Rows) > 0, "No guess cost you anything.")
	}
	row, step, lead := r.Advice.Rows[at-1], r.Steps[at-1], "cost most"
	if row.Verdict == advice.Good {
		lead = "cost most, though only a little"
	}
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
	times, games := "once", "game"
	if m.Times > 1 {
		times = Plural(m.Times, "time")
	}
	if m.Games > 1 {
		games = Plural(m.Games, "game")
	}
	return fmt.Sprintf("Your most common mistake is %s (%s in your last %s). See %s.",
		mistakes[m.Lesson.Topic], times, games, Lesson(m.Lesson))
}
