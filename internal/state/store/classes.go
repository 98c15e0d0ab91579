package store

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Class is a set of pupils, with the teachers who open rooms for them.
type Class struct {
	Code      string
	Title     string
	Zone      string // an IANA name, or ""
	CreatedAt time.Time
	ChangedAt time.Time // when a teacher last changed it
}

// Pupil is what a class knows of an account that it owns. The account's name is not made from it.
type Pupil struct {
	Player   int64
	Class    string
	Number   int // counts from 1 in the order of adding
	Name     string
	ListedAs string // in the roster; a rename leaves it, so that the same roster adds nobody twice
	ID       string `db:"school_id"` // the school's, or ""
	Email    string
}

// Teacher ties an account to a class that it teaches.
type Teacher struct {
	Class   string
	Player  int64
	AddedAt time.Time
}

// IsPupil reports whether a class owns the account.
func (p Player) IsPupil() bool { return p.Class != "" }

// Teaches reports whether the player is one of a class's teachers.
func (p Player) Teaches(class string) bool { return slices.Contains(p.Teaching, class) }

// InClass reports whether the player is one of a class's teachers or pupils.
func (p Player) InClass(class string) bool {
	return class != "" && p.Class == class || p.Teaches(class)
}

// Hosts reports whether the player has a host's powers in a room. In a class's rooms, its teachers have.
func (p Player) Hosts(room Room) bool {
	if room.Class != "" {
		return p.Teaches(room.Class)
	}
	return p.ID != 0 && p.ID == room.Host
}

// IsHostSeat reports whether a seat is a host's. In a class's room that is any teacher's,
// and only the pupils' seats have fixed names.
func (r Room) IsHostSeat(e Entrant) bool {
	if r.Class != "" {
		return !e.NameFixed
	}
	return e.Player == r.Host
}

const (
	// hostSeat is the SQL of [Room.IsHostSeat].
	hostSeat = `CASE WHEN class <> '' THEN NOT name_fixed ELSE player = host END`
	// liveClass keeps a class from every reader once its deletion has begun.
	liveClass = ` code NOT IN (SELECT subject FROM jobs WHERE kind = '` + string(DeleteClassJob) + `') `
)

// Class finds a class, and in a Write locks it.
func (tx *Tx) Class(code string) (Class, bool) {
	return one[Class](tx, selectFrom[Class]("classes")+`WHERE code = $1 AND`+liveClass+tx.locking, code)
}

// AddClass stores a new class. It reports false if the code is in use.
func (tx *Tx) AddClass(c Class) bool {
	c.CreatedAt, c.ChangedAt = tx.now, tx.now
	return tx.insert("classes", &c, orSkip)
}

// MarkClassChanged notes that a class is in use.
func (tx *Tx) MarkClassChanged(code string) {
	tx.exec(`UPDATE classes SET changed_at = $2 WHERE code = $1`, code, tx.now)
}

// TeacherNames lists the account names of a class's teachers, the earliest first.
func (tx *Tx) TeacherNames(class string) []string {
	return all[string](tx,
		`SELECT name FROM teachers JOIN players ON id = player WHERE class = $1 ORDER BY added_at, id`, class)
}

// AddTeacher does nothing for one who teaches the class already.
func (tx *Tx) AddTeacher(class string, player int64) {
	tx.insert("teachers", &Teacher{class, player, tx.now}, orSkip)
	tx.Announce(Change{Topic: PlayerChanged, Player: player})
}

// DeleteTeacher takes a class from a player.
func (tx *Tx) DeleteTeacher(class string, player int64) {
	tx.exec(`DELETE FROM teachers WHERE class = $1 AND player = $2`, class, player)
	tx.Announce(Change{Topic: PlayerChanged, Player: player})
}

// Pupil finds what a class knows of a player.
func (tx *Tx) Pupil(player int64) (Pupil, bool) {
	return one[Pupil](tx, selectFrom[Pupil]("pupils")+`WHERE player = $1`, player)
}

// Pupils lists a class's pupils in the order of adding.
func (tx *Tx) Pupils(class string) []Pupil {
	return all[Pupil](tx, selectFrom[Pupil]("pupils")+`WHERE class = $1 ORDER BY number`, class)
}

// CountPupils counts a class's pupils.
func (tx *Tx) CountPupils(class string) int {
	return scalar[int](tx, `SELECT count(*) FROM pupils WHERE class = $1`, class)
}

// CountClassRooms includes those that have ended.
func (tx *Tx) CountClassRooms(class string) int {
	return scalar[int](tx, `SELECT count(*) FROM rooms WHERE class = $1 AND class <> ''`, class)
}

// PupilCodeHashes has the hash of each pupil's sign-in code, by player.
func (tx *Tx) PupilCodeHashes(class string) map[int64]string {
	type row struct {
		Player int64
		Hash   string
	}
	hashes := map[int64]string{}
	each(tx, func(r row) { hashes[r.Player] = r.Hash },
		`SELECT player, code_hash FROM pupils JOIN players ON id = player WHERE class = $1`, class)
	return hashes
}

// AddPupil gives a new account to a class.
func (tx *Tx) AddPupil(p Pupil) { tx.insert("pupils", &p, orFail) }

// UpdatePupil stores a changed pupil.
func (tx *Tx) UpdatePupil(p Pupil) {
	tx.exec(`UPDATE pupils SET name = $2, school_id = $3, email = $4 WHERE player = $1`,
		p.Player, p.Name, p.ID, p.Email)
	tx.Announce(Change{Topic: PlayerChanged, Player: p.Player})
}

// ClassRooms lists a class's rooms as a player's list shows them, oldest first.
func (tx *Tx) ClassRooms(player int64, class string) []RoomSummary {
	return all[RoomSummary](tx,
		selectSummary+`WHERE class = $2 AND class <> '' AND code`+notBeingDeleted+`ORDER BY created_at, code`,
		player, class)
}

// BeginClassDeletion makes a locked class vanish, and takes it from its teachers.
// Its pupils and rooms are left to the job that it returns.
func (tx *Tx) BeginClassDeletion(code string) Job {
	for _, teacher := range all[int64](tx, `SELECT player FROM teachers WHERE class = $1`, code) {
		tx.DeleteTeacher(code, teacher)
	}
	return tx.AddJob(Job{Kind: DeleteClassJob, Subject: code})
}

// FinishClassDeletion removes a class that has no pupils or rooms left. The job goes
// with it, or it would hide the next class to get the code.
func (tx *Tx) FinishClassDeletion(j Job) {
	tx.erased = true
	tx.exec(`DELETE FROM classes WHERE code = $1`, j.Subject)
	tx.DeleteJob(j)
}

// unusedClass picks a class in which, since $1, no teacher has changed anything, no room
// has been open, and no pupil has signed in or played.
const unusedClass = liveClass + `AND changed_at < $1
	AND NOT EXISTS (SELECT 1 FROM rooms WHERE class = classes.code AND class <> ''
		AND (ended_at >= $1 OR ended_at = 0 AND expires_at >= $1))
	AND NOT EXISTS (SELECT 1 FROM pupils JOIN players ON id = player WHERE class = classes.code AND (seen_at >= $1
		OR EXISTS (SELECT 1 FROM games WHERE games.player = pupils.player AND played_at >= $1)))`

// UnusedClasses lists the classes that nobody has used since a time, and that have no pupil in use.
func (tx *Tx) UnusedClasses(before time.Time, inUse func(player int64) bool) []string {
	return slices.DeleteFunc(all[string](tx, `SELECT code FROM classes WHERE`+unusedClass, before),
		func(code string) bool {
			return slices.ContainsFunc(tx.Pupils(code), func(p Pupil) bool { return inUse(p.Player) })
		})
}

// DeleteUnusedClass begins the deletion. It returns 0 for a class that has been used since it was listed.
func (tx *Tx) DeleteUnusedClass(code string, before time.Time) int {
	tx.Class(code) // for the lock
	if !tx.exists(`SELECT 1 FROM classes WHERE code = $2 AND`+unusedClass, before, code) {
		return 0
	}
	tx.BeginClassDeletion(code)
	return 1
}

func (im *importer) text(field, text string, shortest, longest int) {
	im.within("the length of "+field, utf8.RuneCountInString(text), shortest, longest)
	im.require(!strings.ContainsFunc(text, unprintable) && strings.TrimSpace(text) == text,
		"%s must be text without control characters, or blanks at its ends", field)
}

func (im *importer) class(code string) {
	if im.shaped("class", code, roomCodeShape) {
		im.require(im.tx.exists(`SELECT 1 FROM classes WHERE code = $1`, code),
			"class %s is not on an earlier line", code)
	}
}

func (im *importer) checkClass(c Class) {
	im.shaped("code", c.Code, roomCodeShape)
	im.text("title", c.Title, 1, longestTitle)
	im.zone(c.Zone)
}

func (im *importer) checkTeacher(t Teacher) {
	im.class(t.Class)
	player, named := im.tx.Player(t.Player)
	im.require(named && !player.Guest, "player %d is not on an earlier line, or is a guest or erased", t.Player)
}

func (im *importer) checkPupil(p Pupil) {
	const longestID, longestEmail = 64, 254
	im.class(p.Class)
	player, named := im.tx.Player(p.Player)
	im.require(named && !player.Guest && len(player.Teaching) == 0,
		"player %d is not on an earlier line, or is a guest, a teacher or erased", p.Player)
	im.within("number", p.Number, 1, largestCount/2) // later pupils count on from it
	im.text("name", p.Name, 1, longestRoomName)
	im.text("listed_as", p.ListedAs, 1, longestRoomName)
	im.text("school_id", p.ID, 0, longestID)
	im.text("email", p.Email, 0, longestEmail)
}
