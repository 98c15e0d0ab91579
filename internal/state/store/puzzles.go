package store

// PuzzleRecord is all that is kept of a player's puzzles.
type PuzzleRecord struct {
	Player  int64
	Solved  int
	Run     int // solved in a row; 0 while a puzzle is open
	BestRun int
	Step    int // how far up the levels the player has come

	// Latest names the puzzle that was opened last, and Answer is what it got, if
	// anything. They only serve running servers, so an export leaves them out.
	Latest, Answer string
}

func (r *PuzzleRecord) lastingFields() []any {
	return []any{&r.Player, &r.Solved, &r.Run, &r.BestRun, &r.Step}
}

func (r *PuzzleRecord) fields() []any { return append(r.lastingFields(), &r.Latest, &r.Answer) }

// PuzzleRecord finds a player's record, which begins with the first puzzle solved.
func (tx *Tx) PuzzleRecord(player int64) (PuzzleRecord, bool) {
	return one(tx, (*PuzzleRecord).fields,
		`SELECT player, solved, run, best_run, step, latest, answer FROM puzzle_records WHERE player = $1`, player)
}

// SavePuzzleRecord adds or replaces a record. Its player must be locked.
func (tx *Tx) SavePuzzleRecord(r PuzzleRecord) {
	tx.exec(`INSERT INTO puzzle_records (player, solved, run, best_run, step, latest, answer)
		VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player) DO UPDATE SET solved = $2, run = $3, best_run = $4, step = $5, latest = $6, answer = $7`,
		r.Player, r.Solved, r.Run, r.BestRun, r.Step, r.Latest, r.Answer)
}

func (im *importer) checkPuzzleRecord(r PuzzleRecord) {
	const highestStep = 9
	im.player(r.Player)
	im.within("solved", r.Solved, 1, largestCount/2)
	im.within("best_run", r.BestRun, 1, r.Solved)
	im.within("run", r.Run, 0, r.BestRun)
	im.within("step", r.Step, 0, highestStep)
}
