package store

import (
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

// daily is the secret of a day.
type daily struct {
	Day             string
	Rules           game.Rules
	Secret          game.Code
	RanksByAdjusted bool
}

// spentDaily is a key that has had its try at a daily.
type spentDaily struct {
	Day         string
	Rules       game.Rules
	Fingerprint string // hashed
}

// DailySecret returns a daily's secret. If it has none yet, the proposed one is stored.
func (tx *Tx) DailySecret(day string, rules game.Rules, proposal game.Code) game.Code {
	tx.insert("dailies", &daily{day, rules, proposal, true}, orSkip)
	return scalar[game.Code](tx, `SELECT secret FROM dailies WHERE day = $1 AND rules = $2`, day, rules)
}

// DailyResult is how a player's daily ended.
type DailyResult struct {
	Day     string
	Rules   game.Rules
	Outcome game.Outcome
	Turns   int
}

// DailyResults lists a player's finished dailies, oldest first.
func (tx *Tx) DailyResults(player int64) []DailyResult {
	return all[DailyResult](tx, `SELECT day, rules, outcome, turns FROM games
		WHERE player = $1 AND kind = 'daily' AND outcome <> 'playing' AND NOT voided ORDER BY day`, player)
}

// DailyCounts sums up the finished games of one daily.
type DailyCounts struct {
	Games, Wins int
	WinTurns    int // of all the wins together
	WinsBehind  int // wins that took more adjusted guesses than the one that was asked about
}

// DailyCounts counts everyone's games, but for voided ones, and compares the wins with one.
func (tx *Tx) DailyCounts(day string, rules game.Rules, bot bool, adjusted skill.Thousandths) DailyCounts {
	return scalar[DailyCounts](tx, `SELECT count(*), count(*) FILTER (WHERE outcome = 'won'),
		COALESCE(sum(turns) FILTER (WHERE outcome = 'won'), 0),
		count(*) FILTER (WHERE outcome = 'won' AND adjusted > $4)
		FROM games WHERE kind = 'daily' AND outcome <> 'playing'
		AND day = $1 AND rules = $2 AND bot = $3 AND NOT voided`,
		day, rules, bot, int(adjusted))
}

// SpendDailies records under a key the dailies that its player has begun since the given day. The
// key then gets no second try after it leaves the player.
func (tx *Tx) SpendDailies(fingerprint string, player int64, since string) {
	const begun = `SELECT day, rules FROM games WHERE player = $1 AND kind = 'daily' AND day >= $2`
	for _, d := range all[spentDaily](tx, begun, player, since) {
		d.Fingerprint = tx.ensureHashKey().spentDaily(d.Day, fingerprint)
		tx.insert("spent_dailies", &d, orSkip)
	}
}

// DailySpent reports whether this key, or one of the player's, has had its try
// under another account.
func (tx *Tx) DailySpent(fingerprint string, player int64, day string, rules game.Rules) bool {
	key := tx.HashKey()
	return key != "" && slices.ContainsFunc(tx.fingerprints(player, fingerprint), func(fingerprint string) bool {
		return tx.exists(`SELECT 1 FROM spent_dailies WHERE day = $1 AND rules = $2 AND fingerprint = $3`,
			day, rules, key.spentDaily(day, fingerprint))
	})
}

// PruneDailies deletes the daily leaderboards and spent tries of earlier days. The games and
// the secrets stay, for history and practice. It deletes a few standings at a time, and reports
// whether more may be left.
func (tx *Tx) PruneDailies(before string) bool {
	const few = 200
	tx.exec(`DELETE FROM spent_dailies WHERE day < $1`, before)
	return tx.exec(`DELETE FROM standings WHERE (player, rules, bot, day) IN
		(SELECT player, rules, bot, day FROM standings WHERE day <> '' AND day < $1 LIMIT $2)`, before, few) == few
}
