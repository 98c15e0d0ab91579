package arena

import (
	"codebreaker/game"
	"codebreaker/internal/store"
)

// rebuildStandings makes a locked player's standings again from the games that
// count. Their adjusted guesses follow outside the writer, as after an upgrade.
func (t *txn) rebuildStandings(player int64) {
	keyed, firstDay := len(t.Keys(player)) > 0, yesterday(t.Now())
	standings := map[BoardKey]store.Standing{}
	t.EachRankedResult(player, func(r store.RankedResult) {
		if r.Day == "" || keyed && r.Day >= firstDay {
			key := BoardKey{Rules: r.Rules, Bots: r.Bot, Day: r.Day}
			s := standings[key]
			s.Player, s.Rules, s.Bot, s.Day, s.ReachedAt = player, r.Rules, r.Bot, r.Day, r.PlayedAt
			countGame(&s, r.Outcome, r.Turns)
			standings[key] = s
		}
	})
	t.DeleteStandings(player)
	for _, s := range standings {
		t.PutStanding(s)
	}
}

// countGame adds a result to a standing, all but its adjusted guesses.
func countGame(s *store.Standing, outcome game.Outcome, guesses int) {
	s.Games++
	if outcome == game.Won {
		s.Wins++
	}
	s.Recent = append(s.Recent[max(0, len(s.Recent)-ScoredGames+1):], score(s.Rules, outcome, guesses))
}
