package store

import (
	"slices"
	"strings"
)

// The first and the last line of an export have these types.
const (
	headerType  = "codebreaker-export"
	trailerType = "end"
)

// exportFormat goes up with the schema. Export and Import must go on serving the
// earlier formats, as the fixtures in internal/testing/durability check.
const exportFormat = schemaVersion

// recordKinds is the export format. A record refers only to kinds before its
// own, and its fields are named after its table's columns. A kind's owner also
// puts its rows into mydata, an erasure and a void.
var recordKinds = []recordKind{
	kindOf((*importer).checkPlayer, recordKind{
		name: "player", table: "players", order: "id", unique: "id, name or code_hash",
		owner: ownership{column: "id"},
		added: byFormat{2: "seen_at"},
	}),
	kindOf((*importer).checkKey, recordKind{
		name: "key", table: "player_keys", order: "player, fingerprint#", unique: "fingerprint",
		owner: playerDetails,
	}),
	kindOf((*importer).checkClass, recordKind{
		name: "class", table: "classes", order: "code#", unique: "code",
	}),
	kindOf((*importer).checkTeacher, recordKind{
		name: "teacher", table: "teachers", order: "class#, player", unique: "class and player",
		owner: playerProgress,
	}),
	kindOf((*importer).checkPupil, recordKind{
		name: "pupil", table: "pupils", order: "class#, number", unique: "player, or class and number",
		owner: playerDetails,
	}),
	kindOf((*importer).checkDaily, recordKind{
		name: "daily", table: "dailies", order: "day#, rules#", unique: "day and rules",
		added: byFormat{3: "ranks_by_adjusted"},
	}),
	kindOf((*importer).checkSpentDaily, recordKind{
		name: "spent_daily", table: "spent_dailies",
		order: "day#, rules#, fingerprint#", unique: "day, rules and fingerprint",
	}),
	kindOf((*importer).checkRoom, recordKind{
		name: "room", table: "rooms", order: "code#", unique: "code",
		owner: ownership{column: "host", played: true},
		added: byFormat{2: "locked rival listed title",
			3: "shared_clock shared_secret ranks_by_adjusted paired for_bots class zone due_at"},
	}),
	kindOf((*importer).checkRound, recordKind{
		name: "round", table: "rounds", order: "room#, number", unique: "room and number",
		added: byFormat{3: "seed cancelled"},
	}),
	kindOf((*importer).checkEntrant, recordKind{
		name: "entrant", table: "entrants", order: "room#, seat", unique: "room and player",
		owner: playerResults,
		added: byFormat{2: "name_fixed released",
			3: "final_rank keeps_row seat_code_hash own_due_at retakes former_name"},
	}),
	kindOf((*importer).checkSpentKey, recordKind{
		name: "spent_key", table: "spent_keys", order: "room#, fingerprint#", unique: "room and fingerprint",
	}),
	kindOf((*importer).checkGame, recordKind{
		name: "game", table: "games", order: "player, started_at, id#",
		owner:  playerResults,
		unique: "id, or is the same player's try at this daily or unfinished ranked game under these rules",
		added:  byFormat{2: "adjusted", 3: "retake"},
	}),
	kindOf((*importer).checkStanding, recordKind{
		name: "standing", table: "standings", order: "player, rules#, bot, day#", unique: "player, rules, bot and day",
		owner:   playerDetails,
		rebuilt: "adjusted",
	}),
	kindOf((*importer).checkPuzzleRecord, recordKind{
		name: "puzzle_record", table: "puzzle_records", order: "player, variant#", unique: "player and variant",
		owner: playerProgress,
		added: byFormat{3: "variant"},
	}),
	kindOf((*importer).checkPuzzle, recordKind{
		name: "puzzle", table: "puzzles", order: "player, rules#, timed", unique: "player, rules and timed",
		owner: playerDetails,
	}),
	kindOf((*importer).checkSprint, recordKind{
		name: "sprint", table: "sprints", order: "player, variant#, bot", unique: "player, variant and bot",
		owner: playerScores,
	}),
	kindOf((*importer).checkDoneLesson, recordKind{
		name: "lesson", table: "lessons", order: "player, variant#, topic#", unique: "player, variant and topic",
		owner: playerProgress,
	}),
	kindOf((*importer).checkBan, recordKind{
		name: "ban", table: "bans", order: "kind#, subject#", unique: "kind and subject",
		added: byFormat{2: "ends_at reason"},
	}),
	kindOf((*importer).checkComputerGame, recordKind{
		name: "rival_game", table: "rival_games", order: "room#, round", unique: "room and round",
	}),
	kindOf((*importer).checkAdmittedKey, recordKind{
		name: "admitted_key", table: "admitted_keys", order: "fingerprint#", unique: "fingerprint",
	}),
	kindOf((*importer).checkRetiredName, recordKind{
		name: "retired_name", table: "retired_names", order: "name#", unique: "name",
	}),
	kindOf((*importer).checkMovedVoid, recordKind{
		name: "moved_void", table: "moved_voids", order: "game#", unique: "game",
		owner: playerDetails,
	}),
	kindOf((*importer).checkPrivacy, recordKind{
		name: "privacy", table: "privacy", order: "id", unique: "id",
	}),
	// Jobs come last, since a room cannot be found once its deletion has begun.
	kindOf((*importer).checkJob, recordKind{
		name: "job", table: "jobs", order: "kind#, player, subject#", unique: "kind, player and subject",
		owner: ownership{column: "player"},
	}),
	kindOf((*importer).checkHashKey, recordKind{
		name: "hash_key", table: "hash_keys", order: "secret#", unique: "type",
	}),
}

// isTransient picks the columns that only serve running servers. They stay out
// of an export, and the counters among them start again at 1.
func isTransient(column string) bool {
	return column == "claim" || column == "node" || strings.HasSuffix(column, "version")
}

// recordKind ties one type of line in an export to its table.
type recordKind struct {
	name    string
	table   string
	rebuilt string    // a column that no export has, since an import works it out
	added   byFormat  // the columns that each format added; in an earlier one they keep their zero value
	order   string    // # marks text, which must sort by its bytes on every engine
	unique  string    // what no two records share, for the error
	owner   ownership // zero if the rows are no player's

	// blank returns a pointer to a new row, and the means to check it.
	blank func() (row any, check func(*importer))
}

// ownership says whose a table's rows are, and what that means for them.
type ownership struct {
	column   string // holds the player's id
	erased   bool   // the rows are deleted as soon as the player's erasure begins
	played   bool   // link warns before it drops them
	voidable bool   // an admin's void sets the column called voided
}

// ownedRows is the SQL for the rows of the player $1.
func (k recordKind) ownedRows() string { return ` WHERE ` + k.owner.column + ` = $1` }

// The usual kinds of ownership. A way to play keeps progress, or scores if it has a leaderboard.
var (
	playerDetails  = ownership{column: "player", erased: true}
	playerProgress = ownership{column: "player", erased: true, played: true}
	playerScores   = ownership{column: "player", erased: true, played: true, voidable: true}
	playerResults  = ownership{column: "player", played: true} // others' ranks may rest on them, so jobs see to them
)

// byFormat holds names of columns, with spaces between them, by the number of a format.
type byFormat map[int]string

// exports reports whether an export of the format has the column.
func (k recordKind) exports(column string, format int) bool {
	for later, columns := range k.added {
		if later > format && slices.Contains(strings.Fields(columns), column) {
			return false
		}
	}
	return !isTransient(column) && column != k.rebuilt
}

func kindOf[T any](check func(*importer, T), kind recordKind) recordKind {
	kind.blank = func() (any, func(*importer)) {
		row := new(T)
		return row, func(im *importer) { check(im, *row) }
	}
	return kind
}
