package store

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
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
	RoomVersion int64 // the room's version when this game last changed
	Claim       int64 `db:"claim_version"` // goes up each time a connection takes the game over
	Guesses     []string
	Outcome     game.Outcome
	Voided      bool
	StartedAt   time.Time
	PlayedAt    time.Time // the last move, or the end

	StoredAdjusted skill.Thousandths `db:"adjusted"` // read it through Adjusted
	Retake         int               // in a room, how many earlier attempts its player has had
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

// A game's guesses are rows of moves, which its own row only counts, as turns.
const selectGuesses = `COALESCE((SELECT string_agg(guess, ' ' ORDER BY turn) FROM moves WHERE game = games.id), '')`

var selectGame = strings.Replace(selectFrom[Game]("games"), "guesses", selectGuesses, 1)

// Game finds a game.
func (tx *Tx) Game(id string) (Game, bool) {
	return one[Game](tx, selectGame+`WHERE id = $1`, id)
}

// HasGames reports whether any game of the player's is stored.
func (tx *Tx) HasGames(player int64) bool {
	return tx.exists(`SELECT 1 FROM games WHERE player = $1 LIMIT 1`, player)
}

// RankedGame finds the player's one unfinished ranked game under these rules.
func (tx *Tx) RankedGame(player int64, rules game.Rules, bot bool) (Game, bool) {
	return one[Game](tx, selectGame+`WHERE player = $1 AND rules = $2 AND bot = $3
		AND kind = 'solo' AND ranked AND outcome = 'playing'`, player, rules, bot)
}

// DailyGame finds the player's one try at a daily.
func (tx *Tx) DailyGame(player int64, day string, rules game.Rules) (Game, bool) {
	return one[Game](tx, selectGame+`WHERE player = $1 AND day = $2 AND rules = $3 AND kind = 'daily'`,
		player, day, rules)
}

// unfinishedGames is a player's games outside rooms that can be resumed.
const unfinishedGames = `WHERE player = $1 AND outcome = 'playing' AND bot = $2 AND room = '' `

// UnfinishedGames lists those games, the one that was played last first.
func (tx *Tx) UnfinishedGames(player int64, bot bool, limit int) []Game {
	return all[Game](tx,
		selectGame+`WHERE id IN (SELECT id FROM games `+unfinishedGames+`ORDER BY played_at DESC, id LIMIT $3)
		ORDER BY played_at DESC, id`, player, bot, limit)
}

// CountUnfinishedGames counts those games, up to a limit.
func (tx *Tx) CountUnfinishedGames(player int64, bot bool, limit int) int {
	return scalar[int](tx, `SELECT count(*) FROM (SELECT id FROM games `+unfinishedGames+`LIMIT $3) AS counted`,
		player, bot, limit)
}

// AddGame stores a new game, without its moves.
func (tx *Tx) AddGame(g Game) { tx.insertGame(g, orFail) }

func (tx *Tx) insertGame(g Game, onConflict string) bool {
	columns, fields := storedFields(&g)
	at := slices.Index(columns, "guesses")
	columns[at], fields[at] = "turns", len(g.Guesses)
	return tx.insertValues("games", columns, fields, onConflict)
}

// UpdateGame stores a game's progress, without its moves.
func (tx *Tx) UpdateGame(g Game) {
	tx.exec(`UPDATE games SET room_version = $2, claim_version = $3, turns = $4, outcome = $5, played_at = $6,
		adjusted = $7 WHERE id = $1`,
		g.ID, g.RoomVersion, g.Claim, len(g.Guesses), g.Outcome, g.PlayedAt, int(g.StoredAdjusted))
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
		tx.insertValues("moves", []string{"game", "turn", "guess"}, values, orSkip)
	}
}

// OverdueGames lists a player's unfinished games whose time has run out: dailies
// from before a day, and games in rounds whose deadline has passed. Rooms come
// in the order in which they must be locked.
func (tx *Tx) OverdueGames(player int64, firstOpenDay string) []Game {
	return all[Game](tx, selectGame+`WHERE player = $1 AND outcome = 'playing' AND (kind = 'daily' AND day < $2
		OR EXISTS (SELECT 1 FROM rounds
		WHERE rounds.room = games.room AND number <= games.round AND ended_at = 0 AND deadline <= $3))
		ORDER BY room`, player, firstOpenDay, tx.now)
}

// ContestedGames lists a player's unfinished games whose result others will see, and whose codes
// are of the same variant and length as under these rules. They have at least so many guesses.
func (tx *Tx) ContestedGames(player int64, like game.Rules, guesses int) []Game {
	return all[Game](tx, selectGame+`WHERE player = $1 AND outcome = 'playing' AND (ranked OR room <> '')
		AND turns >= $2 AND rules LIKE $3 ORDER BY played_at DESC`,
		player, guesses, fmt.Sprintf("%s/%d/%%", like.Variant, like.Length))
}
