package dialogue

import (
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// PuzzleVoice reports on a puzzle.
type PuzzleVoice interface {
	PuzzleStart(view puzzles.View)
	PuzzlePrompt()
	PuzzleBoard(view puzzles.View)
	PuzzleEnd(view puzzles.View)
}

// puzzle sets one puzzle, and reads lines until one is an answer.
func (d *Dialogue) puzzle() error {
	p, err := puzzles.Open(d.Session, d.Request.Rules, d.Request.Level)
	if err != nil {
		return err
	}
	d.Voice.PuzzleStart(p.View())
	d.noteGiveUpCost(phrase.PuzzleGiveUpCost)
	for quitTyped := false; p.View().Outcome == game.Playing; {
		d.Voice.PuzzlePrompt()
		input, err := d.nextLine()
		switch {
		case err != nil:
			return err
		case endsInput(input):
			p.Leave()
		default:
			e := parseLine(input)
			err = d.handlePuzzleLine(p, e, quitTyped)
			quitTyped = d.quits(e, d.Request.Rules)
		}
		if err := d.decline(views.Game{Rules: d.Request.Rules, Outcome: game.Playing, GuessesLeft: 1}, err); err != nil {
			return err
		}
	}
	d.Voice.PuzzleEnd(p.View())
	return nil
}

// nextLine is wait, for when no change in the arena matters.
func (d *Dialogue) nextLine() (console.Input, error) {
	for {
		if input, err := d.wait(); err != nil || input.Kind != console.Woken {
			return input, err
		}
	}
}

func (d *Dialogue) handlePuzzleLine(p *puzzles.Puzzle, e inputLine, toldCost bool) error {
	view := p.View()
	switch {
	case e.err != nil:
		return e.err
	case e.word == helpWord:
		d.Console.Aside(`Each row is a guess and the reply that the hidden code gave it. Only one code
fits them all. Type it: %s. You have one answer.
%s
  /board  read the rows again
  /quit   give up, and see the code; it counts as a miss`, phrase.CodeForm(view.Rules), view.Rules.Variant.Legend())
		return nil
	case e.word == boardWord:
		d.Voice.PuzzleBoard(view)
		return nil
	case d.quits(e, view.Rules):
		return d.giveUp(phrase.PuzzleGiveUpCost, toldCost, p.GiveUp)
	case strings.HasPrefix(e.word, "/"):
		return problem.New(problem.Refused,
			"a puzzle has no hints or other commands; enter your answer, /board, /help or /quit")
	}
	return p.Answer(e.text)
}
