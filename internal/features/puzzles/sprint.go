package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/puzzle"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// The clock of a sprint.
const (
	SprintTime = 5 * time.Minute
	MissCost   = 20 * time.Second
)

// SprintView is a sprint as its player may see it.
type SprintView struct {
	Puzzle View // the open one, or else the last
	EndsAt time.Time
	Solved int
	Missed []View
	Best   int // the player's, before this sprint

	Over bool
	Top  SprintTop // once it is over
}

// Sprint is five minutes of puzzles, which leave the player's level and run alone.
//
// Its open puzzle and its deadline are stored, so a second sprint in the same
// game ends it. A best score is stored as it is reached, and outlasts a lost link.
type Sprint struct {
	session *arena.Session
	core    arena.Core
	variant game.Variant
	puzzle  *Puzzle
	view    SprintView
}

// StartSprint sets the first puzzle, and starts the clock.
func StartSprint(s *arena.Session, variant game.Variant) (*Sprint, error) {
	sprint := &Sprint{session: s, core: arena.CoreOf(s), variant: variant}
	return sprint, sprint.setPuzzle()
}

// ResumeSprint returns the sprint that a lost connection has left running, or nil.
func ResumeSprint(s *arena.Session, variant game.Variant) (*Sprint, error) {
	sprint := &Sprint{session: s, core: arena.CoreOf(s), variant: variant}
	var row store.Puzzle
	err := sprint.core.Read(func(tx *store.Tx, player int64) error {
		row, _ = tx.LatestPuzzle(player, game.Default(variant), true)
		sprint.view = SprintView{
			EndsAt: row.EndsAt, Solved: row.Solved,
			Best: tx.BestSprint(player, variant, sprint.core.Visitor().Bot),
		}
		return nil
	})
	if err != nil || sprint.Left() == 0 {
		return nil, err
	}
	if sprint.puzzle, err = restore(sprint.core, row, Stats{}); sprint.puzzle == nil {
		return nil, err
	}
	err = sprint.core.Compute(true, func(context.Context) {
		for _, text := range row.Missed {
			if missed, ok := readMissed(row.Rules, text); ok {
				sprint.view.Missed = append(sprint.view.Missed, missed)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return sprint, nil
}

// missedText is a missed puzzle as [store.Puzzle] keeps it.
func missedText(v View) string {
	text := fmt.Sprintf("%d,%s", v.Level, v.Secret)
	for _, clue := range v.Clues {
		text += "," + string(clue.Guess)
	}
	return text
}

// readMissed finds the solution of a missed puzzle again.
func readMissed(rules game.Rules, text string) (View, bool) {
	fields := strings.Split(text, ",")
	p, ok := puzzle.Restore(rules, int(text[0]-'0'), fields[2:], game.Code(fields[1]))
	return View{Rules: rules, Level: p.Level, Clues: p.Clues, Steps: p.Steps, Secret: p.Answer, Outcome: game.Lost}, ok
}

// View returns the sprint as it stands.
func (s *Sprint) View() SprintView {
	view := s.view
	view.Puzzle = s.puzzle.view
	return view
}

// Left is the time on the clock.
func (s *Sprint) Left() time.Duration { return max(s.view.EndsAt.Sub(s.session.Now()), 0) }

// Alarm has the session's Changed fire when it is time to look at the clock again.
func (s *Sprint) Alarm() *time.Timer { return s.core.WakeIn(min(s.Left(), time.Second)) }

// CheckClock ends the sprint if its time is up.
func (s *Sprint) CheckClock() {
	if s.Left() == 0 {
		s.Stop()
	}
}

// Next sets the puzzle after one that has ended, unless the sprint is over. An error ends the sprint.
func (s *Sprint) Next() error {
	s.CheckClock()
	if s.view.Over {
		return nil
	}
	err := s.setPuzzle()
	if err != nil {
		s.Stop()
	}
	return err
}

func (s *Sprint) setPuzzle() error {
	next, err := generate(s.core, game.Default(s.variant), min(1+s.view.Solved/stepsInLevel, Levels))
	if err != nil {
		return err
	}
	next.row.Timed, next.row.EndsAt = true, s.view.EndsAt
	if !s.core.Visitor().Bot { // a bot's score must not be carried to the people's leaderboard
		next.row.Solved = s.view.Solved
		for _, missed := range s.view.Missed {
			next.row.Missed = append(next.row.Missed, missedText(missed))
		}
	}
	replaced := false
	err = s.core.Write(func(t *transaction.Tx) error {
		if s.puzzle == nil {
			next.row.EndsAt = t.Now().Add(SprintTime)
			s.view.Best = t.BestSprint(t.Actor.ID, s.variant, s.core.Visitor().Bot)
			return next.save(t)
		}
		latest, _ := t.LatestPuzzle(t.Actor.ID, next.row.Rules, true)
		if replaced = latest.ID != s.puzzle.row.ID && latest.ID != next.row.ID; replaced {
			return nil
		}
		return next.save(t)
	})
	switch {
	case err != nil:
		return err
	case replaced:
		s.Stop()
	default:
		s.puzzle, s.view.EndsAt = next, next.row.EndsAt
	}
	return nil
}

// Answer ends the open puzzle, unless there is an error. An answer that comes too late ends the sprint.
func (s *Sprint) Answer(text string) error {
	answer, err := s.puzzle.parse(text)
	if err != nil {
		return err
	}
	var ended store.Puzzle
	err = s.puzzle.update(func(t *transaction.Tx, row store.Puzzle) {
		if isOpen(row) && t.Now().Before(row.EndsAt) {
			row.Answer = answer
			if answer == string(row.Secret) {
				t.NoteSprint(row.Player, s.variant, s.core.Visitor().Bot, s.view.Solved+1)
			} else {
				row.EndsAt = row.EndsAt.Add(-MissCost)
			}
			t.SavePuzzle(row)
		}
		ended = row
	})
	if err != nil {
		return err
	}
	if ended.Answer == "" {
		s.Stop()
		return nil
	}
	s.view.EndsAt = ended.EndsAt
	s.puzzle.reveal(ended.Answer)
	if s.puzzle.view.Outcome == game.Won {
		s.view.Solved++
	} else {
		s.view.Missed = append(s.view.Missed, s.puzzle.view)
	}
	return nil
}

// Stop ends the sprint. A puzzle that is still open is shown, and is no miss. The
// score is stored already, so a store that fails now costs only the rank.
func (s *Sprint) Stop() {
	if s.view.Over {
		return
	}
	s.view.Over = true
	if s.puzzle.view.Outcome == game.Playing {
		_ = s.puzzle.update(func(t *transaction.Tx, row store.Puzzle) {
			if isOpen(row) {
				row.Answer = store.GaveUp
				t.SavePuzzle(row)
			}
		})
		s.puzzle.reveal(store.GaveUp)
	}
	s.view.Top, _ = TopSprints(s.session, s.variant, s.core.Visitor().Bot, 0)
}

// BestSprint is the player's score on a game's leaderboard of sprints, or 0.
func BestSprint(s *arena.Session, variant game.Variant) (solved int, err error) {
	core := arena.CoreOf(s)
	err = core.Read(func(tx *store.Tx, player int64) error {
		solved = tx.BestSprint(player, variant, core.Visitor().Bot)
		return nil
	})
	return solved, err
}

// SprintRank is a player's best sprint, and its place.
type SprintRank = store.SprintRank

// SprintTop is a leaderboard of sprints.
type SprintTop struct {
	Players int
	Rows    []SprintRank // the first ones, and the player's own wherever it is
	Own     SprintRank   // its Rank is 0 if the player has none
}

// TopSprints reads a game's leaderboard of sprints. Those played with JSON have their own.
// The player's rank counts everyone, so it waits for the session's turn.
func TopSprints(s *arena.Session, variant game.Variant, bots bool, limit int) (top SprintTop, err error) {
	read := func(tx *store.Tx, player int64) error {
		top.Rows, top.Players = tx.TopSprints(variant, bots, limit)
		if top.Own = tx.SprintRank(variant, bots, player); top.Own.Rank > len(top.Rows) {
			top.Rows = append(top.Rows, top.Own)
		}
		return nil
	}
	stopped := s.InTurn(func() { err = arena.CoreOf(s).Read(read) })
	return top, cmp.Or(stopped, err)
}
