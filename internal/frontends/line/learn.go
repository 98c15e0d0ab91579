package line

import (
	"fmt"

	"codebreaker/internal/features/lessons"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/lesson"
)

func (v *voice) Lessons(entries []lessons.Entry) {
	table := Table{Aligns: "lrll"}
	table.Add("Variant", "Lesson", "Title", "Done")
	for _, e := range entries {
		table.Add(e.Variant, e.Number, e.Title, phrase.Either(e.Done, "yes", "no"))
	}
	table.Print(v.Out)
}

func (v *voice) LessonStart(l lesson.Lesson) {
	v.greet()
	v.Say("%s\n%s", phrase.Lesson(l), l.Idea)
}

func (v *voice) Exercise(a *lesson.Attempt) {
	e := a.Exercise
	v.Say("%s", phrase.If(e.Form != lesson.Guess, fmt.Sprintf("\nExercise %d of %d", a.Turn, a.Turns())))
	if e.Code != "" {
		v.Say("Code:  %s\nGuess: %s", e.Rules.FormatCode(e.Code), e.Rules.FormatCode(e.Guess))
	}
	for i, row := range e.Rows {
		v.Say("Row %d: %s: %s", i+1, e.Rules.FormatCode(row.Guess), lesson.Spoken(e.Rules, row.Feedback))
	}
	for _, code := range e.Left {
		v.Say("Still possible: %s", e.Rules.FormatCode(code))
	}
	v.Say("%s", e.Question)
	for i, code := range e.Choices {
		v.Say("%s) %s", lesson.Letter(i), e.Rules.FormatCode(code))
	}
}

func (v *voice) ExerciseHint(hint string) { v.Aside("Hint: %s", hint) }

func (v *voice) ExerciseReply(a *lesson.Attempt) {
	e, reason := a.Exercise, a.Reply.Reason
	switch a.Reply.Result {
	case lesson.Played: // the reply as a game writes it, so that the player learns to read that
		v.Say("%s\n%s", e.Rules.FormatFeedback(e.Rows[len(e.Rows)-1].Feedback), reason)
		if len(e.Rows) == 1 {
			v.Aside("%s", e.Rules.Variant.Legend())
		}
	case lesson.Right:
		v.Say("Right! %s", reason)
	case lesson.Wrong:
		v.Say("Not quite. %s Try again.", reason)
	default:
		v.Say("%s%s Here is another.", phrase.If(e.Form != lesson.Guess, "Not quite. "), reason)
	}
}

func (v *voice) LessonEnd(a *lesson.Attempt) {
	v.Say("%s", phrase.Either(a.Done(), "Lesson done!", "You left the lesson unfinished."))
}
