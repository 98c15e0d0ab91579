package arena

import (
	"codebreaker/game"
	"codebreaker/internal/skill"
	"codebreaker/internal/store"
)

// rebuildStandings makes a locked player's standings again from the games that count.
func (t *txn) rebuildStandings(player int64) {
	keyed, firstDay := len(t.Keys(player)) > 0, yesterday(t.Now())
	standings := map[BoardKey]store.Standing{}
	t.EachRankedResult(player, func(r store.RankedResult) {
		if r.Day == "" || keyed && r.Day >= firstDay {
			key := BoardKey{Rules: r.Rules, Bots: r.Bot, Day: r.Day}
			s := standings[key]
			s.Player, s.Rules, s.Bot, s.Day, s.ReachedAt = player, r.Rules, r.Bot, r.Day, r.PlayedAt
			countGame(&s, r.Outcome, r.Turns, r.Adjusted)
			standings[key] = s
		}
	})
	t.DeleteStandings(player)
	for _, s := range standings {
		t.PutStanding(s)
	}
}

// countGame adds a result to a standing. Dailies have no skill board.
func countGame(s *store.Standing, outcome game.Outcome, guesses int, adjusted skill.Thousandths) {
	s.Games++
	if outcome == game.Won {
		s.Wins++
	}
	s.Recent = append(s.Recent[max(0, len(s.Recent)-ScoredGames+1):], score(s.Rules, outcome, guesses))
	if s.Day == "" {
		s.Adjusted = append(s.Adjusted[max(0, len(s.Adjusted)-SkillGames+1):], adjusted)
	}
}
