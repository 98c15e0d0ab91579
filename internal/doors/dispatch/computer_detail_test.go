package dispatch_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestDetailHasTheComputersRounds(t *testing.T) {
	t.Parallel()
	type row struct {
		Name, Outcome, Account, Game string
		Round, Guesses               int
		Adjusted                     *float64
		Seconds                      float64
		Bot, Computer                bool
	}
	w := newWorld(t)
	ann := w.actor("ann")
	race := ann.Start("race --rival perfect --rounds 2 --time 1h --json")
	room := until(t, race, "room").Room
	computers := func(command string) (rows []row) {
		for line := range strings.Lines(ann.Output(command + " --json " + room)) {
			var r row
			if must(t, json.Unmarshal([]byte(line), &r)); r.Computer {
				rows = append(rows, r)
			}
		}
		return rows
	}

	race.Send("/start\n")
	until(t, race, "start")
	wantEqual(t, "before its first move", fmt.Sprint(computers("results --detail")),
		fmt.Sprint([]row{{Name: "Computer (perfect)", Outcome: "playing", Round: 1, Bot: true, Computer: true}}))
	w.clock.Advance(30 * time.Minute)
	early := computers("results --detail")[0]
	wantEqual(t, "solved while the round is on", fmt.Sprint(early.Outcome, " ", early.Adjusted != nil), "won true")
	w.clock.Advance(30 * time.Minute)
	until(t, race, "round_end")
	race.Send("/start\n")
	until(t, race, "start")
	ann.Output("room " + room + " end")

	rows := computers("results --detail")
	if len(rows) != 2 || rows[0].Adjusted == nil || rows[1].Adjusted == nil {
		t.Fatalf("got %+v", rows)
	}
	won, caught := rows[0], rows[1]
	wantEqual(t, "the round that it won",
		fmt.Sprintln(won.Outcome, won.Guesses, won.Seconds, won.Seconds > 0, won.Account+won.Game == ""),
		fmt.Sprintln("won", early.Guesses, early.Seconds, true, true))
	wantEqual(t, "the round that was cut off", fmt.Sprintln(caught.Round, caught.Outcome, caught.Guesses), "2 lost 0\n")
	wantText(t, ann.Output("results --json "+room),
		fmt.Sprintf(`"name":"Computer (perfect)","solved":1,"guesses":%d`, won.Guesses))

	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(ann.Output("results --detail --csv "+room),
		"\ufeff"))).ReadAll()
	must(t, err)
	wantEqual(t, "the first row as CSV", strings.Join(records[1], ","),
		fmt.Sprintf("Computer (perfect),1,won,%d,%.3f,%.3f,true,,", won.Guesses, *won.Adjusted, won.Seconds))
	wantText(t, strings.Join(strings.Fields(ann.Output("results --detail "+room)), " "),
		fmt.Sprintf("Computer (perfect) 1 won %d %.2f %.1f bot Computer (perfect) 2 lost 0", won.Guesses, *won.Adjusted,
			won.Seconds))
}
