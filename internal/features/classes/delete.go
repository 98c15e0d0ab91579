package classes

import (
	"context"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Jobs has the work of the long jobs that a class begins. Give it to arena.Open.
var Jobs = jobs.Kinds{store.DeleteClassJob: deleteClass, store.RenamePupilJob: renameInRooms}

// Deletion is what Delete takes, or would take.
type Deletion struct {
	Code, Title   string
	Pupils, Rooms int
	Done          bool
}

// Delete erases a class, its pupils and its rooms. Unless confirmed it only says what would go.
func Delete(s *arena.Session, code string, confirmed bool) (d Deletion, err error) {
	count := func(tx *store.Tx, class store.Class) error {
		d = Deletion{Code: class.Code, Title: class.Title}
		d.Pupils, d.Rooms = tx.CountPupils(class.Code), len(tx.ClassRooms(0, class.Code))
		return nil
	}
	if err := read(s, code, count); err != nil || !confirmed {
		return d, err
	}
	var job store.Job
	err = change(s, "delete", code, func(t *transaction.Tx, class store.Class) error {
		job = t.BeginClassDeletion(class.Code)
		return nil
	})
	if err == nil {
		err = arena.CoreOf(s).Node().Jobs.Finish(job, "the class is closed")
	}
	d.Done = err == nil
	return d, err
}

// deleteClass shuts the pupils out first. It deletes the rooms before it finishes with the pupils,
// who would otherwise be taken out of each room in turn.
func deleteClass(ctx context.Context, j jobs.Job) error {
	pupils := func(tx *store.Tx) []Pupil { return tx.Pupils(j.Subject) }
	_, err := jobs.ListThenBatch(ctx, j, pupils, func(t *transaction.Tx, p Pupil) int {
		if _, found := t.Player(p.Player); found {
			arena.BeginErasure(t, p.Player)
		}
		return 1
	})
	if err != nil {
		return err
	}
	rooms := func(tx *store.Tx) []store.RoomSummary { return tx.ClassRooms(0, j.Subject) }
	_, err = jobs.ListThenBatch(ctx, j, rooms, func(t *transaction.Tx, room store.RoomSummary) int {
		return j.Rooms.BeginDeletion(t, room.Code)
	})
	if err != nil {
		return err
	}
	if err := j.FinishOthers(ctx, store.DeleteRoomJob, store.EraseJob); err != nil {
		return err
	}
	return j.Update(func(t *transaction.Tx) { t.FinishClassDeletion(j.Job) })
}
