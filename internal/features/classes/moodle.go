package classes

// MoodleFile is the part of a gradebook that Moodle can match to its pupils. A column that it matches by may have
// no empty cell: Moodle takes such a row for the pupil of the row above, and would give them its grades.
type MoodleFile struct {
	Rows                    []Row
	AllHaveID, AllHaveEmail bool
	MatchedBy               string   // "email" or "id"
	LeftOut                 []string // the names of the pupils who lack that
}

// ForMoodle keeps the pupils who have an email or, if that is more of them, those who have an id.
func (book Gradebook) ForMoodle() MoodleFile {
	byEmail := book.matchedBy("email", func(row Row) string { return row.Email })
	byID := book.matchedBy("id", func(row Row) string { return row.ID })
	if len(byID.Rows) > len(byEmail.Rows) {
		return byID
	}
	return byEmail
}

func (book Gradebook) matchedBy(column string, cell func(Row) string) MoodleFile {
	file := MoodleFile{MatchedBy: column, AllHaveID: true, AllHaveEmail: true}
	for _, row := range book.Rows {
		if cell(row) == "" {
			file.LeftOut = append(file.LeftOut, row.Name)
			continue
		}
		file.Rows = append(file.Rows, row)
		file.AllHaveID, file.AllHaveEmail = file.AllHaveID && row.ID != "", file.AllHaveEmail && row.Email != ""
	}
	return file
}
