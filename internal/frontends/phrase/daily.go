package phrase

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
)

// AgainstOthers says how a player's daily compares with everyone else's.
func AgainstOthers(others arena.DailyOthers) string {
	if others.Players == 0 {
		return "You are the first to finish this daily."
	}
	text := fmt.Sprintf("You beat %d of %s, with the luck taken out. ", others.Beaten, Plural(others.Players, "other player"))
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
