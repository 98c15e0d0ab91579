package dialogue

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/phrase"
)

// Advice is what an unranked game says after a guess.
type Advice struct {
	Remaining  *arena.Count // nil if the solver was too busy
	RuledOutBy int          // the earlier row, from 1, that ruled the guess out; 0 if none did
}

// Lines gives the advice in words, each line with its ending.
func (a Advice) Lines() string {
	var text string
	if a.RuledOutBy > 0 {
		text = fmt.Sprintf("Coach: that guess could not be the secret; row %d had ruled it out.\n", a.RuledOutBy)
	}
	if a.Remaining != nil {
		text += "Still possible: " + phrase.Codes(*a.Remaining) + ".\n"
	}
	return text
}

// Legend says what a variant's feedback means.
func Legend(variant game.Variant) string {
	if variant == game.Mild {
		return "SVD: the secret's digit sum less yours (above 0: go higher). HD: wrong places."
	}
	return "bp: right color in the right place. wp: right color in another place."
}

func gameHelp(rules game.Rules) string {
	form, quit := "Type exactly "+phrase.Plural(rules.Length, "digit")+" and press Enter.", "/quit     "
	if alphabet := rules.Alphabet(); rules.Variant == game.Mastermind {
		form = fmt.Sprintf("Type %s from 1 to %c, with or without blanks, and press Enter.", phrase.Plural(rules.Length, "color"), alphabet[len(alphabet)-1])
		quit = "/quit or q"
	}
	return form + "\n" + Legend(rules.Variant) + `
  /hint       the solver's guess, in a game that is not ranked
  ` + quit + `  give the game up
  Ctrl+D      leave, and keep the game for later`
}

func roomHelp(host bool) string {
	const forAll = "Outside a round, /quit leaves the room."
	if !host {
		return forAll
	}
	return forAll + ` As the host you also have:
  /start        start the next round; Enter alone does too
  /remove NAME  put a player out
  /end          close the room with the standings as they are`
}
