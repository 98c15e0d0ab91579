package dialogue

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// sprintVoice reports on a sprint.
type sprintVoice interface {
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

// answerInTime reads lines until the open puzzle has ended, by an answer or by the clock.
func (d *Dialogue) answerInTime(s *puzzles.Sprint) error {
	for cueDue := true; s.View().Puzzle.Outcome == game.Playing; s.CheckClock() {
		if cueDue {
			d.Voice.Cue(answerCue)
		}
		alarm := s.Alarm()
		line, err := d.wait()
		alarm.Stop()
		cueDue = line.Kind != console.Woken
		if err == nil && cueDue {
			err = d.declineAnswer(d.Request.Rules, d.handleSprintLine(s, line))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Dialogue) handleSprintLine(s *puzzles.Sprint, line inputLine) error {
	switch {
	case line.endsInput(), d.quits(line, d.Request.Rules):
		s.Stop()
	case line.err != nil:
		return line.err
	case line.word == helpWord:
		d.puzzleHelp("  /quit   end the sprint now, with the score that you have")
	case line.word == boardWord:
		d.Voice.PuzzleBoard(s.View().Puzzle)
	case line.isCommand():
		return problem.New(problem.Refused, "a sprint has no hints; enter your answer, /board, /help or /quit")
	default:
		return s.Answer(line.Text)
	}
	return nil
}
