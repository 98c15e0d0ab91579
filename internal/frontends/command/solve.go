package command

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
)

func readRows(p *parser) error {
	switch {
	case p.Secret != "" && len(p.args) > 0:
		return usage("solve takes rows or --secret, not both")
	case len(p.args) > game.MaxLimit:
		return usage("solve takes at most %d rows, not %d", game.MaxLimit, len(p.args))
	}
	for len(p.args) > 0 {
		row, err := p.readRow(p.next())
		if err != nil {
			return usage("row %d: %v", len(p.Rows)+1, err)
		}
		p.Rows = append(p.Rows, row)
	}
	return nil
}

func (p *parser) readRow(text string) (game.Row, error) {
	guess, reply, _ := strings.Cut(fold(text), "=")
	feedback, feedbackErr := p.Rules.ParseFeedback(reply)
	if errors.Is(feedbackErr, game.ErrFeedbackForm) {
		return game.Row{}, fmt.Errorf("write it as %s with no blanks, like %s", rowForm(p.Rules), p.exampleRow)
	}
	code, err := p.Rules.ParseGuess(guess)
	return game.Row{Guess: code, Feedback: feedback}, cmp.Or(err, feedbackErr)
}

// rowForm is like GUESS=BLACK,WHITE.
func rowForm(rules game.Rules) string {
	var names []string
	for _, clue := range rules.Clues() {
		names = append(names, strings.ToUpper(clue.Name))
	}
	return "GUESS=" + strings.Join(names, ",")
}

func describeRows() string {
	forms := listVariants("and", func(v game.Variant) string { return rowForm(game.Default(v)) + " in " + v.Title() })
	return ansi.Wordwrap("A row is "+forms+".", 80, "")
}
