package store

import "time"

// JobKind says what a job does.
type JobKind string

// The kinds of job. Each has a case in checkJob.
const (
	EraseJob      JobKind = "erase"       // take the erased Player's name out of rooms, and delete the other games
	RenameJob     JobKind = "rename"      // replace Subject, Player's old name, in rooms
	VoidJob       JobKind = "void"        // void the games that Player had finished at CreatedAt
	UnvoidJob     JobKind = "unvoid"      // put Player's voided games back
	DeleteRoomJob JobKind = "delete_room" // delete the room Subject, which no query finds meanwhile

	DeleteClassJob JobKind = "delete_class" // erase the class Subject, its pupils and its rooms
	RenamePupilJob JobKind = "rename_pupil" // give Player's seats in the class's rooms the roster's name
)

// Job is work that is too long for one transaction, and is not finished.
type Job struct {
	Kind      JobKind
	Player    int64
	Subject   string
	CreatedAt time.Time
}

// AddJob records a job as of now, in place of an earlier one for the same work.
// The caller has locked the player, if there is one.
func (tx *Tx) AddJob(j Job) Job {
	j.CreatedAt = tx.now
	tx.put("jobs", &j, "kind, player, subject")
	return j
}

// Jobs lists the jobs, oldest first.
func (tx *Tx) Jobs() []Job { return all[Job](tx, selectFrom[Job]("jobs")+`ORDER BY created_at`) }

// LockJob locks a job and its player. It reports false if the job has been finished or replaced.
func (tx *Tx) LockJob(j Job) bool {
	tx.Player(j.Player) // first, as when the job was added
	return tx.exists(`SELECT 1 FROM jobs
	WHERE kind = $1 AND player = $2 AND subject = $3 AND created_at = $4`+tx.locking,
		j.Kind, j.Player, j.Subject, j.CreatedAt)
}

// DeleteJob forgets a job, whenever it was added.
func (tx *Tx) DeleteJob(j Job) {
	tx.exec(`DELETE FROM jobs WHERE kind = $1 AND player = $2 AND subject = $3`, j.Kind, j.Player, j.Subject)
}

func (im *importer) checkJob(j Job) {
	switch j.Kind {
	case EraseJob:
		_, named := im.tx.Player(j.Player)
		im.require(!named, "player %d has a name, so no erasure can have begun", j.Player)
	case RenameJob:
		im.shaped("subject", j.Subject, nameShape)
		return
	case VoidJob, UnvoidJob, RenamePupilJob:
	case DeleteClassJob:
		im.class(j.Subject)
		im.require(j.Player == 0, "a %s job is for no player", j.Kind)
		return
	case DeleteRoomJob:
		room, _ := im.room(j.Subject)
		im.require(j.Player == 0 && !room.EndedAt.IsZero(),
			"a %s job is for a room that has ended, and no player", j.Kind)
		return
	default:
		im.require(false, "there is no kind of job %.40q", j.Kind)
	}
	im.require(j.Subject == "", "a %s job has no subject", j.Kind)
}
