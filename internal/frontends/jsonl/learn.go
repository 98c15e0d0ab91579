package jsonl

import (
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/rules/lesson"
)

// Lesson names a lesson.
func Lesson(l lesson.Lesson) Object {
	return Object{"variant", l.Variant, "lesson", l.Number, "title", l.Title}
}

func (v *voice) Lessons(entries []lessons.Entry) {
	for _, e := range entries {
		Emit(v.Console, Lesson(e.Lesson), "done", e.Done)
	}
}

func (v *voice) LessonStart(l lesson.Lesson) { v.event("lesson", Lesson(l), "idea", l.Idea) }

func (v *voice) Exercise(a *lesson.Attempt) {
	e := a.Exercise
	v.event("exercise", "exercise", a.Turn, "exercises", a.Turns(), Game(e.Rules),
		"question", e.Question, "form", e.Form, "rows", Rows(e.Rules, e.Rows),
		Optional("code", e.Code), Optional("guess", e.Guess), Optional("left", e.Left), Optional("choices", e.Choices))
}

func (v *voice) ExerciseHint(hint string) { v.event("advice", "message", hint) }

func (v *voice) ExerciseReply(a *lesson.Attempt) {
	var row Object
	if e := a.Exercise; e.Form == lesson.Guess {
		row = Row(e.Rules, e.Rows[len(e.Rows)-1])
	}
	v.event("answer", "answer", a.Reply.Answer, "result", a.Reply.Result, "reason", a.Reply.Reason, row)
}

func (v *voice) LessonEnd(a *lesson.Attempt) {
	v.event("lesson_end", Lesson(a.Lesson), "done", a.Done())
}
