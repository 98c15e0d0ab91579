package dialogue

import (
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/tools/problem"
)

// lessonVoice reports on the lessons.
type lessonVoice interface {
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
		if a.Exercise.Form == lesson.Guess {
			d.Voice.Cue("Guess %d of %d:", len(a.Exercise.Rows)+1, a.Exercise.Rules.Limit)
		} else {
			d.Voice.Cue(answerCue)
		}
		line, err := d.nextLine()
		if err != nil {
			return err
		}
		if line.endsInput() || line.word == quitWord || line.word == "q" {
			d.Voice.LessonEnd(a)
			d.offer("To take it again", command.LessonWords(l))
			return nil
		}
		if err := d.declineAnswer(a.Exercise.Rules, d.handleLessonLine(attempt, line)); err != nil {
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

func (d *Dialogue) handleLessonLine(attempt *lessons.Attempt, line inputLine) error {
	switch a := attempt.View(); {
	case line.err != nil:
		return line.err
	case line.word == helpWord || line.word == "?":
		d.Console.Aside(`%s
  /hint   how to go about this exercise
  /board  read the exercise again
  /quit   leave the lesson`, a.Lesson.Idea)
	case line.word == hintWord || line.word == "h":
		d.Voice.ExerciseHint(a.Hint())
	case line.word == boardWord:
		d.Voice.Exercise(a)
	case line.isCommand():
		return problem.New(problem.Refused, "in a lesson, enter your answer, /hint, /board, /help or /quit")
	default:
		if err := attempt.Answer(line.Text); err != nil {
			return err
		}
		d.Voice.ExerciseReply(a)
	}
	return nil
}
