package store

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
)

// Game is rules, a secret and moves, and whose they are.
type Game struct {
	ID          string
	Player      int64
	Kind        kinds.Kind
	Rules       game.Rules
	Secret      game.Code
	Ranked      bool
	Bot         bool
	Day         string // of a daily
	Room        string
	Round       int
	Retake      int   // in a room, how many attempts of its player's came before this game's
	RoomVersion int64 // the room's version when this game last changed
	Claim       int64 // goes up each time a connection takes the game over
	Guesses     []string
	Outcome     game.Outcome
	Voided      bool
	StartedAt   time.Time
	PlayedAt    time.Time // the last move, or the end

	adjusted skill.Thousandths // see Adjusted
}

// gameIDAlphabet is Crockford's base 32.
const gameIDAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"

var gameIDEncoding = base32.NewEncoding(gameIDAlphabet)

// RoomGameID is the id of an entrant's game in a round of their first attempt, known before it is stored.
func RoomGameID(room string, round int, player int64) string {
	return Entrant{Room: room, Player: player}.GameID(round)
}

// GameID is RoomGameID for the attempt that the entrant is on.
func (e Entrant) GameID(round int) string {
	key := fmt.Appendf(nil, "%s/%d/%d", e.Room, round, e.Player)
	if e.Retakes > 0 {
		key = fmt.Appendf(key, "/%d", e.Retakes)
	}
	sum := sha256.Sum256(key)
	return gameIDEncoding.EncodeToString(sum[:])[:12]
}

// idInRoom is the id that a game in a room must have.
func (g Game) idInRoom() string {
	return Entrant{Room: g.Room, Player: g.Player, Retakes: g.Retake}.GameID(g.Round)
}

const selectGame = `SELECT id, player, kind, rules, secret, ranked, bot, day, room, round, room_version, claim_version,
	COALESCE((SELECT string_agg(guess, ' ' ORDER BY turn) FROM moves WHERE game = games.id), ''),
	outcome, voided, started_at, played_at, adjusted, retake FROM games `

func (g *Game) fields() []any {
	return []any{&g.ID, &g.Player, &g.Kind, &g.Rules, &g.Secret, &g.Ranked, &g.Bot, &g.Day, &g.Room, &g.Round,
		&g.RoomVersion, &g.Claim, (*wordsColumn)(&g.Guesses), &g.Outcome, &g.Voided, &g.StartedAt, &g.PlayedAt,
		&g.adjusted, &g.Retake}
}

// Game finds a game.
func (tx *Tx) Game(id string) (Game, bool) {
	return one(tx, (*Game).fields, selectGame+`WHERE id = $1`, id)
}

// HasGames reports whether any game of the player's is stored.
func (tx *Tx) HasGames(player int64) bool {
	return tx.exists(`SELECT 1 FROM games WHERE player = $1 LIMIT 1`, player)
}

// RankedGame finds the player's one unfinished ranked game under these rules.
func (tx *Tx) RankedGame(player int64, rules game.Rules, bot bool) (Game, bool) {
	return one(tx, (*Game).fields, selectGame+`WHERE player = $1 AND rules = $2 AND bot = $3
		AND kind = 'solo' AND ranked AND outcome = 'playing'`, player, rules, bot)
}

// DailyGame finds the player's one try at a daily.
func (tx *Tx) DailyGame(player int64, day string, rules game.Rules) (Game, bool) {
	return one(tx, (*Game).fields, selectGame+`WHERE player = $1 AND day = $2 AND rules = $3 AND kind = 'daily'`,
		player, day, rules)
}

// unfinishedGames is a player's games outside rooms that can be resumed.
const unfinishedGames = `WHERE player = $1 AND outcome = 'playing' AND bot = $2 AND room = '' `

// UnfinishedGames lists those games, the one that was played last first.
func (tx *Tx) UnfinishedGames(player int64, bot bool, limit int) []Game {
	return all(tx, (*Game).fields,
		selectGame+`WHERE id IN (SELECT id FROM games `+unfinishedGames+`ORDER BY played_at DESC, id LIMIT $3)
		ORDER BY played_at DESC, id`, player, bot, limit)
}

// CountUnfinishedGames counts those games, up to a limit.
func (tx *Tx) CountUnfinishedGames(player int64, bot bool, limit int) int {
	return scalar[int](tx, `SELECT count(*) FROM (SELECT id FROM games `+unfinishedGames+`LIMIT $3) AS counted`,
		player, bot, limit)
}

// AddGame stores a new game, without its moves.
func (tx *Tx) AddGame(g Game) {
	tx.exec(`INSERT INTO games (id, player, kind, rules, secret, ranked, bot, day, room, round, room_version,
			claim_version, turns, outcome, voided, started_at, played_at, adjusted, retake)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)`,
		g.ID, g.Player, g.Kind, g.Rules, g.Secret, g.Ranked, g.Bot, g.Day, g.Room, g.Round, g.RoomVersion,
		g.Claim, len(g.Guesses), g.Outcome, g.Voided, g.StartedAt, g.PlayedAt, int(g.adjusted), g.Retake)
}

// UpdateGame stores a game's progress, without its moves.
func (tx *Tx) UpdateGame(g Game) {
	tx.exec(`UPDATE games SET room_version = $2, claim_version = $3, turns = $4, outcome = $5, played_at = $6,
		adjusted = $7 WHERE id = $1`,
		g.ID, g.RoomVersion, g.Claim, len(g.Guesses), g.Outcome, g.PlayedAt, int(g.adjusted))
}

// AddMove stores a game's last guess. Its key is the game and the turn, so no
// retry or second connection can store a turn twice.
func (tx *Tx) AddMove(g Game) {
	turn := len(g.Guesses)
	tx.exec(`INSERT INTO moves (game, turn, guess) VALUES ($1, $2, $3)`, g.ID, turn, g.Guesses[turn-1])
}

// addMoves stores all of a new game's guesses.
func (tx *Tx) addMoves(g Game) {
	var values []any
	for i, guess := range g.Guesses {
		values = append(values, g.ID, i+1, guess)
	}
	if len(values) > 0 {
		tx.insert("moves", []string{"game", "turn", "guess"}, values)
	}
}

// OverdueGames lists a player's unfinished games whose time has run out: dailies
// from before a day, and games in rounds whose deadline has passed. Rooms come
// in the order in which they must be locked.
func (tx *Tx) OverdueGames(player int64, firstOpenDay string) []Game {
	return all(tx, (*Game).fields, selectGame+`WHERE player = $1 AND outcome = 'playing' AND (kind = 'daily' AND day < $2
		OR EXISTS (SELECT 1 FROM rounds
		WHERE rounds.room = games.room AND number <= games.round AND ended_at = 0 AND deadline <= $3))
		ORDER BY room`, player, firstOpenDay, tx.now)
}
