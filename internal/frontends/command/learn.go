package command

import (
	"cmp"
	"fmt"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/rules/lesson"
)

// Learn is the command of the lessons.
const Learn Name = "learn"

var learnCommand = spec{
	name:    Learn,
	aliases: []string{"lessons"},
	args:    "[VARIANT] [LESSON]",
	summary: "short lessons, from a first game to strong play",
	details: "Each lesson is one idea and a few exercises, and a wrong answer is explained.\n" +
		"Without a LESSON number you get the first that you have not done.",
	interactive: true, screen: true, takesVariant: true, anyVariant: true,
	options: []option{{
		name: "list",
		help: "list the lessons, and which are done",
		set:  flag(func(r *Request) *bool { return &r.List }),
	}},
	read:     readLesson,
	examples: []string{"learn", "learn mild 2", "learn --list"},
}

func readLesson(p *parser) error {
	if p.List || len(p.args) == 0 {
		return nil
	}
	p.Rules = game.Default(cmp.Or(p.Rules.Variant, defaultVariant))
	text, last := p.next(), len(lesson.All(p.Rules.Variant))
	if p.Lesson, _ = strconv.Atoi(fold(text)); p.Lesson < 1 || p.Lesson > last {
		return usage("unknown lesson%s: %s has lessons 1 to %d (learn --list names them)",
			quoteIfHarmless(text), p.Rules.Variant.Title(), last)
	}
	return nil
}

// LessonWords is the command line that opens a lesson.
func LessonWords(l lesson.Lesson) string { return fmt.Sprintf("%s %s %d", Learn, l.Variant, l.Number) }
