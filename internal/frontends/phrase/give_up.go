package phrase

import (
	"fmt"

	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/views"
)

// GiveUpCost says what giving a game up now would cost, or is "" if it would
// change no rank or grade.
func GiveUpCost(g views.Game) string {
	loss := fmt.Sprintf("It counts as a loss, at %d guesses", g.Rules.LossScore())
	switch {
	case g.MayPass:
		return ""
	case g.SharedClock:
		return loss + "."
	case g.PlayedAlone:
		return loss + ", and the round cannot be played again."
	case len(g.Rows) == 0:
		return ""
	case g.Kind == kinds.Daily, g.Room != "":
		return "It counts as a loss, and you have no second try."
	case g.Ranked:
		return loss + ", on the leaderboard."
	}
	return ""
}
