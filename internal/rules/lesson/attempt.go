package lesson

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

// Result is what an answer led to.
type Result string

// The results. After Right and Missed, the exercise is over.
const (
	Right  Result = "right"
	Wrong  Result = "wrong"  // the same exercise is still open
	Missed Result = "missed" // the answer has been shown, and another exercise like it comes next
	Played Result = "played" // a guess in a game that goes on
)

// Reply is the response to an answer.
type Reply struct {
	Answer string
	Result Result
	Reason string
}

// Over reports whether the exercise takes no more answers.
func (r Reply) Over() bool { return r.Result == Right || r.Result == Missed }

// Attempt is one way through a lesson.
type Attempt struct {
	Lesson   Lesson
	Exercise Exercise
	Turn     int   // of the exercise among the lesson's, from 1
	Reply    Reply // to the latest answer to this exercise; zero if there is none

	source  rand.Source
	seed    uint64 // of this exercise
	answers string // to this exercise, each after a blank
	wrong   int
}

// Begin sets a lesson's first exercise.
func Begin(l Lesson, source rand.Source) *Attempt {
	a := &Attempt{Lesson: l, Turn: 1, source: source}
	a.Next()
	return a
}

// Resume is Begin at a Bookmark. Any other text begins the lesson afresh.
func Resume(l Lesson, source rand.Source, bookmark string) *Attempt {
	a, words := Begin(l, source), strings.Fields(bookmark)
	if len(words) < 2 {
		return a
	}
	turn, _ := strconv.Atoi(words[0])
	if seed, err := strconv.ParseUint(words[1], 10, 64); err == nil && turn >= 1 && turn <= a.Turns() {
		a.Turn = turn
		a.setExercise(seed)
		for _, answer := range words[2:] {
			_ = a.Answer(answer) // one that is refused changes nothing
		}
	}
	return a
}

// Bookmark says how far the attempt has come, in letters, digits and blanks.
func (a *Attempt) Bookmark() string { return fmt.Sprintf("%d %d%s", a.Turn, a.seed, a.answers) }

// Begun reports whether any answer has been given.
func (a *Attempt) Begun() bool { return a.Turn > 1 || a.answers != "" }

// Turns is the number of exercises to get right.
func (a *Attempt) Turns() int { return len(a.Lesson.exercises) }

// Done reports whether the last exercise has been answered rightly.
func (a *Attempt) Done() bool { return a.Reply.Result == Right && a.Turn == a.Turns() }

// Next sets the next exercise, or another of this kind unless the answer was right.
func (a *Attempt) Next() {
	if a.Done() {
		return
	}
	if a.Reply.Result == Right {
		a.Turn++
	}
	a.setExercise(a.source.Uint64())
}

func (a *Attempt) setExercise(seed uint64) {
	a.seed, a.answers = seed, ""
	m := maker{rand.New(rand.NewPCG(seed, seed)), game.Default(a.Lesson.Variant), courses[a.Lesson.Variant]}
	a.Exercise, a.Reply, a.wrong = a.Lesson.exercises[a.Turn-1](m), Reply{}, 0
}

// Hint says how to go about the exercise.
func (a *Attempt) Hint() string {
	if a.Exercise.Form == Guess {
		return a.Exercise.suggestGuess()
	}
	return a.Exercise.hint
}

// Answer judges what was typed, and sets Reply. A badly formed answer changes nothing.
func (a *Attempt) Answer(text string) error {
	e := &a.Exercise
	answer, err := e.read(text)
	switch {
	case a.Reply.Over():
		return problem.New(problem.Refused, "this exercise is over")
	case err != nil:
		return problem.New(problem.Invalid, "%v", err)
	}
	a.answers += " " + answer
	if e.Form == Guess {
		a.Reply = e.play(courses[a.Lesson.Variant], game.Code(answer))
		return nil
	}
	right, reason := e.judge(answer)
	a.Reply = Reply{answer, Right, reason}
	if right {
		return nil
	}
	a.Reply.Result = Wrong
	if a.wrong++; a.wrong >= e.tries() {
		a.Reply.Result = Missed
		if e.Form != Number {
			_, why := e.judge(e.answer)
			a.Reply.Reason += " A right answer is " + e.answer + ". " + why
		}
	}
	return nil
}
