package dialogue

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
)

func (d *Dialogue) gameHelp(rules game.Rules) string {
	traits, quit := rules.Variant.Traits(), d.QuitWord(rules.Variant)
	form := "Type exactly " + phrase.Plural(rules.Length, traits.Symbol)
	if traits.Colors {
		form = "Type " + phrase.CodeForm(rules) + ", with or without blanks,"
	}
	return fmt.Sprintf(`%s and press Enter.
%s
  /board      read your rows again
  /hint       the solver's guess, in a game that is not ranked
  /codes      the codes left, if 12 or fewer, in such a game
  %-10s  give the game up; where it is ranked, that is a loss
  Ctrl+D      leave, and keep the game for later`,
		form, rules.Variant.Legend(), quitWord+phrase.If(quit != "", " or "+quit))
}

func roomHelp(host bool) string {
	const forAll = "Outside a round, /quit leaves the room."
	if !host {
		return forAll
	}
	return forAll + ` As the host you also have:
  /start                   start the next round; Enter alone does too
` + command.RoomActionsHelp("/")
}
