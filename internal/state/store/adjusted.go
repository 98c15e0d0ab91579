package store

import (
	"fmt"
	"math"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
)

// Rows is the guesses with their replies.
func (g Game) Rows() []game.Row { return rowsOf(g.Rules, g.Secret, g.Guesses) }

func rowsOf(rules game.Rules, secret game.Code, guesses []string) (rows []game.Row) {
	for _, guess := range guesses {
		rows = append(rows, game.Row{Guess: game.Code(guess), Feedback: rules.Score(secret, game.Code(guess))})
	}
	return rows
}

// Adjusted is a stored game's guesses with the luck taken out, if it ends as it
// stands. Without a guess that is the limit plus one.
func (g Game) Adjusted() skill.Thousandths {
	if len(g.Guesses) == 0 {
		return skill.Thousandths(1000 * g.Rules.LossScore())
	}
	return g.StoredAdjusted
}

// adjustStandings fills in the standings that have no adjusted guesses, from their players' latest games.
func (tx *Tx) adjustStandings() {
	tx.exec(`UPDATE standings SET adjusted = latest.adjusted FROM (
			SELECT player, rules, bot, day, string_agg(CAST(adjusted AS TEXT), ' ' ORDER BY age DESC) AS adjusted FROM (
				SELECT player, rules, bot, day, g.adjusted, s.games,
					row_number() OVER (PARTITION BY player, rules, bot, day ORDER BY played_at DESC, id DESC) AS age
				FROM standings s JOIN games g USING (player, rules, bot, day)
				WHERE s.adjusted = '' AND kind IN ('solo', 'daily') AND ranked AND outcome <> 'playing' AND NOT voided
			) AS aged WHERE age <= games AND age <= $1 GROUP BY player, rules, bot, day
		) AS latest
		WHERE standings.player = latest.player AND standings.rules = latest.rules AND standings.bot = latest.bot
			AND standings.day = latest.day`, leaderboard.SkillGames)
}

// guessesColumn is thousandths of a guess, and guesses in an export.
type guessesColumn skill.Thousandths

func (c guessesColumn) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, skill.Thousandths(c).Guesses(), 'f', -1, 64), nil
}

func (c *guessesColumn) UnmarshalJSON(text []byte) error {
	guesses, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.Abs(guesses) > 1000 {
		return fmt.Errorf("%.40s is not a number of guesses like 4.428", text)
	}
	*c = guessesColumn(math.Round(guesses * 1000))
	return nil
}

// adjust works out an imported game's adjusted guesses, which format 1 lacks. The value in a later
// format must agree, so that editing a file cannot improve a rank on a leaderboard.
func (im *importer) adjust(g *Game) {
	claimed := g.StoredAdjusted
	g.StoredAdjusted = skill.Adjusted(g.Rules, g.Rows())
	im.require(im.format == 1 || claimed == g.StoredAdjusted,
		"adjusted is %v, but the guesses make it %v", claimed.Guesses(), g.StoredAdjusted.Guesses())
}
