package store

import (
	"time"

	"codebreaker/game"
)

// Sprint is a player's best sprint in one game.
type Sprint struct {
	Player    int64
	Variant   game.Variant
	Bot       bool
	Solved    int
	ReachedAt time.Time
	Voided    bool
}

// NoteSprint keeps a score if it beats the player's best, or if that is voided.
func (tx *Tx) NoteSprint(player int64, variant game.Variant, bot bool, solved int) {
	tx.exec(`INSERT INTO sprints (player, variant, bot, solved, reached_at, voided) VALUES ($1, $2, $3, $4, $5, FALSE)
		ON CONFLICT (player, variant, bot) DO UPDATE SET solved = $4, reached_at = $5, voided = FALSE
		WHERE sprints.solved < $4 OR sprints.voided`, player, variant, bot, solved, tx.now)
}

// BestSprint is a player's score on a leaderboard, or 0. Unlike their rank, it reads nobody else's row.
func (tx *Tx) BestSprint(player int64, variant game.Variant, bot bool) int {
	return scalar[int](tx, `SELECT solved FROM sprints`+countedSprints+`AND player = $3`, variant, bot, player)
}

// SprintRank is a row of a leaderboard of sprints. Guests come after the others, as on
// the leaderboards of skill. Of two equal scores, the earlier leads.
type SprintRank struct {
	Player int64
	Name   string
	Guest  bool
	Solved int
	Rank   int
}

const (
	countedSprints = ` WHERE variant = $1 AND bot = $2 AND NOT voided `
	rankedSprints  = ` FROM sprints JOIN players ON id = player` + countedSprints
)

// TopSprints lists the first rows of a leaderboard, and counts all of them.
func (tx *Tx) TopSprints(variant game.Variant, bots bool, limit int) (rows []SprintRank, players int) {
	for _, guests := range []bool{false, true} { // apart, so that the index gives the order and nothing is sorted
		rows = append(rows, all[SprintRank](tx, `SELECT player, name, guest, solved`+rankedSprints+
			`AND guest = $3 ORDER BY solved DESC, reached_at, player LIMIT $4`,
			variant, bots, guests, limit-len(rows))...)
	}
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows, scalar[int](tx, `SELECT count(*) FROM sprints`+countedSprints, variant, bots)
}

// SprintRank finds one player's row. Its Rank is 0 if there is none.
func (tx *Tx) SprintRank(variant game.Variant, bots bool, player int64) SprintRank {
	return scalar[SprintRank](tx,
		`SELECT player, name, guest, solved, (SELECT count(*)`+rankedSprints+`
			AND (guest, -solved, reached_at, player) <= (own.guest, -own.solved, own.reached_at, own.player))
		FROM (SELECT player, name, guest, solved, reached_at`+rankedSprints+`AND player = $3) own`,
		variant, bots, player)
}

func (im *importer) checkSprint(s Sprint) {
	im.player(s.Player)
	im.variant(s.Variant)
	im.within("solved", s.Solved, 1, largestCount)
}
