package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

// field is what a column holds.
type field int

const (
	fullName field = iota
	firstName
	lastName
	id
	email
)

// headings has each field's headings, in letters alone. Of two columns for one field, the earlier heading here wins.
var headings = [...][]string{
	fullName: strings.Fields(`fullname name names displayname student pupil learner child students pupils
		nameofstudent nameofpupil lastfirst lastnamefirstname
		nom naam namn navn nombre nome schuler schulerin eleve alumno 姓名 氏名 名前`),
	firstName: strings.Fields(`firstname givenname forename first given fname preferredname
		vorname prenom voornaam fornamn fornavn`),
	lastName: strings.Fields(`lastname familyname surname last family lname
		nachname familienname nomdefamille achternaam efternamn etternavn apellidos apellido cognome sobrenome`),
	id: strings.Fields(`sisuserid sisid idnumber studentid pupilid studentnumber studentno pupilnumber id idno userid
		admissionnumber admissionno rollnumber rollno upn matrikelnummer`),
	email: strings.Fields(`email emailaddress mail schoolemail emailadresse courriel correo correoelectronico`),
}

var (
	remark = regexp.MustCompile(`\s*[(\[].*[)\]]\s*$`)
	owner  = regexp.MustCompile(`^(students?|pupils?|learner|childs?|legal)`)
)

// fieldOf reads a heading. rank is its place in headings, or -1 for a column to ignore.
func fieldOf(heading string) (f field, rank int) {
	word := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFKD.String(remark.ReplaceAllString(strings.ReplaceAll(heading, " #", " number"), "")))
	prefix := owner.FindString(word)
	for _, word := range []string{word, word[len(prefix):], word[len(strings.TrimSuffix(prefix, "s")):]} {
		for f, known := range headings {
			if rank := slices.Index(known, word); rank >= 0 {
				return field(f), rank
			}
		}
	}
	return 0, -1
}

// header is the line that names a table's columns.
type header struct {
	line      textfile.Line
	separator rune
	cells     []string
	columns   map[field]int
	conflict  error // set if two columns have the same heading
}

const separators = "\t;,|"

// findHeader picks the line, among the first few, that names the most columns. What is above it is a title.
func findHeader(lines []textfile.Line) (best header, found bool) {
	const longestTitle = 10 // lines
	seen := 0
	for _, line := range lines {
		if isEmpty(line.Text) {
			continue
		}
		for _, separator := range separators {
			if h := headerOf(line, separator); h.hasName() && len(h.columns) > len(best.columns) {
				best, found = h, true
			}
		}
		if seen++; seen > longestTitle {
			break
		}
	}
	return best, found
}

// checkNotPupil refuses a header that could as well be a pupil such as "Child, Julia", in a list of such names.
// All above it would be dropped as a title, and all below it would lose their first names.
func (h header) checkNotPupil(above []textfile.Line) error {
	likePupil := func(line textfile.Line) bool {
		return names.GivenFirst(line.Text) != line.Text && !severalCells.MatchString(line.Text) &&
			!titleWord.MatchString(line.Text) && !strings.ContainsFunc(line.Text, unicode.IsDigit)
	}
	if len(h.columns) == 1 && likePupil(h.line) && slices.ContainsFunc(above, likePupil) {
		return h.line.Errorf("%s may be a header or a pupil; put a line with the word name above the first pupil, "+
			"or else delete the lines above this one", typed.Quote(h.line.Text))
	}
	return nil
}

func isEmpty(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool {
		return !typed.IsBlank(c) && !strings.ContainsRune(separators+`"-=_`, c)
	})
}

func headerOf(line textfile.Line, separator rune) header {
	h := header{line: line, separator: separator, columns: map[field]int{}}
	h.cells, _ = newReader(line.Text, separator).Read() // a line that is not CSV names no column
	ranks := map[field]int{}
	for i, cell := range h.cells {
		f, rank := fieldOf(cell)
		switch best, taken := ranks[f]; {
		case rank < 0:
		case !taken || rank < best:
			h.columns[f], ranks[f] = i, rank
		case rank == best:
			h.conflict = line.Errorf("columns %d and %d are both called %s; delete or rename one",
				h.columns[f]+1, i+1, typed.Quote(cell))
		}
	}
	return h
}

func (h header) has(f field) bool {
	_, found := h.columns[f]
	return found
}

func (h header) hasName() bool { return h.has(fullName) || h.has(firstName) || h.has(lastName) }

func (h header) cell(row []string, f field) string {
	if at, found := h.columns[f]; found && at < len(row) {
		return textfile.Trim(row[at])
	}
	return ""
}
