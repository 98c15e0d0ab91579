package store

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
)

// Room is where several people play.
type Room struct {
	Code         string
	Kind         kinds.Kind
	Rules        game.Rules
	Host         int64 // 0 once erased
	HostPlays    bool
	SecretChosen bool // by the host
	Rounds       int
	RoundTime    time.Duration
	StartsWith   int    // a rematch starts by itself with this many entrants
	Rematch      string // the code of the room that follows this one
	// Version goes up with every write to the room or to anything in it. Those
	// writes hold the room's lock, so versions commit in order.
	Version       int64
	RosterVersion int64     // the Version at which an entrant last changed
	HostUntil     time.Time // the host counts as present until then
	CreatedAt     time.Time
	ExpiresAt     time.Time
	EndedAt       time.Time
	Locked        bool   // no newcomer gets in
	ComputerLevel string `db:"rival"` // the level of its computer player, or ""
	Listed        bool   // in public
	Title         string
	kinds.Choices
	Paired  bool   // the server seated its players, so it has no host and takes nobody else
	ForBots bool   // it was paired for clients that speak JSON
	Class   string // whose pupils and teachers alone may enter, or ""
	Zone    string // the IANA name of the zone in which its deadlines are shown, or "" for UTC
	// DueAt is the deadline of those who have none of their own; zero if that is ExpiresAt. Where
	// deadlines differ, ExpiresAt is the last of them, and the round's is the next to come.
	DueAt time.Time
}

// PlayedAlone reports whether entrants are told nothing of each other as they play. At their
// own pace they have a game in common only if the room is one round with one secret.
func (r Room) PlayedAlone() bool { return !r.SharedClock && (!r.SharedSecret || r.Rounds > 1) }

// OwnWork reports whether entrants share neither clock nor secret, so that one's time and
// tries can change with no effect on the others.
func (r Room) OwnWork() bool { return !r.SharedClock && !r.SharedSecret }

// Rematches reports whether the entrants may follow the finished room with another like it.
func (r Room) Rematches() bool { return r.SharedClock && !r.Paired }

// RoundsAtOnce is how many rounds are stored when play begins. Without a shared clock,
// the first holds the deadline of them all, and the others are needed only for their secrets.
func (r Room) RoundsAtOnce() int {
	if !r.SharedClock && r.SharedSecret {
		return r.Rounds
	}
	return 1
}

// Round is a deadline and a secret. Where each player has their own, the secret is the computer's.
type Round struct {
	Room      string
	Number    int
	Secret    game.Code
	StartedAt time.Time
	Deadline  time.Time
	EndedAt   time.Time
	Seed      string // makes each player's own secret, in a room with a shared clock; else ""
	Cancelled bool   // cut short by the end of its room, so it counts for nobody
}

// Entrant is a player's place in a room.
type Entrant struct {
	Room         string
	Player       int64
	Number       int    `db:"seat"` // counts from 1 in the order of joining
	Name         string // "" once the player has been erased
	FirstRound   int
	Claim        int64 // goes up each time a connection takes the seat
	Removed      bool
	JoinedAt     time.Time
	Node         string    // where the entrant is seated; "" after leaving
	NameFixed    bool      // by the host
	Released     bool      // whoever has the seat code gets the seat
	FinalRank    int       // once a duel has been played to its end; else 0
	KeepsRow     bool      // was removed after a move, and so stays in the standings
	SeatCodeHash string    // counts only while Released
	OwnDueAt     time.Time // zero for one who has the room's deadline
	Retakes      int       // how often the host has started the entrant afresh
	FormerName   string    // that they played under, if the host has renamed them

	OwnName bool `db:"-"` // Name is that of the entrant's account, which has a key; filled in on reading
}

var (
	roomColumns   = columnsOf[Room]()
	selectRound   = selectFrom[Round]("rounds")
	selectEntrant = `SELECT ` + columnsOf[Entrant]() + `,
		EXISTS (SELECT 1 FROM players WHERE id = player AND players.name = entrants.name AND NOT guest)
		FROM entrants `
)

// Room finds a room, and in a Write locks it.
func (tx *Tx) Room(code string) (Room, bool) {
	return one[Room](tx, `SELECT `+roomColumns+` FROM rooms WHERE code = $1 AND code`+notBeingDeleted+tx.locking, code)
}

// OpenRooms lists the rooms, not yet over, that a player hosts or has a place
// in, newest first.
func (tx *Tx) OpenRooms(player int64) []Room {
	return all[Room](tx, `SELECT `+roomColumns+` FROM rooms WHERE `+tx.openRoomsOf(player, `NOT removed`)+`
		ORDER BY created_at DESC, code`, player, tx.now)
}

// fewRooms is the most rooms that a player may have had for openRoomsOf to search them.
const fewRooms = 100

// openRoomsOf is the SQL for the rooms, open at $2, that $1 hosts or has such a seat
// in. It goes through the player's rooms if they are few, and else through the open ones.
func (tx *Tx) openRoomsOf(player int64, seat string) string {
	const open = `ended_at = 0 AND expires_at > $2 AND `
	if tx.exists(`SELECT 1 FROM rooms WHERE host = $1
		UNION ALL SELECT 1 FROM entrants WHERE player = $1 LIMIT 1 OFFSET $2`, player, fewRooms) {
		return open + `(host = $1 OR (SELECT ` + seat + ` FROM entrants WHERE room = code AND player = $1))`
	}
	return open + `code IN (SELECT code FROM rooms WHERE host = $1
		UNION SELECT room FROM entrants WHERE player = $1 AND ` + seat + `)`
}

// CountOpenRooms counts the rooms that are not over.
func (tx *Tx) CountOpenRooms() int {
	return scalar[int](tx, `SELECT count(*) FROM rooms WHERE ended_at = 0 AND expires_at > $1`, tx.now)
}

// AbandonedRooms lists the rooms whose time has run out, and whose end is not stored yet.
func (tx *Tx) AbandonedRooms() []string {
	return all[string](tx, `SELECT code FROM rooms WHERE ended_at = 0 AND expires_at <= $1`, tx.now)
}

// Try is an open room in which a player has had their one try.
type Try struct {
	Room    string
	Removed bool // by the host
}

// Tries lists the open rooms in which a player has set the secret, been removed, or had a seat once play had
// begun. Duels are left out, since they take no newcomer.
func (tx *Tx) Tries(player int64) []Try {
	const seat = `EXISTS (SELECT 1 FROM entrants WHERE room = code AND player = $1`
	return all[Try](tx,
		`SELECT code, `+seat+` AND removed) FROM rooms WHERE NOT paired AND `+tx.openRoomsOf(player, `TRUE`)+`
		AND (secret_chosen AND host = $1
		OR `+seat+` AND (removed OR EXISTS (SELECT 1 FROM rounds WHERE room = code))))`,
		player, tx.now)
}

// SpendTry notes a try against keys, so that none of them gets a second.
func (tx *Tx) SpendTry(try Try, keys []Key) {
	for _, key := range keys {
		tx.SpendKey(SpentKey{Room: try.Room, Fingerprint: key.Fingerprint, Removed: try.Removed})
	}
}

// CountOpenDuels counts a player's duels that are not over.
func (tx *Tx) CountOpenDuels(player int64) int {
	return scalar[int](tx, `SELECT count(*) FROM rooms WHERE paired AND `+tx.openRoomsOf(player, `TRUE`),
		player, tx.now)
}

// UpdateRoom stores a room's progress.
func (tx *Tx) UpdateRoom(r Room) {
	tx.exec(`UPDATE rooms SET host = $2, rematch = $3, version = $4, roster_version = $5, host_until = $6,
		expires_at = $7, ended_at = $8, starts_with = $9, locked = $10, zone = $11, due_at = $12 WHERE code = $1`,
		r.Code, r.Host, r.Rematch, r.Version, r.RosterVersion, r.HostUntil, r.ExpiresAt, r.EndedAt, r.StartsWith,
		r.Locked, r.Zone, r.DueAt)
	tx.Announce(Change{Topic: RoomChanged, Subject: r.Code, Version: r.Version})
}

// AddRoom stores a new room. It reports false if the code is in use.
func (tx *Tx) AddRoom(r Room) bool { return tx.insert("rooms", &r, orSkip) }

// Rounds lists the rounds that have begun, in order.
func (tx *Tx) Rounds(room string) []Round {
	return all[Round](tx, selectRound+`WHERE room = $1 ORDER BY number`, room)
}

func (tx *Tx) round(room string, number int) (Round, bool) {
	return one[Round](tx, selectRound+`WHERE room = $1 AND number = $2`, room, number)
}

// LastRound finds the latest round that has begun.
func (tx *Tx) LastRound(room string) (Round, bool) {
	return one[Round](tx, selectRound+`WHERE room = $1 ORDER BY number DESC LIMIT 1`, room)
}

// RoundOver reports whether a round's end is stored. A deadline that has passed is
// not enough, since an outage may yet move it; such a room is noted for OverdueRooms.
func (tx *Tx) RoundOver(room string, number int) bool {
	round, found := tx.round(room, number)
	if found && round.EndedAt.IsZero() && !tx.now.Before(round.Deadline) {
		tx.overdue = append(tx.overdue, room)
	}
	return !round.EndedAt.IsZero()
}

// OverdueRooms lists the rooms in which RoundOver has met a round that is due to end.
func (tx *Tx) OverdueRooms() []string { return tx.overdue }

// AddRound begins a round.
func (tx *Tx) AddRound(r Round) { tx.insert("rounds", &r, orFail) }

// UpdateRound stores a round's deadline and its end, and gives them to any that began with it.
func (tx *Tx) UpdateRound(r Round) {
	tx.exec(`UPDATE rounds SET deadline = $3, ended_at = $4, cancelled = $5
		WHERE room = $1 AND (number = $2 OR ended_at = 0)`, r.Room, r.Number, r.Deadline, r.EndedAt, r.Cancelled)
}

// LoseUnfinishedGames ends the games in a room that are still being played, and returns them.
func (tx *Tx) LoseUnfinishedGames(room Room, at time.Time) []Game {
	const unfinished = `WHERE room = $1 AND room <> '' AND outcome = 'playing'`
	games := all[Game](tx, selectGame+unfinished, room.Code)
	if len(games) > 0 {
		tx.exec(`UPDATE games SET outcome = 'lost', played_at = $2, room_version = $3 `+unfinished, room.Code,
			at, room.Version)
	}
	for i := range games {
		games[i].Outcome, games[i].PlayedAt, games[i].RoomVersion = game.Lost, at, room.Version
	}
	return games
}

// AnyoneStillPlaying reports whether an entrant has yet to finish a round.
func (tx *Tx) AnyoneStillPlaying(room string, round int) bool {
	return tx.exists(`SELECT 1 FROM entrants WHERE room = $1 AND first_round <= $2 AND NOT removed AND name <> ''
		AND NOT EXISTS (SELECT 1 FROM games WHERE room = $1 AND room <> '' AND player = entrants.player AND round = $2
			AND outcome <> 'playing') LIMIT 1`, room, round)
}

// RoomGames lists the games in a room that have changed since a version.
func (tx *Tx) RoomGames(room string, since int64) []Game {
	return all[Game](tx, selectGame+`WHERE room = $1 AND room <> '' AND room_version > $2`, room, since)
}

// RoomGamesInBrief reads all of a room's games. Finished games of earlier rounds go to visit,
// without rules, secret or guesses. The rest are returned whole: the unfinished, the last round's,
// and any newer than room.
func (tx *Tx) RoomGamesInBrief(room Room, visit func(g Game, turns int, adjusted skill.Thousandths)) []Game {
	const inRoom = `WHERE room = $1 AND room <> '' AND `
	const behind = `(room_version <= $2 AND round < $3 AND outcome <> 'playing' AND turns > 0)`
	var g Game
	var turns int
	tx.scan(toColumns([]any{
		&g.Player, &g.Round, &g.Retake, &g.Outcome, &g.Bot, &g.Voided, &g.StartedAt, &g.PlayedAt, &turns,
		(*int)(&g.StoredAdjusted),
	}),
		func() { visit(g, turns, g.StoredAdjusted) },
		`SELECT player, round, retake, outcome, bot, voided, started_at, played_at, turns, adjusted FROM games `+
			inRoom+behind, room.Code, room.Version, room.Rounds)
	return all[Game](tx, selectGame+inRoom+`NOT `+behind, room.Code, room.Version, room.Rounds)
}
