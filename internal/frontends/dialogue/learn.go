package dialogue

import (
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/tools/problem"
)

// LessonVoice reports on the lessons.
type LessonVoice interface {
	Lessons(entries []lessons.Entry)
	LessonStart(l lesson.Lesson)
	// Exercise shows the open exercise, at its start and on request.
	Exercise(a *lesson.Attempt)
	ExerciseHint(hint string)
	// ExerciseReply responds to the latest answer.
	ExerciseReply(a *lesson.Attempt)
	LessonEnd(a *lesson.Attempt)
}

// learn lists the lessons, or goes through one.
func (d *Dialogue) learn() error {
	r := d.Request
	if r.Lesson > 0 {
		return d.takeLesson(lesson.All(r.Rules.Variant)[r.Lesson-1])
	}
	progress, err := lessons.OwnProgress(d.Session)
	if err != nil {
		return err
	}
	if next, found := progress.Next(r.Rules.Variant); found && !r.List {
		return d.takeLesson(next)
	}
	d.Voice.Lessons(progress.Of(r.Rules.Variant))
	d.offer("To take a lesson", "learn VARIANT LESSON")
	return nil
}

func (d *Dialogue) takeLesson(l lesson.Lesson) error {
	attempt, err := lessons.Resume(d.Session, l, d.Request.Bookmark)
	if err != nil {
		return err
	}
	a := attempt.View()
	d.Voice.LessonStart(l)
	d.Voice.Exercise(a)
	for !a.Done() {
		if a.Reply.Over() {
			if err := attempt.Next(); err != nil {
				return err
			}
			d.Voice.Exercise(a)
		}
		d.notePlace(command.LessonWords(l) + ";" + a.Bookmark())
		if e := a.Exercise; e.Form == lesson.Guess {
			d.Voice.Cue("Guess %d of %d:", len(e.Rows)+1, e.Rules.Limit)
		} else {
			d.Voice.Cue(answerCue)
		}
		e, err := d.nextLine()
		if err != nil {
			return err
		}
		if e.endsInput() || e.word == quitWord || e.word == "q" {
			d.Voice.LessonEnd(a)
			d.offer("To take it again", command.LessonWords(l))
			return nil
		}
		if err := d.declineAnswer(a.Exercise.Rules, d.handleLessonLine(attempt, e)); err != nil {
			return err
		}
	}
	d.Voice.LessonEnd(a)
	progress, err := lessons.OwnProgress(d.Session)
	if next, found := progress.After(l); found && err == nil {
		d.offer("Next is "+phrase.Lesson(next)+". To take it", command.LessonWords(next))
	}
	return err
}

func (d *Dialogue) handleLessonLine(attempt *lessons.Attempt, e inputLine) error {
	switch a := attempt.View(); {
	case e.err != nil:
		return e.err
	case e.word == helpWord || e.word == "?":
		d.Console.Aside(`%s
  /hint   how to go about this exercise
  /board  read the exercise again
  /quit   leave the lesson`, a.Lesson.Idea)
	case e.word == hintWord || e.word == "h":
		d.Voice.ExerciseHint(a.Hint())
	case e.word == boardWord:
		d.Voice.Exercise(a)
	case e.isCommand():
		return problem.New(problem.Refused, "in a lesson, enter your answer, /hint, /board, /help or /quit")
	default:
		if err := attempt.Answer(e.Text); err != nil {
			return err
		}
		d.Voice.ExerciseReply(a)
	}
	return nil
}
