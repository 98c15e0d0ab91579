package store

import (
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

// Standing is a player's row on one leaderboard.
type Standing struct {
	Player    int64
	Rules     game.Rules
	Bot       bool
	Day       string // on a daily's leaderboard
	Games     int
	Wins      int
	Recent    []int // the scores that count toward the average, oldest first
	ReachedAt time.Time

	Adjusted []skill.Thousandths // of the last SkillGames, oldest first

	// These are filled in on reading.
	Took      time.Duration `db:"-"` // a daily, from its first guess to its last
	ByGuesses bool          `db:"-"` // that daily was stored before format 3, and keeps its order
	Name      string        `db:"-"` // the player's
	Guest     bool          `db:"-"`
}

var (
	standingColumns = columnsOf[Standing]() + `,
		CASE WHEN day = '' THEN 0 ELSE COALESCE((SELECT played_at - started_at FROM games g WHERE kind = 'daily'
			AND g.player = standings.player AND g.day = standings.day AND g.rules = standings.rules), 0) END,
		CASE WHEN day = '' THEN FALSE ELSE COALESCE((SELECT NOT ranks_by_adjusted FROM dailies d
			WHERE d.day = standings.day AND d.rules = standings.rules), FALSE) END`
	selectStanding = `SELECT ` + standingColumns + `, name, guest FROM standings JOIN players ON id = player `
)

// Standing finds a player's row on one leaderboard.
func (tx *Tx) Standing(player int64, rules game.Rules, bot bool, day string) (Standing, bool) {
	return one[Standing](tx, selectStanding+`WHERE player = $1 AND rules = $2 AND bot = $3 AND day = $4`,
		player, rules, bot, day)
}

// Standings lists the rows of one or a few players on all leaderboards.
func (tx *Tx) Standings(players ...int64) []Standing {
	args := make([]any, len(players))
	for i, player := range players {
		args[i] = player
	}
	return all[Standing](tx, selectStanding+`WHERE player IN (`+strings.Join(placeholders(len(args)), ", ")+`)
		ORDER BY games DESC, rules, bot, day`, args...)
}

// EachStanding streams every row of every leaderboard, without Name and Guest, which EachAccount gives.
// A join would read from all over the players' index, which SQLite cannot keep cached while it checks the file.
func (tx *Tx) EachStanding(visit func(Standing)) {
	each(tx, visit, `SELECT `+standingColumns+` FROM standings`)
}

// EachAccount streams every player.
func (tx *Tx) EachAccount(visit func(id int64, name string, guest bool)) {
	var p Player
	tx.scan([]any{&p.ID, &p.Name, &p.Guest}, func() { visit(p.ID, p.Name, p.Guest) },
		`SELECT id, name, guest FROM players`)
}

// PutStanding adds or replaces a row.
func (tx *Tx) PutStanding(s Standing) {
	tx.put("standings", &s, "player, rules, bot, day")
	tx.Announce(Change{Topic: StandingsChanged, Player: s.Player})
}

// DeleteStandings takes a player off every leaderboard.
func (tx *Tx) DeleteStandings(player int64) {
	tx.exec(`DELETE FROM standings WHERE player = $1`, player)
	tx.Announce(Change{Topic: StandingsChanged, Player: player})
}

// DeleteStanding takes a player off one leaderboard.
func (tx *Tx) DeleteStanding(s Standing) {
	tx.exec(`DELETE FROM standings WHERE player = $1 AND rules = $2 AND bot = $3 AND day = $4`,
		s.Player, s.Rules, s.Bot, s.Day)
	tx.Announce(Change{Topic: StandingsChanged, Player: s.Player})
}

// RankedResult is how a game that counts on a leaderboard ended.
type RankedResult struct {
	Rules    game.Rules
	Bot      bool
	Day      string
	Outcome  game.Outcome
	Turns    int
	Adjusted skill.Thousandths
	PlayedAt time.Time
}

// EachRankedResult streams, oldest first, a player's ranked games that are not voided, and ended after a time.
func (tx *Tx) EachRankedResult(player int64, after time.Time, visit func(RankedResult)) {
	each(tx, visit, `SELECT rules, bot, day, outcome, turns, adjusted, played_at FROM games
		WHERE player = $1 AND outcome <> 'playing' AND kind IN ('solo', 'daily') AND played_at > $2
		AND ranked AND NOT voided ORDER BY played_at, id`, player, after)
}
