package phrase

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
)

// Guesses is an adjusted number of guesses, as people are shown it.
func Guesses(t skill.Thousandths) string { return fmt.Sprintf("%.2f", t.Guesses()) }

// Margin is "±0.12", or "" where there are too few games for one.
func Margin(s skill.Summary, ascii bool) string {
	return If(s.HasMargin(), Either(ascii, "+/-", "±")+Guesses(s.Margin))
}

// SkillMeaning explains a leaderboard in one sentence.
func SkillMeaning(rules game.Rules) string {
	if !skill.Measurable(rules) {
		return "These rules have too many codes to take the luck out, " +
			"so skill here is just the average number of guesses."
	}
	return "Skill is the guesses you need with the luck taken out, so lower is better."
}

// DailyMeaning explains a daily's leaderboard.
func DailyMeaning(key leaderboard.Key) string {
	return "Adjusted is guesses with the luck taken out" + If(!key.Exact, ", rounded until you have played") + "."
}

// DailyAdjusted is a row's figure on a daily's leaderboard.
func DailyAdjusted(key leaderboard.Key, row leaderboard.Row) string {
	if key.Exact {
		return Guesses(row.Skill.Mean)
	}
	return fmt.Sprintf("~%.1f", row.Skill.Mean.Guesses())
}

// Adjusted gives a finished game's adjusted guesses, or "" while it has none to show.
func Adjusted(view views.Game) string {
	switch {
	case view.Adjusted == nil:
		return ""
	case view.RanksByAdjusted && view.Outcome != game.Won:
		return "This round was not solved, and counts as " + Guesses(*view.Adjusted) + "."
	case view.Day != "" && view.Outcome != game.Won:
		return "An unsolved daily counts as " + Guesses(*view.Adjusted) + "."
	case !skill.Measurable(view.Rules):
		return fmt.Sprintf("Too many codes to take the luck out: this game counts as %.0f.", view.Adjusted.Guesses())
	}
	return "This game, with the luck taken out: " + Guesses(*view.Adjusted) + "."
}

// AgainstOthers says how a player's daily compares with everyone else's.
func AgainstOthers(others arena.DailyOthers) string {
	if others.Players == 0 {
		return "You are the first to finish this daily."
	}
	text := fmt.Sprintf("You beat %d of %s, with the luck taken out. ",
		others.Beaten, Plural(others.Players, "other player"))
	if others.Solved == 0 {
		return text + "Nobody else has solved it."
	}
	return text + fmt.Sprintf("%d solved it, in %.1f guesses on average.", others.Solved, others.Average)
}

// DailyResult says how a day of the calendar went.
func DailyResult(day arena.DailyDay) string {
	switch day.Outcome {
	case "":
		return "not played"
	case game.Won:
		return fmt.Sprintf("won in %d", day.Guesses)
	}
	return "not solved"
}
