package store

// notBeingDeleted follows a room's code in the queries that find a room, so that
// no reader sees one with some of its games gone.
const notBeingDeleted = ` NOT IN (SELECT subject FROM jobs WHERE kind = '` + string(DeleteRoomJob) + `') `

// BeginRoomDeletion makes a locked room that has ended vanish for every reader.
// Its rows are left to the job that it returns.
func (tx *Tx) BeginRoomDeletion(code string) Job {
	tx.exec(`UPDATE rooms SET rematch = '' WHERE rematch = $1 AND rematch <> ''`, code)
	tx.exec(`UPDATE rooms SET host = 0 WHERE code = $1`, code) // the host may be erased before the job is done
	return tx.AddJob(Job{Kind: DeleteRoomJob, Subject: code})
}

// CountRoomGames counts a room's games.
func (tx *Tx) CountRoomGames(code string) int {
	return scalar[int](tx, `SELECT count(*) FROM games WHERE room = $1 AND room <> ''`, code)
}

// RoomGameIDs lists some of a room's games.
func (tx *Tx) RoomGameIDs(code string, limit int) []string {
	return all[string](tx, `SELECT id FROM games WHERE room = $1 AND room <> '' LIMIT $2`, code, limit)
}

// FinishRoomDeletion removes a room with all that is left in it. The job goes
// with it, or it would hide the next room to get the code.
func (tx *Tx) FinishRoomDeletion(j Job) {
	tx.erased = true
	tx.exec(`DELETE FROM games WHERE room = $1 AND room <> ''`, j.Subject)
	tx.exec(`DELETE FROM rooms WHERE code = $1`, j.Subject)
	tx.DeleteJob(j)
}
