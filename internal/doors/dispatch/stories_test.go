package dispatch_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

var signInCode = regexp.MustCompile(`sign-in code is (\S+)\n`)

// invitation returns the words of the line that a host hands out.
func invitation(host *apptest.Session) string {
	host.Stdout.Next("ssh -p 2222 -t play.example ")
	return host.Stdout.Line()
}

func TestTwoFriendsRace(t *testing.T) {
	w := newWorld(t)
	ann := w.actor("ann").Start("race")
	join := invitation(ann)
	bob := w.actor("bob").Start(strings.ToLower(join))
	ann.Stderr.WaitFor("bob has joined.")
	fan := w.actor("guest").Start(strings.Replace(join, "join", "watch", 1))
	fan.Stdout.WaitFor("Players: ann, bob")
	fan.EndInput()

	ann.Send("\n")
	annTook := crackLines(t, ann)
	bob.Stderr.WaitFor(fmt.Sprintf("ann, guess %d: bp=4, wp=0\nann solved it in %[1]d guess", annTook))
	bobTook := crackLines(t, bob)

	bobsWin := fmt.Sprintf("bob, guess %d: bp=4, wp=0", bobTook)
	wantText(t, ann.Wait().Stderr, bobsWin)
	wantText(t, fan.Wait().Stdout, fmt.Sprintf("bob solved it in %d guess", bobTook), "Their code was")
	wantText(t, ann.Wait().Stdout, "Round 1 is over. The code was", fmt.Sprintf("Solved in %d, ", annTook))
	for _, session := range []*apptest.Session{ann, bob, fan} {
		result := session.Wait()
		wantText(t, result.Stdout, "Round 1 is over.", "The race is over.", "played best")
		if result.Status != 0 {
			t.Errorf("got %+v", result)
		}
	}
}

func TestATeacherRunsAClass(t *testing.T) {
	w := newWorld(t)
	rules := game.Default(game.Mild)
	rules.Length = 2
	teacher := w.actor("teacher")
	projector := teacher.Start("race mild --digits 2 --rounds 3 --time 3m --no-play")
	join := invitation(projector)

	// The name that each student gives, and the cell that it must become.
	cells := map[string]string{
		"Zoë O'Brien": "Zoë O'Brien", "李 小龙": "李 小龙", "Lee, Ann": "Lee, Ann", "May Wong": "May Wong",
		"=1+1": "'=1+1", "@sum": "'@sum", "007": "'007", "True": "'True", "March 5": "'March 5",
	}
	for len(cells) < 30 {
		name := fmt.Sprint("Student ", len(cells))
		cells[name] = name
	}
	students := map[string]*apptest.Session{}
	for name := range cells {
		students[name] = w.actor("guest").Start(join + " --json --name " + name)
	}
	for name := range cells {
		projector.Stdout.WaitFor(name + " has joined.")
	}
	if late := w.actor("guest").Run(join+" --json", ""); late.Status != 1 ||
		parse(t, late.Stdout)[0].Code != "room_full" {
		t.Errorf("one student too many got %+v", late)
	}

	const dropper, dreamer = "Zoë O'Brien", "Student 29"
	for round := 1; round <= 3; round++ {
		projector.Send("/start\n")
		if round == 2 {
			until(t, students[dropper], "start")
			students[dropper].Close()
			code := signInCode.FindStringSubmatch(students[dropper].Wait().Stderr)[1]
			students[dropper] = w.actor("guest").Start(join + " --json --as " + code)
		}
		for name, student := range students {
			if start := until(t, student, "start"); start.Round != round {
				t.Fatalf("%s is in round %d, not %d", name, start.Round, round)
			}
			if name != dreamer {
				crackJSON(t, student, rules)
			}
		}
		w.clock.Advance(3 * time.Minute)
		projector.Stdout.Next(fmt.Sprintf("Round %d is over.", round))
	}
	wantText(t, projector.Wait().Stdout, "Student 29 did not solve it in 0 guesses.", "The race is over.")

	// A spreadsheet gets the names whatever the teacher's locale.
	text := teacher.Start(strings.Replace(join, "join", "results", 1)+" --csv", "LC_ALL=C").Wait().Stdout
	text, marked := strings.CutPrefix(text, "\ufeff")
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked || len(records) != 31 ||
		strings.Join(records[0], ",") != "rank,name,solved,guesses,seconds" {
		t.Fatalf("got %v, a byte order mark: %t, and\n%s", err, marked, text)
	}
	if last := strings.Join(records[30], ","); last != "30,Student 29,0,33,540.000" {
		t.Errorf("the last row is %s", last)
	}
	for name, cell := range cells {
		if name != dreamer && !slices.ContainsFunc(records,
			func(r []string) bool { return r[1] == cell && r[2] == "3" }) {
			t.Errorf("no %q with 3 solved in\n%s", cell, text)
		}
	}
}

func TestARegularPlaysTheDaily(t *testing.T) {
	w := newWorld(t)
	rules := game.Default(game.Mastermind)

	// A game belongs to the day on which it began.
	w.clock.Advance(11*time.Hour + 59*time.Minute)
	late := w.actor("ann").Start("daily --json")
	until(t, late, "start")
	w.clock.Advance(2 * time.Minute)
	guesses := crackJSON(t, late, rules)
	wantText(t, late.Stdout.Line(),
		fmt.Sprintf(`"daily":{"day":"2030-03-14","games":1,"wins":1,"average":%d,"histogram":[%s1],`+
			`"streak":1,"best_streak":1,"board":[{"rank":1,"name":"ann","average":%[1]d,"games":1,"wins":1,"provisional":false,`+
			`"adjusted":`, guesses, strings.Repeat("0,", guesses-1)),
		fmt.Sprintf(`}],"next":"2030-03-15T00:00:00Z","share":"Codebreaker Mastermind 2030-03-14 %d/10\n`, guesses))
	wantText(t, w.actor("ann").Output("history --json"), `"kind":"daily"`, `"day":"2030-03-14"`)

	for _, day := range []struct {
		wait   time.Duration
		streak string
	}{{0, "2 days, best 2"}, {24 * time.Hour, "3 days, best 3"}, {48 * time.Hour, "1 day, best 3"}} {
		w.clock.Advance(day.wait)
		session := w.actor("ann").Start("daily", "LANG=C")
		guesses := crackLines(t, session)
		wantText(t, session.Wait().Stderr, "Streak: "+day.streak, "Guesses  Wins", "1  ann (you)", "opens in 23h 59m.",
			fmt.Sprintf("Codebreaker Mastermind %s %d/10\n", w.clock.Now().Format(time.DateOnly), guesses),
			"####\nssh -p 2222 -t play.example daily mastermind\n")
	}

	// There is one try. Asking again gives the summary, on stdout.
	wantText(t, w.actor("ann").Run("daily", "1122\n").Stdout, "You won in", "Dailies won: 4 of 4", "🟩🟩🟩🟩")
	wantText(t, w.actor("bob").Output("top --daily"), "the daily of 2030-03-18: 1 player", "1  ann")
}

func TestPipedGuessesWaitForTheirRound(t *testing.T) {
	w := newWorld(t)
	host := w.actor("host").Start("race --pegs 12 --colors 15 --rounds 2 --no-play")
	script := w.actor("ann").Start(invitation(host) + " --json")
	script.Send("123456789abc\nq\n111111111111\n222222222222\nq\n333333333333\n")
	script.EndInput()
	host.Stdout.Next("ann has joined.")
	host.Send("/start\n")
	host.Stdout.Next("ann gave up after 1 guess.")

	// A host whose input has ended can start nothing, so the race moves on by itself.
	host.EndInput()
	poll.Until(t, "round 2", func() bool {
		if strings.Contains(host.Stdout.String(), "Round 2 of 2") {
			return true
		}
		w.clock.Advance(time.Second)
		return false
	})
	wantText(t, host.Wait().Stdout, "ann gave up after 2 guesses.", "The race is over.")
	if result := script.Wait(); result.Status != 0 || strings.Contains(result.Stdout, `"invalid"`) {
		t.Errorf("got %+v", result)
	}
}
