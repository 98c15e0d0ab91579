package dispatch_test

import (
	"encoding/csv"
	"fmt"
	"slices"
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
		if result := w.Player(fmt.Sprint("pupil", i)).Run("join "+room+` --json --name "`+name+`"`,
			"1122\n"); result.Status != 0 {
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
	names = append(names, "x;=1+1;", "x; =1+1;", "x;= 1+1;", "x; - 1+1;", "x;\u200d=2+2;", "=1;=2", "x - =1", "x;;+1",
		"x +")
	text := resultsCSV(t, names)
	if rows := strings.Count(text, "\n"); rows != 1+len(names) {
		t.Fatalf("%d rows in\n%s", rows, text)
	}
	for _, separator := range separators {
		for row := range strings.Lines(text) {
			for cell := range strings.SplitSeq(row, separator) {
				if runes := []rune(strings.TrimLeft(cell, `" `)); len(runes) > 1 &&
					strings.ContainsRune(signs, runes[0]) {
					t.Errorf("split on %q, %q has the cell %q", separator, row, cell)
				}
			}
		}
	}
}

func TestOnlyWhatASpreadsheetConvertsIsGuarded(t *testing.T) {
	for guard, names := range map[string][]string{
		"": {
			"Anne-Marie", "J.-P. Roy", "Tom + Jerry", "Ann - 7b", "Ann @ home", "Lee; Ann", "ann@example.org", "C++ fan",
			"Bo (+1)", "Zoë-Léa", "李-小龙", "Mark 2", "Julia 7b", "Marco 10", "Jan 7b", "Augustin 3", "Decker1", "May", "7b Ann",
			"2Pac", "50 Cent", "(Ann)", "_ann", "🦊 Fox", "'t Hart", "#1 fan", "Trueman", "3rd row", "7a", "$am",
		},
		"'": {
			"007", "1e5", "12%", "$5", "5 €", "(6)", "1,000", ".5", "1/2", "3-4", "12:30", "5 pm", "7 a", "Mar 2", "March 3",
			"SEPT2", "2 May", "1-Jan-24", "June 1, 2024", "2024-01-05T10:00", "1月2日", "４２", "TRUE", "false", "#N/A", "=A1",
			"+Ann", "-Ann", "@ann", "＝B1",
		},
	} {
		records, err := csv.NewReader(strings.NewReader(resultsCSV(t, names))).ReadAll()
		must(t, err)
		for _, name := range names {
			if !slices.ContainsFunc(records, func(record []string) bool { return record[1] == guard+name }) {
				t.Errorf("no %q in %q", guard+name, records)
			}
		}
	}
}
