package tui

import (
	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
)

// coachReason says why a code cannot be the secret. It is "" in a game without
// a coach, and for the hint, which is a good guess even if it cannot win.
func coachReason(g views.Game, hint solver.Hint, code game.Code) string {
	if !g.Assisted || code == hint.Guess {
		return ""
	}
	return phrase.WhyNot(g.Rules, g.Rows, code)
}

func fewCodes(left solver.Count) bool { return left.Exact && left.Codes <= solver.FewCodes }

// showList returns a screen of the codes left, or stays and says why there is none. If place is
// set, it is called with the code that the player chooses.
func (v *visit) showList(from screen, rules game.Rules, msg listMsg, place func(game.Code)) (screen, error) {
	switch {
	case msg.err != nil:
		return nil, msg.err
	case msg.value.Codes == nil:
		v.warn("%s They are listed once there are %d or fewer.",
			phrase.Sentence(codesLeft(msg.value.Remaining)), solver.FewCodes)
		return from, nil
	}
	title := phrase.Capitalized(codesLeft(msg.value.Remaining))
	if place == nil {
		return &pager{visit: v, back: from, title: title, text: func(width int) (lines []string) {
			for _, code := range msg.value.Codes {
				lines = append(lines, newGrid(v.look, rules).FitPegs(width).Code(code))
			}
			return lines
		}}, nil
	}
	return &menu{visit: v, back: from, title: title, load: func() (choices []choice, _ error) {
		for _, code := range msg.value.Codes {
			choices = append(choices, choice{
				label: rules.FormatCode(code), about: "This code fits every row. Choose it to put it on the board.",
				open: func() (screen, error) { place(code); return from, nil },
			})
		}
		return choices, nil
	}}, nil
}
