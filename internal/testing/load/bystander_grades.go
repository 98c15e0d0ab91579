package main

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
)

var classField, codeField = regexp.MustCompile(`"class":"(\w+)"`), regexp.MustCompile(`"code":"([\w-]+)"`)

// largeGradebook asks for the grades of the largest class, and holds their cost against that of a tenth of it.
func largeGradebook(b *bench, s *server) (string, func() [][]any) {
	const mostCost = 12
	pupils, assignments := b.scaled(50), b.scaled(100)
	teacher := s.connect("teacher", keptOpen)
	small, large := teacher.playTerm(pupils, assignments), teacher.playTerm(10*pupils, assignments)
	timeGrades := func(class string, size int) time.Duration {
		began := time.Now()
		if rows := bytes.Count(teacher.output("class "+class+" grades --csv"), []byte("\n")); rows != size+1 {
			s.fatalf("the gradebook of %d pupils has %d lines", size, rows)
		}
		return time.Since(began)
	}
	var smallTook, largeTook timings
	for range 5 {
		smallTook, largeTook = append(smallTook, timeGrades(small, pupils)), append(largeTook, timeGrades(large, 10*pupils))
	}
	return fmt.Sprintf("class grades --csv, for %d pupils and %d assignments", 10*pupils, assignments), func() [][]any {
		for end := time.Now().Add(b.measure / 6); time.Now().Before(end); {
			timeGrades(large, 10*pupils)
		}
		cost, baseline := largeTook.percentile(50), smallTook.percentile(50)
		return [][]any{
			{fmt.Sprintf("Alone, for %d pupils (ms)", pupils), baseline},
			{fmt.Sprintf("Alone, for %d pupils (ms)", 10*pupils), cost},
			{"The one against the other", verdict(cost/baseline, mostCost, " x")},
		}
	}
}

// playTerm makes a class in which every pupil has finished every assignment, of one round, and returns its code.
func (c *client) playTerm(pupils, assignments int) (class string) {
	class = string(classField.FindSubmatch(c.output("class new --json --title Term"))[1])
	var roster strings.Builder
	for i := range pupils {
		fmt.Fprintln(&roster, "Pupil", i)
	}
	cards := codeField.FindAllSubmatch(c.filter("class "+class+" add --json", roster.String()), -1)
	rooms := make(chan []byte, assignments)
	for range assignments {
		rooms <- roomEvent.FindSubmatch(c.output("assignment --json --rounds 1 --class " + class))[1]
	}
	close(rooms)
	var playing sync.WaitGroup
	for _, machine := range c.server.gather("lab-"+class+"-", min(dialers, assignments), keptOpen) {
		playing.Go(func() {
			for room := range rooms {
				for _, card := range cards {
					machine.filter(fmt.Sprintf("join %s --json --as %s", room, card[1]), "1122\n/quit\n")
				}
			}
		})
	}
	c.wait(&playing)
	return class
}

// filter is output, for a command that reads its input.
func (c *client) filter(command, input string) []byte {
	session, err := c.conn.NewSession()
	c.must(err)
	defer session.Close()
	session.Stdin = strings.NewReader(input)
	output, err := session.Output(command)
	c.must(err)
	return output
}
