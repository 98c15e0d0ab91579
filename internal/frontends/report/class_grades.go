package report

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/problem"
)

func fetchGrades(c *Call) (classes.Gradebook, error) {
	book, err := classes.Grades(c.Session, c.Request.Class)
	if err == nil && c.Request.System == "moodle" && len(book.Rows) > 0 && len(book.ForMoodle().Rows) == 0 {
		err = problem.New(problem.Refused, "Moodle matches rows by email or id, and no pupil has either; "+
			"run class %s add again with an email or an id column, which keeps the pupils and their codes", book.Code)
	}
	return book, err
}

func gradesText(c *Call, book classes.Gradebook) {
	if c.Request.CSV {
		gradesCSV(c, book)
		return
	}
	c.Say("Grades of class %s: %s", book.Code, book.Title)
	heading := slices.Concat([]string{"Name", "Id"}, gradeHeadings(book), []string{"Mean"})
	printTable(c, "ll"+strings.Repeat("r", len(heading)-2), heading, book.Rows, func(row classes.Row) []string {
		return append(line.Cells(row.Name, row.ID), gradeCells(row)...)
	})
	if len(book.Assignments) == 0 {
		c.Aside("The class has no assignment yet; assignment --class %s sets one.", book.Code)
	} else {
		c.Aside("Grades run from 0 to 100. A round that has not been played counts as unsolved, also before it is due.")
	}
}

// gradesCSV gives Moodle and Canvas no mean, since either would take it for one more assignment.
func gradesCSV(c *Call, book classes.Gradebook) {
	titles, rows := gradeHeadings(book), book.Rows
	for i, title := range titles {
		titles[i] = noFormula(title)
	}
	// These are Canvas's columns. The others have only three of them.
	pupil := []string{"name", line.Omitted, "id", "email", line.Omitted}
	switch c.Request.System {
	case "moodle":
		file := book.ForMoodle()
		rows, pupil = file.Rows, []string{
			"Full name", line.Omitted,
			line.Column(file.AllHaveID, "ID number"), line.Column(file.AllHaveEmail, "Email address"), line.Omitted,
		}
		if len(file.LeftOut) > 0 {
			c.Aside("Left out, as Moodle cannot match a pupil with no %s: %s. "+
				"Add the roster again with that filled in.", file.MatchedBy, strings.Join(file.LeftOut, ", "))
		}
	case "canvas": // ID is Canvas's own number, and the school's there could name another pupil
		pupil = []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}
		best := slices.Repeat([]classes.Grade{{Grade: 100}}, len(titles))
		rows = append([]classes.Row{{Pupil: classes.Pupil{Name: "Points Possible"}, Grades: best}}, rows...)
	}
	heading := slices.Concat(pupil, titles, []string{line.Column(c.Request.System == "", "mean")})
	writeCSV(c, heading, slices.Values(rows), func(row classes.Row) []string {
		return append(line.Cells(asText(row.Name), "", noFormula(row.ID), noFormula(row.Email), ""), gradeCells(row)...)
	})
}

var (
	// Canvas drops a column with one of these in its heading, and takes a number in brackets at the end for its own id.
	canvasTotal = regexp.MustCompile(`(Current|Final|Override) (Score|Points|Grade)`)
	canvasID    = regexp.MustCompile(`\(\d+\)$`)
)

// gradeHeadings are the assignments' titles. Importers find a column by its heading, so one that
// is taken gains its room's code. The earlier column keeps its heading, which may have been imported.
func gradeHeadings(book classes.Gradebook) (headings []string) {
	taken := map[string]bool{}
	for _, own := range strings.Split("name,id,email,mean,full name,id number,email address,student,section", ",") {
		taken[own] = true
	}
	for _, a := range book.Assignments {
		heading := canvasTotal.ReplaceAllStringFunc(a.Title, strings.ToLower)
		if heading == "" {
			heading = "Assignment " + a.Room
		} else if taken[strings.ToLower(heading)] || canvasID.MatchString(heading) {
			heading += " [" + a.Room + "]"
		}
		headings, taken[strings.ToLower(heading)] = append(headings, heading), true
	}
	return headings
}

// gradeCells are a pupil's grades, and then their mean.
func gradeCells(row classes.Row) (cells []string) {
	for _, g := range row.Grades {
		cells = append(cells, strconv.Itoa(g.Grade))
	}
	return append(cells, phrase.If(len(row.Grades) > 0, fmt.Sprintf("%.1f", row.Mean)))
}

func gradesJSON(c *Call, book classes.Gradebook) {
	for row := range paced(c, slices.Values(book.Rows)) {
		grades := make([]object, len(row.Grades))
		for i, g := range row.Grades {
			a := book.Assignments[i]
			grades[i] = object{"room", a.Room, "title", a.Title, "grade", g.Grade, "played", g.Played}
		}
		var mean any
		if len(grades) > 0 {
			mean = row.Mean
		}
		c.emit(pupilObject(row.Pupil), "grades", grades, "mean", mean)
	}
}
