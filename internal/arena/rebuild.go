package arena

import (
	"context"
	"maps"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// rebuildStandings makes a player's standings again from the games that count. It adds up the history away
// from the writer, which then adds only the latest games, since the player may be playing on.
func rebuildStandings(ctx context.Context, a jobs.DB, player int64) error {
	const settleTime = 30 * time.Second // far longer than a write may take, so no older game is still to be committed
	var settled time.Time
	standings := map[BoardKey]store.Standing{}
	blank := func(key BoardKey) store.Standing {
		return store.Standing{Player: player, Rules: key.Rules, Bot: key.Bots, Day: key.Day}
	}
	boards := func(tx *store.Tx) []BoardKey {
		settled = tx.Now().Add(-settleTime)
		for _, s := range tx.Standings(player) {
			key := BoardKey{Rules: s.Rules, Bots: s.Bot, Day: s.Day}
			standings[key] = blank(key)
		}
		tx.EachRankedResult(player, time.Time{}, func(r store.RankedResult) {
			if r.Day != "" && r.Day < yesterday(tx.Now()) {
				return
			}
			s, found := standings[boardOf(r)]
			if !found {
				s = blank(boardOf(r))
			}
			if !r.PlayedAt.After(settled) {
				countResult(&s, r)
			}
			standings[boardOf(r)] = s
		})
		return slices.Collect(maps.Keys(standings))
	}
	_, err := jobs.ListThenBatch(ctx, a, boards, func(t *transaction.Tx, key BoardKey) int {
		s := standings[key]
		_, stored := t.Player(player)
		t.EachRankedResult(player, settled, func(r store.RankedResult) {
			if boardOf(r) == key {
				countResult(&s, r)
			}
		})
		if !stored || s.Games == 0 || key.Day != "" && len(t.Keys(player)) == 0 {
			t.DeleteStanding(s)
		} else {
			t.PutStanding(s)
		}
		return 1
	})
	return err
}

func boardOf(r store.RankedResult) BoardKey { return BoardKey{Rules: r.Rules, Bots: r.Bot, Day: r.Day} }

func countResult(s *store.Standing, r store.RankedResult) {
	countGame(s, r.Outcome, r.Turns, r.Adjusted)
	s.ReachedAt = r.PlayedAt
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
