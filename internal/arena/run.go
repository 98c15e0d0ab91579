package arena

import (
	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
)

// Run sums up the games that one session plays in a row.
type Run struct {
	Games, Wins int

	total    int
	adjusted []skill.Thousandths
}

// Add counts a finished solo game that has a guess.
func (r *Run) Add(g views.Game) {
	r.Games++
	if g.Outcome == game.Won {
		r.Wins++
	}
	r.total += leaderboard.Score(g.Rules, g.Outcome, len(g.Rows))
	r.adjusted = append(r.adjusted, *g.Adjusted)
}

// Average is the mean score, or 0 with no games.
func (r *Run) Average() float64 { return float64(r.total) / float64(max(r.Games, 1)) }

// Skill covers all the run's games, however many they are.
func (r *Run) Skill() skill.Summary { return skill.Summarize(r.adjusted) }

// PaceRun is called before each game of a run, and the game waits until the
// channel closes, unless that is nil. Runs have an allowance of their own, so
// they are never refused, and use up nothing of others at the same address.
func (s *Session) PaceRun() <-chan struct{} {
	s.inRun = true
	if s.unlimited() {
		return nil
	}
	now := s.Now()
	wait := s.arena.allowances.runs.Reserve(s.visitor.Address, now)
	if wait == 0 {
		return nil
	}
	turn := make(chan struct{})
	s.arena.store.At(now.Add(wait), func() { close(turn) })
	return turn
}

func (s *Session) spendGame() error {
	if s.inRun {
		return nil
	}
	return s.spend(s.arena.allowances.games)
}
