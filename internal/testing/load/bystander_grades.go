package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"time"

	"codebreaker/internal/state/store"
)

var classField, codeField = regexp.MustCompile(`"class":"(\w+)"`), regexp.MustCompile(`"code":"([\w-]+)"`)

// term is a class and its assignments, each of one round.
type term struct {
	class string
	cards []string // the pupils' sign-in codes
	rooms []string
}

// largeGradebook asks for the grades of the largest class. It holds their cost, and that of a
// pupil's homework, against those in a class of a tenth of the size.
func largeGradebook(b *bench, s *server) (string, func(addRow)) {
	const mostGradesCost, mostJoinCost = 12, 2
	pupils, assignments := b.scaled(50), b.scaled(100)
	teacher := s.connect("teacher", keptOpen)
	small, large := teacher.openTerm(pupils, assignments), teacher.openTerm(10*pupils, assignments)
	smallJoin, largeJoin := small.playFirst(teacher), large.playFirst(teacher)
	teacher.close()
	s.restartAfter(func(tx *store.Tx) {
		copyRoom(tx, small.rooms[0], small.rooms[1:]...)
		copyRoom(tx, large.rooms[0], large.rooms[1:]...)
	})
	teacher = s.connect("teacher", keptOpen)
	var smallTook, largeTook timings
	for range 3 {
		smallTook = append(smallTook, small.timeGrades(teacher))
		largeTook = append(largeTook, large.timeGrades(teacher))
	}
	title := fmt.Sprintf("class grades --csv, for %d pupils and %d assignments", 10*pupils, assignments)
	return title, func(add addRow) {
		for end := time.Now().Add(b.measure / 6); time.Now().Before(end); {
			large.timeGrades(teacher)
		}
		compare := func(what string, baseline, value, most float64) {
			add(fmt.Sprintf("%s, in a class of %d (ms)", what, pupils), baseline)
			add(fmt.Sprintf("%s, in a class of %d (ms)", what, 10*pupils), value)
			add("The one against the other", ratio(value, baseline, most, fmt.Sprint("a class of ", pupils)))
		}
		compare("Grades, alone", smallTook.percentile(50), largeTook.percentile(50), mostGradesCost)
		compare("Server CPU for a pupil's homework", smallJoin, largeJoin, mostJoinCost)
	}
}

func (c *client) openTerm(pupils, assignments int) *term {
	made, _ := c.run("class new --json --title Term", "")
	t := &term{class: string(classField.FindSubmatch(made)[1])}
	var roster strings.Builder
	for i := range pupils {
		fmt.Fprintln(&roster, "Pupil", i)
	}
	added, _ := c.run("class "+t.class+" add --json", roster.String())
	for _, card := range codeField.FindAllSubmatch(added, -1) {
		t.cards = append(t.cards, string(card[1]))
	}
	for range assignments {
		t.rooms = append(t.rooms, c.assign(1, "--class "+t.class))
	}
	return t
}

// playFirst has the pupils finish the first assignment one by one, so that none finds it open.
// It returns the server's CPU for each, in milliseconds.
func (t *term) playFirst(machine *client) float64 {
	before := machine.server.usage()
	for _, card := range t.cards {
		machine.run(fmt.Sprintf("join %s --json --as %s", t.rooms[0], card), "1122\n/quit\n")
	}
	return machine.server.since(before).cpuMs / float64(len(t.cards))
}

// timeGrades reads the gradebook, which must be whole.
func (t *term) timeGrades(teacher *client) time.Duration {
	output, took := teacher.run("class "+t.class+" grades --csv", "")
	rows, err := csv.NewReader(bytes.NewReader(output)).ReadAll()
	teacher.must(err)
	if len(rows) != len(t.cards)+1 || len(rows[0]) < len(t.rooms) {
		teacher.fatalf("the gradebook of %d pupils and %d assignments begins %.300q", len(t.cards), len(t.rooms),
			output)
	}
	return took
}
