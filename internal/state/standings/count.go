package standings

import (
	"context"
	"maps"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// KeyOf names the leaderboard that a standing is on.
func KeyOf(s store.Standing) leaderboard.Key {
	return leaderboard.Key{Rules: s.Rules, Bots: s.Bot, Day: s.Day}
}

// Count adds a game that has just ended to its player's standing, if it is
// ranked. A daily is ranked only for a player with a key.
func Count(t *transaction.Tx, g store.Game) {
	if !g.Ranked || g.Kind == kinds.Daily && len(t.Keys(g.Player)) == 0 {
		return
	}
	standing, _ := t.Standing(g.Player, g.Rules, g.Bot, g.Day)
	standing.Player, standing.Rules, standing.Bot, standing.Day = g.Player, g.Rules, g.Bot, g.Day
	add(&standing, store.RankedResult{
		Outcome: g.Outcome, Turns: len(g.Guesses), Adjusted: g.Adjusted(), PlayedAt: t.Now(),
	})
	t.PutStanding(standing)
}

// add counts one result.
func add(s *store.Standing, r store.RankedResult) {
	s.Games++
	if r.Outcome == game.Won {
		s.Wins++
	}
	score := leaderboard.Score(s.Rules, r.Outcome, r.Turns)
	s.Recent = append(s.Recent[max(0, len(s.Recent)-leaderboard.AverageGames+1):], score)
	s.Adjusted = append(s.Adjusted[max(0, len(s.Adjusted)-leaderboard.SkillGames+1):], r.Adjusted)
	s.ReachedAt = r.PlayedAt
}

// Rebuild makes a player's standings again from the games that count. It adds up
// the history away from the writer, which then adds only the latest games, since
// the player may be playing on.
func Rebuild(ctx context.Context, db jobs.DB, player int64) error {
	b := rebuilding{player: player}
	_, err := jobs.ListThenBatch(ctx, db, b.read, b.write)
	return err
}

type rebuilding struct {
	player    int64
	readTo    time.Time
	standings map[leaderboard.Key]store.Standing
}

// read returns the leaderboards for which write must be called.
func (b *rebuilding) read(tx *store.Tx) []leaderboard.Key {
	const settleTime = 30 * time.Second // far longer than a write may take, so no older game is still to be committed
	b.readTo, b.standings = tx.Now().Add(-settleTime), map[leaderboard.Key]store.Standing{}
	for _, s := range tx.Standings(b.player) {
		b.standings[KeyOf(s)] = store.Standing{}
	}
	tx.EachRankedResult(b.player, time.Time{}, func(r store.RankedResult) {
		if r.Day != "" && r.Day < days.Before(tx.Now()) {
			return
		}
		key := keyOfResult(r)
		s := b.standing(key)
		if !r.PlayedAt.After(b.readTo) {
			add(&s, r)
		}
		b.standings[key] = s
	})
	return slices.Collect(maps.Keys(b.standings))
}

// write stores or deletes one standing, and returns 1, as a batch counts its work.
func (b *rebuilding) write(t *transaction.Tx, key leaderboard.Key) int {
	s := b.standing(key)
	_, stored := t.Player(b.player)
	t.EachRankedResult(b.player, b.readTo, func(r store.RankedResult) {
		if keyOfResult(r) == key {
			add(&s, r)
		}
	})
	if !stored || s.Games == 0 || key.Day != "" && len(t.Keys(b.player)) == 0 {
		t.DeleteStanding(s)
	} else {
		t.PutStanding(s)
	}
	return 1
}

func (b *rebuilding) standing(key leaderboard.Key) store.Standing {
	s := b.standings[key]
	s.Player, s.Rules, s.Bot, s.Day = b.player, key.Rules, key.Bots, key.Day
	return s
}

func keyOfResult(r store.RankedResult) leaderboard.Key {
	return leaderboard.Key{Rules: r.Rules, Bots: r.Bot, Day: r.Day}
}
