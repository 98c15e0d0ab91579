package phrase

import (
	"fmt"

	"codebreaker/internal/rules/lesson"
)

// Lesson names a lesson: "Mastermind lesson 2: Black and white pins".
func Lesson(l lesson.Lesson) string {
	return fmt.Sprintf("%s lesson %d: %s", l.Variant.Title(), l.Number, l.Title)
}

// AllLessonsDone is for a player who has no next lesson.
const AllLessonsDone = "You have done every lesson. Puzzles will test what you have learned."
