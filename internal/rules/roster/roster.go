// Package roster reads a class's list of pupils, as teachers type it and as
// spreadsheets and school systems save it.
package roster

import (
	"errors"
	"io"
	"strings"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

// MaxPupils is the size of the largest class.
const MaxPupils = 500

// Entry is one pupil of a roster. ID and Email may be "".
type Entry struct {
	Line            int
	Name, ID, Email string
}

// Errorf names the entry's line.
func (e Entry) Errorf(format string, args ...any) error {
	return textfile.Line{Number: e.Line}.Errorf(format, args...)
}

// SameID ignores leading zeros, which a spreadsheet drops. No id is the same as a missing one.
func SameID(a, b string) bool {
	return a != "" && b != "" && strings.EqualFold(strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0"))
}

// Read returns all the pupils of a roster, or else an error that names the first line that cannot be used.
func Read(r io.Reader) ([]Entry, error) {
	entries, err := read(r)
	if err != nil {
		return nil, Refusal(err)
	}
	return entries, nil
}

// Refusal words a fault in a roster for the teacher.
func Refusal(err error) error {
	return problem.New(problem.Invalid, "the roster cannot be used, so nobody was added: %v", err)
}

func read(r io.Reader) (entries []Entry, err error) {
	lines, err := textfile.Lines(r, textfile.Short)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		if err := line.CheckEncoding(); err != nil {
			return nil, err
		}
	}
	switch h, found := findHeader(lines); {
	case !found:
		entries, err = readList(lines, false)
	case len(h.cells) == 1:
		entries, err = readList(lines[h.line.Number:], true)
	default:
		if err = h.checkNotPupil(lines[:h.line.Number-1]); err == nil {
			entries, err = readTable(h, lines[h.line.Number:])
		}
	}
	switch {
	case err != nil:
		return nil, err
	case len(entries) == 0:
		return nil, errors.New("it has no names; give one on each line, or a table with a name column")
	case len(entries) > MaxPupils:
		return nil, entries[MaxPupils].Errorf("a class has at most %d pupils, and this roster has %d",
			MaxPupils, len(entries))
	}
	return entries, checkDistinct(entries)
}

// checkDistinct refuses two lines that may be one pupil.
func checkDistinct(entries []Entry) error {
	byID, byName := map[string]Entry{}, map[string]Entry{}
	for _, e := range entries {
		id, name := strings.ToLower(e.ID), names.PupilKey(e.Name)
		if first, found := byID[id]; found && id != "" {
			return e.Errorf("the id %s is on line %d too", typed.Quote(e.ID), first.Line)
		}
		if first, found := byName[name]; found && (e.ID == "" || first.ID == "") {
			return e.Errorf("%s is on line %d too; delete one line or, if they are two pupils, "+
				"give each an id in an id column", typed.Quote(e.Name), first.Line)
		}
		byID[id], byName[name] = e, e
	}
	return nil
}
