// Package lesson teaches the games. A lesson is one idea and a few exercises,
// which are made afresh from a source of randomness. There is no I/O.
package lesson

import (
	"slices"

	"codebreaker/game"
)

// Topic is what a lesson is about. Progress is stored under it, so lessons can change their order.
type Topic string

// The topics that every game has.
const (
	FirstGame    Topic = "first_game"
	CheckRows    Topic = "check_rows"
	SomethingNew Topic = "something_new"
	TellApart    Topic = "tell_apart"
)

// Lesson is one idea, and the means to practice it.
type Lesson struct {
	Variant game.Variant
	Number  int // from 1, in its game
	Topic   Topic
	Title   string
	Idea    string

	exercises []recipe
}

// course is a game's lessons, and the words that the shared exercises need of it.
type course struct {
	lessons []Lesson

	// explainReply says what a row's reply means.
	explainReply func(rules game.Rules, row game.Row) string
	// explainMismatch says how a code goes against a row, which has this name.
	explainMismatch func(rules game.Rules, code game.Code, name string, row game.Row) string

	gained, lost, same string // what a change of one place does to the reply
	wasted             string // why a guess from crossed-out symbols has a known reply
}

// All lists a game's lessons in order.
func All(variant game.Variant) []Lesson {
	lessons := slices.Clone(courses[variant].lessons)
	for i := range lessons {
		lessons[i].Variant, lessons[i].Number = variant, i+1
	}
	return lessons
}

// On finds a game's lesson on a topic.
func On(variant game.Variant, topic Topic) (Lesson, bool) {
	for _, l := range All(variant) {
		if l.Topic == topic {
			return l, true
		}
	}
	return Lesson{}, false
}
