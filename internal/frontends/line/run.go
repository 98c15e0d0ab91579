package line

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
)

func (v *voice) NextGame(number int) {
	v.greet()
	v.Aside("\nGame %d of %d, with a random code.%s", number, v.request.Games,
		phrase.If(number == 1, " To stop early, /quit before a game's first guess."))
}

func (v *voice) Summary(run *arena.Run) {
	if run.Games == 0 {
		v.Say("Summary: no game was finished.")
		return
	}
	v.Say("Summary: %s, %s, %.2f guesses on average.",
		phrase.Plural(run.Games, "game"), phrase.Plural(run.Wins, "win"), run.Average())
	v.Say("%s", SkillSentence(v.request.Rules, run.Skill()))
}

// SkillSentence gives a mean of adjusted guesses, and says what it is.
func SkillSentence(rules game.Rules, s skill.Summary) string {
	meaning := phrase.Either(skill.Measurable(rules),
		"with the luck taken out", "luck and all, as this board is too large to take it out")
	return fmt.Sprintf("Skill: %s%s guesses over %s, %s.", phrase.Guesses(s.Mean),
		phrase.If(s.HasMargin(), " "+phrase.Margin(s, true)), phrase.Plural(s.Games, "game"), meaning)
}
