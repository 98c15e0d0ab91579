package store

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/skill"
)

// SkillGames is how many of a player's latest ranked games make their skill.
const SkillGames = 50

// Rows is the guesses with their replies.
func (g Game) Rows() (rows []game.Row) {
	for _, guess := range g.Guesses {
		rows = append(rows, game.Row{Guess: game.Code(guess), Feedback: g.Rules.Score(g.Secret, game.Code(guess))})
	}
	return rows
}

// Adjusted is the game's guesses with the luck taken out, if it ends as it
// stands. Without a guess that is the limit plus one. Unless HasAdjusted it is
// worked out here, which is no job for the store's writer.
func (g Game) Adjusted() skill.Thousandths {
	switch {
	case len(g.Guesses) == 0:
		return skill.Thousandths(1000 * (g.Rules.Limit + 1))
	case g.HasAdjusted():
		return g.adjusted
	}
	return skill.Adjusted(g.Rules, g.Rows())
}

// HasAdjusted reports whether the value that the game holds covers all of its
// guesses. A server of version 1 stores guesses without one.
func (g Game) HasAdjusted() bool { return g.adjustedTurns == len(g.Guesses) }

// SetAdjusted gives the game the value for its guesses so far.
func (g *Game) SetAdjusted(adjusted skill.Thousandths) {
	g.adjusted, g.adjustedTurns = adjusted, len(g.Guesses)
}

// HasAdjusted reports whether Adjusted covers the latest game. A server of
// version 1 counts a game without adding to it. Dailies have no skill board.
func (s Standing) HasAdjusted() bool { return s.Day == "" && s.adjustedGames == s.Games }

// SetAdjusted gives the standing the values of its games so far, oldest first.
func (s *Standing) SetAdjusted(games []skill.Thousandths) {
	s.Adjusted, s.adjustedGames = slices.Clone(games[max(0, len(games)-SkillGames):]), s.Games
}

// SkillGames lists the games that a standing's Adjusted covers, oldest first.
func (tx *Tx) SkillGames(s Standing) []Game {
	return all(tx, (*Game).fields, selectGame+`WHERE id IN (SELECT id FROM games
		WHERE player = $1 AND rules = $2 AND bot = $3 AND kind = 'solo' AND ranked AND outcome <> 'playing' AND NOT voided
		ORDER BY played_at DESC, id DESC LIMIT $4) ORDER BY played_at, id`, s.Player, s.Rules, s.Bot, min(s.Games, SkillGames))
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

// adjust works out an imported game's value, which format 1 lacks. What a later
// format says must agree, so that no edited file buys a place on a skill board.
func (im *importer) adjust(g *Game) {
	claimed := g.adjusted
	g.SetAdjusted(g.Adjusted())
	im.require(im.format == 1 || claimed == g.adjusted,
		"adjusted is %v, but the guesses make it %v", claimed.Guesses(), g.adjusted.Guesses())
}
