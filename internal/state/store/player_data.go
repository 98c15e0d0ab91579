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
		_, fields, _ := kind.blank()
		columns, fields := kind.exportedWithout(isSecret, fields)
		tx.scan(fields, func() { records = append(records, tx.record(kind.name, columns, fields)) },
			`SELECT `+strings.Join(columns, ", ")+` FROM `+kind.table+` WHERE `+kind.owner.column+` = $1
			ORDER BY `+strings.ReplaceAll(kind.order, "#", ""), player)
	}
	return records
}

// VoidScores takes a player's scores off the leaderboards of the ways to play, or puts them back.
func (tx *Tx) VoidScores(player int64, voided bool) {
	for _, kind := range recordKinds {
		if kind.owner.voidable {
			tx.exec(`UPDATE `+kind.table+` SET voided = $2 WHERE `+kind.owner.column+` = $1`, player, voided)
		}
	}
}

// AccessRecords has the bans on a player and on their keys, and a record for each key that has given
// a private server's password. The store has these keys hashed, and here they are plain.
// Someone who has only looked is player 0, and has the one key that the caller gives.
func (tx *Tx) AccessRecords(player int64, key string) (records []Record) {
	addBan := func(kind BanKind, stored, plain string) {
		ban, found := one(tx, (*Ban).fields, `SELECT kind, subject, label, created_at, ends_at, reason FROM bans
			WHERE kind = $1 AND subject = $2`, kind, stored)
		if found {
			ban.Subject = plain
			records = append(records, tx.recordWithoutSecrets("bans", ban.fields()))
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
			records = append(records, tx.recordWithoutSecrets("admitted_keys", admitted.fields()))
		}
	}
	return records
}

func (tx *Tx) recordWithoutSecrets(table string, fields []any) Record {
	kind := recordKinds[slices.IndexFunc(recordKinds, func(k recordKind) bool { return k.table == table })]
	columns, fields := kind.exportedWithout(isSecret, toColumns(fields))
	return tx.record(kind.name, columns, fields)
}

// PlayerGameIDs lists all of a player's games, oldest first.
func (tx *Tx) PlayerGameIDs(player int64) []string {
	return all(tx, itself[string], `SELECT id FROM games WHERE player = $1 ORDER BY started_at, id`, player)
}

// GameRecord is a game as an export has it. Its adjusted guesses go with its secret, which they tell of.
func (tx *Tx) GameRecord(g Game, withSecret bool) Record {
	kind := recordKinds[slices.IndexFunc(recordKinds, func(k recordKind) bool { return k.table == "games" })]
	g.adjusted, g.Guesses = g.Adjusted(), append([]string{}, g.Guesses...)
	columns, fields := kind.exportedWithout(func(column string) bool {
		return !withSecret && (isSecret(column) || column == "adjusted")
	}, toColumns(g.fields()))
	return tx.record(kind.name, columns, fields)
}

func (k recordKind) exportedWithout(hidden func(column string) bool, allFields []any) (columns []string, fields []any) {
	columns, fields = k.exported(exportFormat, allFields)
	for i, column := range slices.Backward(columns) {
		if hidden(column) {
			columns, fields = slices.Delete(columns, i, i+1), slices.Delete(fields, i, i+1)
		}
	}
	return columns, fields
}

func (tx *Tx) record(kind string, columns []string, fields []any) Record {
	line, err := appendRecord(nil, kind, columns, fields)
	if err != nil {
		tx.err = err
	}
	return Record{kind, line}
}
