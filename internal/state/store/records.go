package store

import (
	"slices"
	"strings"

	"codebreaker/game"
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
	kindOf((*Player).ownFields, (*importer).checkPlayer, recordKind{
		name: "player", table: "players", order: "id", unique: "id, name or code_hash",
		owner:   ownership{column: "id"},
		columns: "id name guest code_hash settings created_at seen_at",
		added:   byFormat{2: "seen_at"},
	}),
	kindOf((*Key).fields, (*importer).checkKey, recordKind{
		name: "key", table: "player_keys", order: "player, fingerprint#", unique: "fingerprint",
		owner:   playerDetails,
		columns: "fingerprint player added_at",
	}),
	kindOf((*Class).fields, (*importer).checkClass, recordKind{
		name: "class", table: "classes", order: "code#", unique: "code",
		columns: "code title zone created_at changed_at",
	}),
	kindOf((*Teacher).fields, (*importer).checkTeacher, recordKind{
		name: "teacher", table: "teachers", order: "class#, player", unique: "class and player",
		owner:   playerProgress,
		columns: "class player added_at",
	}),
	kindOf((*Pupil).fields, (*importer).checkPupil, recordKind{
		name: "pupil", table: "pupils", order: "class#, number", unique: "player, or class and number",
		owner:   playerDetails,
		columns: "player class number name listed_as school_id email",
	}),
	kindOf((*daily).fields, (*importer).checkDaily, recordKind{
		name: "daily", table: "dailies", order: "day#, rules#", unique: "day and rules",
		columns: "day rules secret ranks_by_adjusted",
		added:   byFormat{3: "ranks_by_adjusted"},
	}),
	kindOf((*spentDaily).fields, (*importer).checkSpentDaily, recordKind{
		name: "spent_daily", table: "spent_dailies",
		order: "day#, rules#, fingerprint#", unique: "day, rules and fingerprint",
		columns: "day rules fingerprint",
	}),
	kindOf((*Room).fields, (*importer).checkRoom, recordKind{
		name: "room", table: "rooms", order: "code#", unique: "code",
		owner: ownership{column: "host", played: true},
		columns: "code kind rules host host_plays secret_chosen rounds round_time starts_with rematch " +
			"version roster_version host_until created_at expires_at ended_at locked rival listed title " +
			"shared_clock shared_secret ranks_by_adjusted paired for_bots class zone due_at",
		added: byFormat{2: "locked rival listed title",
			3: "shared_clock shared_secret ranks_by_adjusted paired for_bots class zone due_at"},
	}),
	kindOf((*Round).fields, (*importer).checkRound, recordKind{
		name: "round", table: "rounds", order: "room#, number", unique: "room and number",
		columns: "room number secret started_at deadline ended_at seed cancelled",
		added:   byFormat{3: "seed cancelled"},
	}),
	kindOf((*Entrant).ownFields, (*importer).checkEntrant, recordKind{
		name: "entrant", table: "entrants", order: "room#, seat", unique: "room and player",
		owner: playerResults,
		columns: "room player seat name first_round claim removed joined_at node name_fixed released final_rank " +
			"keeps_row seat_code_hash own_due_at retakes former_name",
		added: byFormat{2: "name_fixed released", 3: "final_rank keeps_row seat_code_hash own_due_at retakes former_name"},
	}),
	kindOf((*SpentKey).fields, (*importer).checkSpentKey, recordKind{
		name: "spent_key", table: "spent_keys", order: "room#, fingerprint#", unique: "room and fingerprint",
		columns: "room fingerprint removed",
	}),
	kindOf((*Game).fields, (*importer).checkGame, recordKind{
		name: "game", table: "games", order: "player, started_at, id#",
		owner:  playerResults,
		unique: "id, or is the same player's try at this daily or unfinished ranked game under these rules",
		columns: "id player kind rules secret ranked bot day room round room_version claim_version guesses " +
			"outcome voided started_at played_at adjusted retake",
		added: byFormat{2: "adjusted", 3: "retake"},
	}),
	kindOf((*Standing).ownFields, (*importer).checkStanding, recordKind{
		name: "standing", table: "standings", order: "player, rules#, bot, day#", unique: "player, rules, bot and day",
		owner:   playerDetails,
		columns: "player rules bot day games wins recent reached_at",
	}),
	kindOf((*PuzzleRecord).fields, (*importer).checkPuzzleRecord, recordKind{
		name: "puzzle_record", table: "puzzle_records", order: "player, variant#", unique: "player and variant",
		owner:   playerProgress,
		columns: "player variant solved run best_run step",
		added:   byFormat{3: "variant"},
	}),
	kindOf((*Puzzle).fields, (*importer).checkPuzzle, recordKind{
		name: "puzzle", table: "puzzles", order: "player, rules#, timed", unique: "player, rules and timed",
		owner:   playerDetails,
		columns: "player rules timed id level guesses secret hints answer ends_at solved missed",
	}),
	kindOf((*Sprint).fields, (*importer).checkSprint, recordKind{
		name: "sprint", table: "sprints", order: "player, variant#, bot", unique: "player, variant and bot",
		owner:   playerScores,
		columns: "player variant bot solved reached_at voided",
	}),
	kindOf((*DoneLesson).fields, (*importer).checkDoneLesson, recordKind{
		name: "lesson", table: "lessons", order: "player, variant#, topic#", unique: "player, variant and topic",
		owner:   playerProgress,
		columns: "player variant topic done_at",
	}),
	kindOf((*Ban).fields, (*importer).checkBan, recordKind{
		name: "ban", table: "bans", order: "kind#, subject#", unique: "kind and subject",
		columns: "kind subject label created_at ends_at reason",
		added:   byFormat{2: "ends_at reason"},
	}),
	kindOf((*ComputerGame).fields, (*importer).checkComputerGame, recordKind{
		name: "rival_game", table: "rival_games", order: "room#, round", unique: "room and round",
		columns: "room round guesses millis",
	}),
	kindOf((*AdmittedKey).fields, (*importer).checkAdmittedKey, recordKind{
		name: "admitted_key", table: "admitted_keys", order: "fingerprint#", unique: "fingerprint",
		columns: "fingerprint salt hash created_at",
	}),
	kindOf((*retiredName).fields, (*importer).checkRetiredName, recordKind{
		name: "retired_name", table: "retired_names", order: "name#", unique: "name",
		columns: "name",
	}),
	kindOf((*movedVoid).fields, (*importer).checkMovedVoid, recordKind{
		name: "moved_void", table: "moved_voids", order: "game#", unique: "game",
		owner:   playerDetails,
		columns: "game player",
	}),
	kindOf((*privacy).fields, (*importer).checkPrivacy, recordKind{
		name: "privacy", table: "privacy", order: "id", unique: "id",
		columns: "id private",
	}),
	// Jobs come last, since a room cannot be found once its deletion has begun.
	kindOf((*Job).fields, (*importer).checkJob, recordKind{
		name: "job", table: "jobs", order: "kind#, player, subject#", unique: "kind, player and subject",
		owner:   ownership{column: "player"},
		columns: "kind player subject created_at",
	}),
	kindOf((*hashKeyRecord).fields, (*importer).checkHashKey, recordKind{
		name: "hash_key", table: "hash_keys", order: "secret#", unique: "type",
		columns: "secret",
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
	columns string    // in the order of the row's fields
	added   byFormat  // the columns that each format added; in an earlier one they keep their zero value
	order   string    // # marks text, which must sort by its bytes on every engine
	unique  string    // what no two records share, for the error
	owner   ownership // zero if the rows are no player's

	// blank returns a new row, and the means to read and to check it.
	blank func() (row any, fields []any, check func(*importer))
}

// ownership says whose a table's rows are, and what that means for them.
type ownership struct {
	column   string // holds the player's id
	erased   bool   // the rows are deleted as soon as the player's erasure begins
	played   bool   // link warns before it drops them
	voidable bool   // an admin's void sets the column called voided
}

// The usual kinds of ownership. A way to play keeps progress, or scores if it has a leaderboard.
var (
	playerDetails  = ownership{column: "player", erased: true}
	playerProgress = ownership{column: "player", erased: true, played: true}
	playerScores   = ownership{column: "player", erased: true, played: true, voidable: true}
	playerResults  = ownership{column: "player", played: true} // others' ranks may rest on them, so jobs see to them
)

// byFormat holds names of columns, with spaces between them, by the number of a format.
type byFormat map[int]string

// lacks reports whether the column came after the format.
func (k recordKind) lacks(format int, column string) bool {
	for later, columns := range k.added {
		if later > format && slices.Contains(strings.Fields(columns), column) {
			return true
		}
	}
	return false
}

func kindOf[T any](fields func(*T) []any, check func(*importer, T), kind recordKind) recordKind {
	kind.blank = func() (any, []any, func(*importer)) {
		row := new(T)
		return row, toColumns(fields(row)), func(im *importer) { check(im, *row) }
	}
	return kind
}

type daily struct {
	day             string
	rules           game.Rules
	secret          game.Code
	ranksByAdjusted bool
}

func (d *daily) fields() []any { return []any{&d.day, &d.rules, &d.secret, &d.ranksByAdjusted} }

type spentDaily struct {
	day         string
	rules       game.Rules
	fingerprint string
}

func (d *spentDaily) fields() []any { return []any{&d.day, &d.rules, &d.fingerprint} }
