package store

import (
	"slices"
	"strconv"
	"strings"
)

// Record is a line of an export.
type Record struct {
	Type string
	JSON []byte // with its line end
}

// isSecret picks the columns that would let a reader win a game, or help to sign in.
func isSecret(column string) bool {
	return column == "secret" || column == "salt" || strings.HasSuffix(column, "hash")
}

// PlayerRecords has every row that is a player's, without secrets, as an export has it. It leaves
// out the games, which may be many.
func (tx *Tx) PlayerRecords(player int64) (records []Record) {
	for _, kind := range recordKinds {
		if kind.table == "games" || kind.owner.column == "" {
			continue
		}
		row, _ := kind.blank()
		columns, fields := kind.exported(row, exportFormat, isSecret)
		tx.scan(fields, func() { records = append(records, tx.record(kind.table, row, isSecret)) },
			kind.selectColumns(columns)+kind.ownedRows()+kind.orderBy(exportFormat, ""), player)
	}
	return records
}

// VoidScores takes a player's scores off the leaderboards of the ways to play, or puts them back.
func (tx *Tx) VoidScores(player int64, voided bool) {
	for _, kind := range recordKinds {
		if kind.owner.voidable {
			tx.exec(`UPDATE `+kind.table+` SET voided = $2`+kind.ownedRows(), player, voided)
		}
	}
}

// AccessRecords has the bans on a player and on their keys, and a record for each key that has given
// a private server's password. The store has these keys hashed, and here they are plain.
// Someone who has only looked is player 0, and has the one key that the caller gives.
func (tx *Tx) AccessRecords(player int64, key string) (records []Record) {
	addBan := func(kind BanKind, stored, plain string) {
		ban, found := one[Ban](tx, selectFrom[Ban]("bans")+`WHERE kind = $1 AND subject = $2`, kind, stored)
		if found {
			ban.Subject = plain
			records = append(records, tx.record("bans", &ban, isSecret))
		}
	}
	fingerprints := []string{key}
	if player != 0 {
		id := strconv.FormatInt(player, 10)
		addBan(BannedPlayer, id, id)
		fingerprints = nil
		for _, own := range tx.Keys(player) {
			fingerprints = append(fingerprints, own.Fingerprint)
		}
	}
	for _, fingerprint := range fingerprints {
		addBan(BannedKey, tx.HashKey().BannedKey(fingerprint), fingerprint)
		if admitted := tx.AdmittedKey(fingerprint); admitted.Fingerprint != "" {
			admitted.Fingerprint = fingerprint
			records = append(records, tx.record("admitted_keys", &admitted, isSecret))
		}
	}
	return records
}

// PlayerGameIDs lists all of a player's games, oldest first.
func (tx *Tx) PlayerGameIDs(player int64) []string {
	return all[string](tx, `SELECT id FROM games WHERE player = $1 ORDER BY started_at, id`, player)
}

// GameRecord is a game as an export has it. Its adjusted guesses go with its secret, as they could reveal it.
func (tx *Tx) GameRecord(g Game, withSecret bool) Record {
	g.StoredAdjusted, g.Guesses = g.Adjusted(), append([]string{}, g.Guesses...)
	return tx.record("games", &g, func(column string) bool {
		return !withSecret && (isSecret(column) || column == "adjusted")
	})
}

// record writes out the row of a table that it is given a pointer to.
func (tx *Tx) record(table string, row any, hidden func(column string) bool) Record {
	kind := recordKinds[slices.IndexFunc(recordKinds, func(k recordKind) bool { return k.table == table })]
	columns, fields := kind.exported(row, exportFormat, hidden)
	return Record{kind.name, tx.appendRecord(nil, kind.name, columns, fields)}
}
