package jsonl

import (
	"codebreaker/internal/rules/skill"
)

// Adjusted is a game's adjusted guesses, left out while they may not be shown.
func Adjusted(adjusted *skill.Thousandths) Object {
	if adjusted == nil {
		return nil
	}
	return Object{"adjusted", adjusted.Guesses()}
}

// Skill is a mean of adjusted guesses and its margin. Each is null where there
// are too few games for it.
func Skill(s skill.Summary) Object {
	var mean, margin any
	if s.Games > 0 {
		mean = s.Mean.Guesses()
	}
	if s.HasMargin() {
		margin = s.Margin.Guesses()
	}
	return Object{"adjusted", mean, "margin", margin}
}
