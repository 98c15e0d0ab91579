package rooms

import (
	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

// gradeScale is the mean adjusted guesses at the two ends of the grades.
type gradeScale struct{ none, full skill.Thousandths }

// scaleOf runs from solving nothing to the solver's mean.
func scaleOf(rules game.Rules) gradeScale {
	none := skill.Thousandths(1000 * rules.LossScore())
	const narrowest = 100 // for a limit so low that the solver would mostly lose too
	return gradeScale{none, min(skill.SolverMean(rules), none-narrowest)}
}

// grade is from 0 to 100, rounded down.
func (s gradeScale) grade(mean skill.Thousandths) int {
	return min(max(int(100*(s.none-mean)/(s.none-s.full)), 0), 100)
}
