package dialogue

import (
	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

// puzzleVoice reports on a puzzle.
type puzzleVoice interface {
	// PuzzleStart opens a puzzle, which may have had hints already.
	PuzzleStart(view puzzles.View)
	PuzzleBoard(view puzzles.View)
	// PuzzleStep gives the last of the view's steps, as a hint.
	PuzzleStep(view puzzles.View)
	PuzzleEnd(view puzzles.View)
}

const answerCue = "Your answer:"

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
		d.Voice.Cue(answerCue)
		line, err := d.nextLine()
		if err != nil {
			return err
		}
		if line.endsInput() {
			d.Voice.Suspended(views.Game{ID: p.View().ID})
			d.offer("Your puzzle is kept. To go on", command.Puzzle.Words(r.Rules))
			return nil
		}
		if err := d.declineAnswer(r.Rules, d.handlePuzzleLine(p, line, quitTyped)); err != nil {
			return err
		}
		quitTyped = d.quits(line, r.Rules)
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

func (d *Dialogue) handlePuzzleLine(p *puzzles.Puzzle, line inputLine, toldCost bool) error {
	view := p.View()
	switch {
	case line.err != nil:
		return line.err
	case line.word == helpWord:
		d.puzzleHelp(`  /hint   the next step; a solve then keeps your run, but does not lengthen it
  /quit   give up, and see the code and the way to it
  Ctrl+D  leave, and keep the puzzle for later`)
	case line.word == boardWord:
		d.Voice.PuzzleBoard(view)
	case line.word == hintWord:
		if err := p.Hint(); err != nil {
			return err
		}
		d.Voice.PuzzleStep(p.View())
	case d.quits(line, view.Rules):
		return d.giveUp(phrase.PuzzleGiveUpCost(view), toldCost, p.GiveUp)
	case line.isCommand():
		return problem.New(problem.Refused, "in a puzzle, enter your answer, /hint, /board, /help or /quit")
	default:
		return p.Answer(line.Text)
	}
	return nil
}

func (d *Dialogue) puzzleHelp(commands string) {
	d.Console.Aside(`Each row is a guess and the reply that the hidden code gave it. Only one code
fits them all. Type it: %s. You have one answer.
%s
  /board  read the rows again
%s`, phrase.CodeForm(d.Request.Rules), d.Request.Rules.Variant.Legend(), commands)
}
