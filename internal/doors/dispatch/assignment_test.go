package dispatch_test

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
)

// raceBot knows only the events of a race. It returns their names.
func raceBot(t *testing.T, session *apptest.Session, rules game.Rules) (events []string) {
	for !slices.Contains(events, "results") {
		e := parse(t, session.Stdout.Line())[0]
		if events = append(events, e.Event); e.Event == "start" {
			crackJSON(t, session, rules)
		}
	}
	return events
}

func TestABotForRacesPlaysAnAssignment(t *testing.T) {
	for _, variant := range game.Variants() {
		w, rules := newWorld(t), game.Default(variant)
		teacher := w.actor("teacher")
		made := teacher.Output("assignment " + string(variant) + " --guesses 30 --rounds 3 --json --due 2030-03-20 --title Week 3: logic")
		wantText(t, made, `"kind":"assignment"`, `"title":"Week 3: logic"`, `"expires":"2030-03-21T00:00:00Z"`)
		room := parse(t, made)[0].Room
		w.actor("guest").Run("join "+room+" --name =Zoë+1", "")
		events := raceBot(t, w.actor("ann").Start("join --json "+room), rules)
		if got, want := strings.Join(events, " "), "room "+strings.Repeat("round start end round_end ",
			3)+"results"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}

		detail, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(teacher.Output("results --detail --csv "+room), "\ufeff"))).ReadAll()
		must(t, err)
		if got := strings.Join(detail[0], " "); got != "name round outcome guesses adjusted seconds bot account game attempt secret rows" ||
			len(detail) != 7 {
			t.Fatalf("got %q", detail)
		}
		wantText(t, strings.Join(detail[6], ","), "'=Zoë+1,3,unplayed,0,31.000,0.000,false,guest-")
		var sum float64
		for _, row := range detail[1:4] {
			adjusted, err := strconv.ParseFloat(row[4], 64)
			must(t, err)
			sum += adjusted
			wantText(t, teacher.Output("review "+row[8]), "The player won in", "The code was")
		}
		var first struct{ Adjusted, Margin *float64 }
		must(t, json.NewDecoder(strings.NewReader(teacher.Output("results --json "+room))).Decode(&first))
		if math.Abs(*first.Adjusted-sum/3) > 0.001 || first.Margin == nil {
			t.Errorf("got %v, want the mean of %q", *first.Adjusted, detail[1:4])
		}
		wantText(t, teacher.Output("results --csv "+room), "rank,name,solved,guesses,seconds,adjusted,margin,grade,played\n")
		wantText(t, teacher.Output("results "+room), "Week 3: logic", "due Wed 2030-03-20 23:59 UTC",
			"0 stuck, 1 not started, 0 working, 1 done")
		wantText(t, teacher.Run("join "+room, "").Stdout, "1 not started")
		for _, format := range []string{"", " --csv", " --json"} {
			if text := strings.ToLower(w.actor("ann").Output("results --detail " + room + format)); strings.Contains(text, "account") || strings.Contains(text, detail[1][8]) {
				t.Errorf("an entrant sees accounts or games:\n%s", text)
			}
		}
	}
}

func TestAGuestIsToldTheWayBackToAnAssignment(t *testing.T) {
	w := newWorld(t)
	teacher := w.actor("teacher")
	room := parse(t, teacher.Output("assignment --pegs 8 --colors 15 --json"))[0].Room
	first := w.actor("guest").Run("join "+room+" --name Ann Lee", "/quit\n12345678\n")
	wantText(t, first.Stdout, "Round 2 of 10")
	_, line, _ := strings.Cut(first.Stderr, "To come back: ssh -p 2222 play.example ")
	line, _, _ = strings.Cut(line, "\n")
	wantText(t, first.Stderr, "ask the host")
	wantText(t, w.actor("guest").Run(line, "").Stdout, "Round 2 of 10:\nGuess 2 of 10")

	_, line, _ = strings.Cut(teacher.Output("room "+room+" release ann lee"), "once: ")
	wantText(t, w.actor("guest").Run(strings.TrimSpace(line), "").Stdout, "Round 2 of 10:\nGuess 2 of 10")
}

func TestAnAssignmentNeedsAClearDueDate(t *testing.T) {
	teacher := newWorld(t).actor("teacher") // on 2030-03-14
	for options, cause := range map[string]string{
		"--due 03/04": "ambiguous", "--due 3.4.2030": "ambiguous", "--due 2030-03-13": "in the past", "--due 2030-02-30": "not a day",
		"--due 181d": "180 days", "--due 2030-09-11": "180 days", "--due 7": "like 12h", "--due 0d": "in the future", "--due friday": "YYYY-MM-DD",
		"--due 1m": "minutes or months", "--due 1M": "1min", "--due 3 m": "minutes or months", "--due 14": "without a unit", "--due -1d": "in the future",
		"--due tomorrow": "not in a form", "--due Jan 5": "not in a form", "--due 1 month mild": "not in a form", "--due 7d mlid": "unknown game",
		"--due 15:00": "needs a date", "--due 2030-04-05 25:00": "no time of day", "--due 2030-03-14 11:00": "in the past",
		"--due 2030-03-31 2:30 --zone Europe/Paris": "clocks go forward", "--zone Mars/Olympus": "not a time zone",
		"--rounds 101": "1 to 100", "--title a\u202eb": "control characters", "--title " + strings.Repeat("x",
			61): "60 characters",
	} {
		result := teacher.Run("assignment "+options, "")
		if wantText(t, result.Stderr, cause); result.Status != 2 {
			t.Errorf("%s: status %d", options, result.Status)
		}
	}
	for due, expires := range map[string]string{
		"7 days": "03-21T12", "1 day 2 hours mild": "03-15T14", "1min": "03-14T12:01", "90m": "03-14T13:30",
		"2030-04-05 15:00": "04-05T15", "2030-04-05 3:00 pm mild": "04-05T15", "2030-04-05T15:00-04:00": "04-05T19",
		"2030-04-05 15:00 +02:00": "04-05T13", "2030-04-05 --zone Asia/Tokyo": "04-05T15",
		"2030-03-14": "03-15T00", "2030-09-10": "09-11T00", "180d": "09-10T12", "2W": "03-28T12", "２０３０/4/3": "04-04T00",
	} {
		wantText(t, teacher.Output("assignment --json --due "+due), `"expires":"2030-`+expires)
	}
}
