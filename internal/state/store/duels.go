package store

import (
	"time"

	"codebreaker/game"
)

// Waiter is a player's one wait for a duel.
type Waiter struct {
	Player int64
	Ticket string // tells one connection's wait from the same player's next
	Rules  game.Rules
	Bot    bool
	Node   string
	Since  time.Time
	Room   string // the duel, once there is one
	// Opponent is the one player who is waited for; 0 for whoever comes.
	Opponent int64

	// Waiters fills these in.
	Name       string    `db:"-"`
	NodeSeenAt time.Time `db:"-"` // that node's last heartbeat
}

// Waiters lists every wait, the longest first.
func (tx *Tx) Waiters() []Waiter {
	return all[Waiter](tx, `SELECT `+columnsOf[Waiter]()+`, name,
		COALESCE((SELECT seen_at FROM nodes WHERE nodes.id = node), 0)
		FROM waiters JOIN players ON players.id = player ORDER BY since, player`)
}

// Waiter finds a player's wait, and in a Write locks it.
func (tx *Tx) Waiter(player int64) (Waiter, bool) {
	return one[Waiter](tx, selectFrom[Waiter]("waiters")+`WHERE player = $1`+tx.locking, player)
}

// EndOfQueue is the time at which a new wait counts as beginning. That is now, or just after the
// latest wait if a node whose clock is ahead stored it. A newcomer must never count as having
// waited longer.
func (tx *Tx) EndOfQueue() time.Time {
	last := scalar[time.Time](tx, `SELECT COALESCE(max(since), 0) FROM waiters`)
	if last.Before(tx.now) {
		return tx.now
	}
	return last.Add(time.Microsecond)
}

// PutWaiter stores a wait, in place of any other by that player.
func (tx *Tx) PutWaiter(w Waiter) {
	tx.put("waiters", &w, "player")
	tx.Announce(Change{Topic: WaitingChanged})
}

// DeleteWaiter ends a wait, unless another has taken its place.
func (tx *Tx) DeleteWaiter(player int64, ticket string) {
	if room, found := one[string](tx, `DELETE FROM waiters WHERE player = $1 AND ticket = $2 RETURNING room`,
		player, ticket); found && room == "" {
		tx.Announce(Change{Topic: WaitingChanged})
	}
}

// EndWait ends whatever wait a player has.
func (tx *Tx) EndWait(player int64) {
	if w, found := tx.Waiter(player); found {
		tx.DeleteWaiter(player, w.Ticket)
	}
}

// PruneWaiters forgets the waits on nodes that PruneNodes has forgotten. node
// is the caller's own.
func (tx *Tx) PruneWaiters(node string) {
	tx.exec(`DELETE FROM waiters WHERE node <> $1 AND node NOT IN (SELECT id FROM nodes) AND since < $2`,
		node, tx.now.Add(-nodeTimeout))
}

// latestSeats is the rooms in which player $1 took the last $2 seats. Beside it,
// "player + 0" has games looked up by their room, and not among all of a player's.
const latestSeats = `(SELECT room FROM entrants
	WHERE player = $1 AND NOT removed ORDER BY joined_at DESC LIMIT $2) AS latest`

// UnfinishedDuel finds a duel that the player has yet to finish: with that opponent,
// or if the opponent is 0, with any person under these rules.
func (tx *Tx) UnfinishedDuel(player, opponent int64, rules game.Rules) (code string, found bool) {
	const lookBack = 10
	return one[string](tx, `SELECT code FROM `+latestSeats+` JOIN rooms ON code = room
		WHERE paired AND rival = '' AND ended_at = 0
		AND ($5 AND rules = $3 OR EXISTS (SELECT 1 FROM entrants WHERE entrants.room = code AND player = $6))
		AND EXISTS (SELECT 1 FROM rounds WHERE rounds.room = code AND deadline > $4)
		AND NOT EXISTS (SELECT 1 FROM games
		WHERE games.room = code AND games.room <> '' AND games.player + 0 = $1 AND outcome <> 'playing')
		ORDER BY created_at DESC LIMIT 1`, player, lookBack, rules, tx.now, opponent == 0, opponent)
}

// Attendance says whether an entrant is connected, and has begun and finished a round.
type Attendance struct{ Seated, Begun, Finished bool }

// Attendance lists the entrants of a round. node is the caller's own, which counts as running.
func (tx *Tx) Attendance(room string, round int, node string) []Attendance {
	return all[Attendance](tx,
		`SELECT `+seated("$3", "$4")+`, outcome IS NOT NULL, name = '' OR COALESCE(outcome <> 'playing', FALSE)
		FROM entrants
		LEFT JOIN games ON games.room = $1 AND games.room <> '' AND round = $2 AND games.player + 0 = entrants.player
		WHERE entrants.room = $1 AND NOT removed`, room, round, node, tx.now.Add(-nodeTimeout))
}

// SetFinalRank stores where an entrant came in a duel.
func (tx *Tx) SetFinalRank(room string, player int64, rank int) {
	tx.exec(`UPDATE entrants SET final_rank = $3 WHERE room = $1 AND player = $2`, room, player, rank)
}

// HeadToHead compares two players' final ranks in the duels that they share, among the first player's
// latest few rooms. A duel that is due to end has no ranks yet, and is noted for OverdueRooms.
func (tx *Tx) HeadToHead(player, other int64, latest int) (wins, losses, draws int) {
	const duels = latestSeats + ` JOIN rooms ON code = latest.room AND paired`
	tx.overdue = append(tx.overdue, all[string](tx,
		`SELECT code FROM `+duels+` WHERE ended_at = 0 AND expires_at <= $3`, player, latest, tx.now)...)
	tx.scan([]any{&wins, &losses, &draws}, func() {}, `SELECT count(*) FILTER (WHERE own.final_rank < other.final_rank),
			count(*) FILTER (WHERE own.final_rank > other.final_rank),
			count(*) FILTER (WHERE own.final_rank = other.final_rank)
		FROM `+duels+` JOIN entrants own ON own.room = code AND own.player = $1
		JOIN entrants other ON other.room = code AND other.player = $3
		WHERE own.final_rank > 0 AND NOT other.removed AND code`+notBeingDeleted, player, latest, other)
	return wins, losses, draws
}
