package roster

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/textfile"
)

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord = separator, -1
	r.LazyQuotes = true                    // for Robert "Bob" Smith
	r.TrimLeadingSpace = separator != '\t' // it would take an empty cell's tab too
	return r
}

// readTable reads the lines below a header.
func readTable(h header, lines []textfile.Line) (entries []Entry, err error) {
	if h.conflict != nil {
		return nil, h.conflict
	}
	if !h.has(fullName) && !h.has(firstName) {
		return nil, h.line.Errorf("there is a column of last names, and none headed first name")
	}
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(line.Text + "\n")
	}
	text := all.String()
	r := newReader(text, h.separator)
	for {
		start := r.InputOffset()
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
		at, _ := r.FieldPos(0)
		e := Entry{Line: h.line.Number + at}
		switch whole := strings.Join(row, ""); {
		case strings.Contains(whole, "\n") && strings.Count(text[start:r.InputOffset()], `"`)%2 == 1:
			return nil, e.Errorf("a quotation mark here is never closed")
		case isEmpty(whole), h.isNoPupil(row):
			continue
		case len(row) > len(h.cells) && !isEmpty(strings.Join(row[len(h.cells):], "")):
			return nil, e.Errorf("this has %d cells, and the header on line %d has %d; "+
				"put quotes around a cell that holds a %q", len(row), h.line.Number, len(h.cells), h.separator)
		case len(row) == 1 && strings.ContainsAny(row[0], "\t;|"):
			return nil, e.Errorf("the cells here are not separated by %q, as those on line %d are",
				h.separator, h.line.Number)
		}
		e.Name, e.ID, e.Email = h.name(row), h.cell(row, id), h.cell(row, email)
		if e, err = tidy(e); err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
}

// isNoPupil picks a comment, the header again at the top of a page, and the rows that Canvas adds to a gradebook.
func (h header) isNoPupil(row []string) bool {
	first := textfile.Trim(row[0])
	return strings.HasPrefix(first, "# ") || first == "Points Possible" || first == "Student, Test" ||
		h.name(row) == h.name(h.cells) ||
		first == "" && slices.Contains(row, "Manual Posting")
}

// name is a row's whole name. Beside a column for one part of it, a column called "name" is the other part.
func (h header) name(row []string) string {
	full, first, last := h.cell(row, fullName), h.cell(row, firstName), h.cell(row, lastName)
	switch {
	case h.has(firstName) && h.has(lastName) && first+last != "":
	case first+last == "", slices.Contains(strings.Fields(strings.ReplaceAll(full, ",", " ")), first+last):
		return names.GivenFirst(full)
	case h.has(firstName):
		last = full
	default:
		first = full
	}
	return strings.TrimSpace(first + " " + last)
}
