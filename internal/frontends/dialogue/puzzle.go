package dialogue

import (
	"strings"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// PuzzleVoice reports on a puzzle.
type PuzzleVoice interface {
	// PuzzleStart opens a puzzle, which may have had hints already.
	PuzzleStart(view puzzles.View)
	PuzzlePrompt()
	PuzzleBoard(view puzzles.View)
	// PuzzleStep gives the last of the view's steps, as a hint.
	PuzzleStep(view puzzles.View)
	PuzzleEnd(view puzzles.View)
}

// puzzle opens one puzzle, and reads lines until one is an answer.
func (d *Dialogue) puzzle() error {
	r := d.Request
	p, err := d.openPuzzle()
	if err != nil {
		return err
	}
	d.notePlace(command.Puzzle.Words(r.Rules))
	d.Voice.PuzzleStart(p.View())
	d.noteGiveUpCost(phrase.PuzzleGiveUpCost(p.View()))
	for quitTyped := false; p.View().Outcome == game.Playing; {
		d.Voice.PuzzlePrompt()
		input, err := d.nextLine()
		if err != nil {
			return err
		}
		if endsInput(input) {
			d.Voice.Suspended(views.Game{ID: p.View().ID})
			d.offer("Your puzzle is kept. To go on", command.Puzzle.Words(r.Rules))
			return nil
		}
		e := parseLine(input)
		if err := d.declineAnswer(d.handlePuzzleLine(p, e, quitTyped)); err != nil {
			return err
		}
		quitTyped = d.quits(e, r.Rules)
	}
	d.Voice.PuzzleEnd(p.View())
	return nil
}

// openPuzzle asks a person before --new gives a puzzle up.
func (d *Dialogue) openPuzzle() (*puzzles.Puzzle, error) {
	r := d.Request
	start := puzzles.Start{Rules: r.Rules, Level: r.Level, New: r.New && !d.typedByPerson()}
	p, err := puzzles.Open(d.Session, start)
	if err != nil || !r.New || !p.View().Resumed {
		return p, err
	}
	if cost := phrase.PuzzleGiveUpCost(p.View()); cost != "" && !d.agreesToGiveUp("open puzzle", cost) {
		return p, nil
	}
	start.New = true
	return puzzles.Open(d.Session, start)
}

func (d *Dialogue) declineAnswer(err error) error {
	return d.decline(views.Game{Rules: d.Request.Rules, Outcome: game.Playing, GuessesLeft: 1}, err)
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
		d.puzzleHelp(`  /hint   the next step; a solve then keeps your run, but does not lengthen it
  /quit   give up, and see the code and the way to it
  Ctrl+D  leave, and keep the puzzle for later`)
		return nil
	case e.word == boardWord:
		d.Voice.PuzzleBoard(view)
		return nil
	case e.word == hintWord:
		err := p.Hint()
		if err == nil {
			d.Voice.PuzzleStep(p.View())
		}
		return err
	case d.quits(e, view.Rules):
		return d.giveUp(phrase.PuzzleGiveUpCost(view), toldCost, p.GiveUp)
	case strings.HasPrefix(e.word, "/"):
		return problem.New(problem.Refused, "in a puzzle, enter your answer, /hint, /board, /help or /quit")
	}
	return p.Answer(e.text)
}

func (d *Dialogue) puzzleHelp(commands string) {
	d.Console.Aside(`Each row is a guess and the reply that the hidden code gave it. Only one code
fits them all. Type it: %s. You have one answer.
%s
  /board  read the rows again
%s`, phrase.CodeForm(d.Request.Rules), d.Request.Rules.Variant.Legend(), commands)
}
