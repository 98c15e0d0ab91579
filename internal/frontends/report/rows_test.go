package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func TestALongHistoryIsWholeAndInOrder(t *testing.T) {
	const games = 600
	ann := apptest.Start(t, apptest.Options{}).Player("ann")
	played := ann.Run(fmt.Sprint("mastermind --json --guesses 1 --games ", games), strings.Repeat("1234\n", games))
	id := regexp.MustCompile(`"game":"(\w+)"`)
	var want []string
	for _, found := range id.FindAllStringSubmatch(played.Stdout, -1) {
		want = append(want, found[1])
	}
	want = slices.Compact(want)
	slices.Reverse(want)
	if len(want) != games {
		t.Fatalf("%d games were played: %s", len(want), played.Stderr)
	}
	for _, limit := range []int{256, 257, 512, 10000} {
		var asText, asJSON []string
		table := lines(ann.Output(fmt.Sprint("history --limit ", limit)))
		for _, row := range table[1:] {
			asText = append(asText, strings.Fields(row)[0])
			if strings.Index(row, "Mastermind") != strings.Index(table[0], "Rules") {
				t.Fatalf("%q is not in line with %q", row, table[0])
			}
		}
		for _, row := range lines(ann.Output(fmt.Sprint("history --json --limit ", limit))) {
			asJSON = append(asJSON, id.FindStringSubmatch(row)[1])
		}
		if want := want[:min(limit, games)]; !slices.Equal(asText, want) || !slices.Equal(asJSON, want) {
			t.Errorf("--limit %d: %d rows of text and %d of JSON are not the latest games", limit, len(asText), len(asJSON))
		}
	}
}

func TestLongResultsAreWholeAndFitTheirLastRow(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	teacher := server.Player("teacher")
	room := regexp.MustCompile(`"room":"(\w+)"`).FindStringSubmatch(teacher.Output("assignment --json --rounds 100"))[1]
	const last = "Zoë with a long name"
	for i, name := range []string{"Ann", "Bob", "Cy", last} {
		server.Player(fmt.Sprint("pupil", i)).Run(fmt.Sprintf("join %s --json --name %q", room, name), "")
	}
	csv := teacher.Output("results --detail --csv " + room)
	if rows := lines(csv); len(rows) != 401 || !strings.HasPrefix(csv, "\ufeffname,") || !strings.HasPrefix(rows[400], last) {
		t.Errorf("the CSV has %d lines, from %q to %q", len(rows), rows[0], rows[len(rows)-1])
	}
	if rows := lines(teacher.Output("results --detail --json " + room)); len(rows) != 400 {
		t.Errorf("the JSON has %d lines", len(rows))
	}
	rows := lines(teacher.Output("results --detail " + room))
	if len(rows) != 402 || strings.Index(rows[1], "Round") != len([]rune(last))+2 {
		t.Errorf("the text has %d lines, under %q", len(rows), rows[1])
	}
}
