package dialogue

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// SprintVoice reports on a sprint.
type SprintVoice interface {
	// SprintPuzzle opens each puzzle, and SprintAnswer ends it.
	SprintPuzzle(view puzzles.SprintView, left time.Duration)
	SprintAnswer(view puzzles.SprintView)
	SprintSummary(view puzzles.SprintView)
}

// sprint sets puzzles until the time is up, the player quits or the input ends.
func (d *Dialogue) sprint() error {
	open := puzzles.StartSprint
	if d.Request.Returning {
		open = puzzles.ResumeSprint
	}
	s, err := open(d.Session, d.Request.Rules.Variant)
	if s == nil || err != nil {
		return err
	}
	d.notePlace("sprint " + string(d.Request.Rules.Variant))
	for ; !s.View().Over; err = s.Next() {
		d.Voice.SprintPuzzle(s.View(), s.Left())
		if err := d.answerInTime(s); err != nil {
			return err
		}
		d.Voice.SprintAnswer(s.View())
	}
	d.Voice.SprintSummary(s.View())
	return err
}

func (d *Dialogue) answerInTime(s *puzzles.Sprint) error {
	for woken := false; s.View().Puzzle.Outcome == game.Playing; s.CheckClock() {
		if !woken {
			d.Voice.Cue(answerCue)
		}
		alarm := s.Alarm()
		e, err := d.wait()
		alarm.Stop()
		if woken = e.Kind == console.Woken; err == nil && !woken {
			err = d.declineAnswer(d.Request.Rules, d.handleSprintLine(s, e))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Dialogue) handleSprintLine(s *puzzles.Sprint, e inputLine) error {
	switch {
	case e.endsInput(), d.quits(e, d.Request.Rules):
		s.Stop()
	case e.err != nil:
		return e.err
	case e.word == helpWord:
		d.puzzleHelp("  /quit   end the sprint now, with the score that you have")
	case e.word == boardWord:
		d.Voice.PuzzleBoard(s.View().Puzzle)
	case e.isCommand():
		return problem.New(problem.Refused, "a sprint has no hints; enter your answer, /board, /help or /quit")
	default:
		return s.Answer(e.Text)
	}
	return nil
}
