package dispatch_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// resultsCSV is the CSV of a challenge that has an entrant of each name.
func resultsCSV(t *testing.T, names []string) string {
	t.Helper()
	w := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory"}})
	host := w.Player("host")
	room := parse(t, host.Output("challenge --secret 1122 --json"))[0].Room
	for i, name := range names {
		if result := w.Player(fmt.Sprint("pupil", i)).Run("join "+room+` --json --name "`+name+`"`, "1122\n"); result.Status != 0 {
			t.Fatalf("%q: %+v", name, result)
		}
	}
	return strings.TrimPrefix(host.Output("results "+room+" --csv"), "\ufeff")
}

func TestNoSeparatorUncoversAFormula(t *testing.T) {
	const signs = "=+-@＝＋－＠"
	separators := []string{",", ";", "\t", "|", " ", ":", "^", "~", "；", "؛"}
	var names []string
	for i, separator := range separators {
		name := fmt.Sprint("x", i)
		for _, sign := range signs {
			name += separator + string(sign) + "1"
		}
		names = append(names, name)
	}
	names = append(names, "x;=1+1;", "x; =1+1;", "x;= 1+1;", "x; - 1+1;", "x;\u200d=2+2;", "=1;=2", "x - =1", "x;;+1", "x +")
	text := resultsCSV(t, names)
	if rows := strings.Count(text, "\n"); rows != 1+len(names) {
		t.Fatalf("%d rows in\n%s", rows, text)
	}
	for _, separator := range separators {
		for row := range strings.Lines(text) {
			for cell := range strings.SplitSeq(row, separator) {
				if runes := []rune(strings.TrimLeft(cell, `" `)); len(runes) > 1 && strings.ContainsRune(signs, runes[0]) {
					t.Errorf("split on %q, %q has the cell %q", separator, row, cell)
				}
			}
		}
	}
}

func TestOrdinaryNamesAreUnchangedInCSV(t *testing.T) {
	names := []string{"Anne-Marie", "J.-P. Roy", "Tom + Jerry", "Ann - 7b", "Ann @ home", "Lee; Ann", "ann@example.org", "C++ fan", "Bo (+1)", "Zoë-Léa", "李-小龙"}
	records, err := csv.NewReader(strings.NewReader(resultsCSV(t, names))).ReadAll()
	must(t, err)
	cells := map[string]bool{}
	for _, record := range records {
		cells[record[1]] = true
	}
	for _, name := range names {
		if !cells[name] {
			t.Errorf("no %q in %q", name, records)
		}
	}
}
