package hints

import (
	"context"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/advice"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/recent"
)

// These bound the work of UsualMistake, which reviews each game. No default rules have more codes.
const mistakeGames, mistakeCodes = 10, 10_000

// Mistake is the kind of weak or wasted guess that a player has made most often of late.
type Mistake struct {
	Lesson lesson.Lesson // which would help; its Topic is the kind
	Times  int           // 0 if there was none
	Games  int           // that were looked at
}

// UsualMistake looks at the player's latest games. It passes over any that cannot be reviewed just now.
func UsualMistake(ctx context.Context, s *arena.Session) (usual Mistake, err error) {
	var games []views.Game
	err = arena.CoreOf(s).ReadGames(func(tx *store.Tx, player int64) error {
		games = views.OfFinished(tx, tx.FinishedGames(player, mistakeGames))
		return nil
	})
	times, latestIn := map[lesson.Topic]int{}, map[lesson.Topic]game.Variant{}
	for _, g := range games {
		if g.Secret == "" || len(g.Rows) == 0 || g.Rules.Codes() > mistakeCodes {
			continue
		}
		topics, err := mistakesIn(ctx, s, g)
		if code := problem.CodeOf(err); code == problem.Refused || code == problem.Busy {
			continue
		} else if err != nil {
			return Mistake{}, err
		}
		usual.Games++
		for _, topic := range topics {
			times[topic]++
			if times[topic] == 1 {
				latestIn[topic] = g.Rules.Variant
			}
			if times[topic] > usual.Times {
				usual.Times = times[topic]
				usual.Lesson, _ = lesson.On(latestIn[topic], topic)
			}
		}
	}
	return usual, err
}

// reviewed holds the mistakes of finished games, by id, so that asking again costs only the games
// played since.
var reviewed = recent.New[string, []lesson.Topic](8192)

func mistakesIn(ctx context.Context, s *arena.Session, g views.Game) ([]lesson.Topic, error) {
	topics, known := reviewed.Lookup(g.ID)
	if known {
		return topics, nil
	}
	steps, err := askSolver(ctx, s, g.Rules, g.Rows, (*solver.Pool).Review)
	if err != nil {
		return nil, err
	}
	for _, row := range advice.On(g.Rules, steps).Rows {
		if row.Mistake != "" {
			topics = append(topics, row.Mistake)
		}
	}
	reviewed.Put(g.ID, topics)
	return topics, nil
}
