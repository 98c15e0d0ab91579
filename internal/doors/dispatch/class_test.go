package dispatch_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
)

func csvRows(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	must(t, err)
	return rows
}

// newClass returns the start of its commands: "class CODE ".
func newClass(teacher *apptest.Client, options string) (class, code string) {
	code = strings.TrimSuffix(strings.Fields(teacher.Output("class new --title Year 9 " + options))[1], ":")
	return "class " + code + " ", code
}

func TestFromARosterToAGradebook(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher := w.actor("teacher")
	class, code := newClass(teacher, "")
	cards := csvRows(t, teacher.Run(class+"add --csv", "Year 9\nName;ID;Email\nLovelace, Ada;0042;ada@x.org\n=Bo;;\n").Stdout)
	wantText(t, fmt.Sprint(cards), "[[name id code] [Ada Lovelace 0042 ", "['=Bo  ")
	var set []string
	for _, title := range []string{"Woche Ä", "Woche Ä", "Final Score"} {
		w.clock.Advance(time.Second)
		set = append(set, parse(t, teacher.Output("assignment --json --rounds 1 --class "+code+" --title "+title))[0].Room)
	}
	ada := w.actor("guest").Start("join " + set[0] + " --json --as " + cards[1][2])
	until(t, ada, "start")
	crackJSON(t, ada, game.Default(game.Mastermind))

	results := csvRows(t, teacher.Output("results --csv "+set[0]))
	grade := results[1][len(results[1])-2]
	var number float64
	if _, err := fmt.Sscan(grade, &number); err != nil || number == 0 {
		t.Fatalf("a solved round has no grade in %v", results)
	}
	titles := "Woche Ä,Woche Ä [" + set[1] + "],final score"
	for options, want := range map[string]string{
		"--csv": fmt.Sprintf("name,id,email,%s,mean\nAda Lovelace,0042,ada@x.org,%s,0,0,%.1f\n'=Bo,,,0,0,0,0.0\n",
			titles, grade, number/3),
		"--for moodle": "Full name,ID number,Email address," + titles + "\nAda Lovelace,0042,ada@x.org," + grade + ",0,0\n",
		"--csv --for canvas": "Student,ID,SIS User ID,SIS Login ID,Section," + titles + "\nPoints Possible,,,,,100,100,100\n" +
			"Ada Lovelace,,0042,ada@x.org,," + grade + ",0,0\n'=Bo,,,,,0,0,0\n",
	} {
		if got := teacher.Output(class + "grades " + options); got != "\ufeff"+want {
			t.Errorf("%s gives\n%swant\n%s", options, got, want)
		}
	}
	wantText(t, teacher.Output(class+"grades --json"), `{"name":"Ada Lovelace","id":"0042","email":"ada@x.org","grades":[`+
		`{"room":"`+set[0]+`","title":"Woche Ä","grade":`+grade+`,"played":1}`, `"grade":0,"played":0}],"mean":0}`)
	wantText(t, teacher.Output(class+"grades"), "Mean", "Ada Lovelace  0042")
	wantText(t, teacher.Output(class), "Taught by teacher. 2 pupils, 3 rooms.", "ada@x.org", set[2])
	wantText(t, w.actor("guest").Output("classes --as "+cards[1][2]), code, "Ada Lovelace")
}

func TestAClassRaceGivesItsDeadlineInTheZoneOfTheClass(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher := w.actor("teacher")
	class, code := newClass(teacher, "--zone Asia/Tokyo")
	card := csvRows(t, teacher.Run(class+"add --csv", "Ada\n").Stdout)[1][2]
	host := teacher.Start("race --json --no-play --class " + code)
	room := until(t, host, "room").Room
	ada := w.actor("guest").Start("join " + room + " --json --as " + card)
	until(t, ada, "room")
	host.Send("/start\n")
	until(t, ada, "start")
	wantText(t, teacher.Output("room "+room+" extend 1m"), " JST.")
}

// Moodle gives the grades of a row whose matching cell is empty to the pupil of the row above.
func TestAMoodleFileHasNoEmptyIDOrEmail(t *testing.T) {
	t.Parallel()
	teacher := newWorld(t).actor("teacher")
	for _, test := range []struct{ roster, want, leftOut string }{
		{"Al,1,a@x.org\nBo,2,b@x.org", "Full name,ID number,Email address\nAl,1,a@x.org\nBo,2,b@x.org\n", ""},
		{"Al,1,a@x.org\nBo,,b@x.org", "Full name,Email address\nAl,a@x.org\nBo,b@x.org\n", ""},
		{"Al,1,a@x.org\nBo,2,", "Full name,ID number\nAl,1\nBo,2\n", ""},
		{"Al,1,a@x.org\nBo,,\nCy,,", "Full name,ID number,Email address\nAl,1,a@x.org\n", "no email: Bo, Cy."},
		{"Al,1,\nBo,,b@x.org\nCy,3,", "Full name,ID number\nAl,1\nCy,3\n", "no id: Bo."},
	} {
		class, _ := newClass(teacher, "")
		teacher.Run(class+"add", "name,id,email\n"+test.roster)
		got := teacher.Run(class+"grades --for moodle", "")
		if got.Stdout != test.want || !strings.Contains(got.Stderr, test.leftOut) || (got.Stderr == "") != (test.leftOut == "") {
			t.Errorf("%q gives %+v, want %q and %q", test.roster, got, test.want, test.leftOut)
		}
	}
}

func TestAnIDNamesItsPupilAsASpreadsheetShowsIt(t *testing.T) {
	t.Parallel()
	teacher := newWorld(t).actor("teacher")
	class, _ := newClass(teacher, "")
	teacher.Run(class+"add", "name,id\nAda,0042\nBo,07\nCy,7\nDi,\n")
	for id, want := range map[string]string{"42": "Ada", "00042": "Ada", "07": "Bo", "7": "Cy"} {
		wantText(t, teacher.Output(class+"code --json "+id), `"name":"`+want+`"`)
	}
	wantText(t, teacher.Run(class+"code 007", "").Stderr, "is ambiguous")
	wantText(t, teacher.Run(class+"code 0", "").Stderr, "no pupil in this class")
}

func TestOnlyATeachersResultsTellTwinsApart(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher, lab := w.actor("teacher"), w.actor("guest")
	class, code := newClass(teacher, "")
	cards := csvRows(t, teacher.Run(class+"add --csv", "name,id\nSam Lee,QX1\nSam Lee,QX2\nAda King,QX3\n").Stdout)
	room := parse(t, teacher.Output("assignment --json --rounds 1 --class "+code))[0].Room
	for _, card := range cards[1:] {
		lab.Run("join "+room+" --as "+card[2], "1122\n/quit\n")
	}
	for _, command := range []string{"results " + room, "results --detail " + room} {
		for format, want := range map[string]string{"": "Sam Lee (id QX%d)", " --csv": "Sam Lee (id QX%d)", " --json": `"id":"QX%d"`} {
			shown := teacher.Output(command + format)
			wantText(t, shown, fmt.Sprintf(want, 1), fmt.Sprintf(want, 2), "Ada King")
			if own := lab.Output(command + format + " --as " + cards[1][2]); strings.Contains(shown, "QX3") || strings.Contains(own, "QX") {
				t.Errorf("%s has an id too many:\n%s\n%s", command+format, shown, own)
			}
		}
	}
}

func TestATeachersResultsNameThePupilsWhoNeverCame(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher, lab := w.actor("teacher"), w.actor("guest")
	class, code := newClass(teacher, "")
	ada := " --as " + csvRows(t, teacher.Run(class+"add --csv", "name,id\nAda King,QX1\nSam Lee,QX2\n").Stdout)[1][2]
	room := parse(t, teacher.Output("assignment --json --rounds 1 --class "+code))[0].Room
	wantText(t, teacher.Output("results "+room), "Not joined: 2 pupils", "Ada King  QX1")
	lab.Run("join "+room+ada, "1122\n/quit\n")
	wantText(t, teacher.Output("results "+room), "1 done, of those who joined.", "Not joined: 1 pupil\n", "Sam Lee  QX2")
	if own := lab.Output("results " + room + ada); strings.Contains(own, "Sam") {
		t.Errorf("a pupil is told who is absent:\n%s", own)
	}
	wantText(t, lab.Output("whoami"+ada), "In class "+code+" (Year 9), you are Ada King.")
}

func TestACoTeacherManagesAnAssignmentFromAPipe(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher, colleague := w.actor("teacher"), w.actor("colleague")
	class, code := newClass(teacher, "")
	colleague.Output("name colleague")
	teacher.Output(class + "teacher colleague")
	room := parse(t, teacher.Output("assignment --json --class "+code))[0].Room
	result := colleague.Run("join "+room, "/lock\n") // which must end with its input
	wantText(t, result.Stderr, "You are the host, and are ranked only if you guess.")
	wantText(t, result.Stdout+result.Stderr, "locked")
}

func TestADeadlineIsInTheClasssZone(t *testing.T) {
	t.Parallel()
	teacher := newWorld(t).actor("teacher")
	class, code := newClass(teacher, "--zone Asia/Tokyo")
	teacher.Run(class+"add", "name,id\nAda Lovelace,0042\n")
	set := "assignment --json --due 2030-03-20 16:00 --class " + code
	made := teacher.Output(set)
	wantText(t, made, "2030-03-20T07:00:00Z")
	wantText(t, teacher.Output(set+" --zone UTC"), "2030-03-20T16:00:00Z")
	wantText(t, teacher.Output("room "+parse(t, made)[0].Room+" due 2030-03-22 16:00 --name 0042 --json"), "2030-03-22T07:00:00Z")
}

func TestARosterCanBePasted(t *testing.T) {
	t.Parallel()
	teacher := newWorld(t).actor("teacher")
	class, _ := newClass(teacher, "")
	for _, step := range []struct{ keys, want string }{
		{"Bo Chen\r\x03", "nothing has changed"},
		{"name\tid\rAda Lovelace\t0042\r\x04", "Added 1 pupil."},
	} {
		terminal := teacher.Terminal(class+"add", apptest.PTY{})
		terminal.WaitFor("Paste or type")
		terminal.Send(step.keys)
		result := terminal.Wait()
		wantText(t, result.Stdout+result.Stderr, step.want)
	}
	wantText(t, teacher.Output(class+"--json"), `"pupils":[{"name":"Ada Lovelace","id":"0042","email":null}]`)
}

func TestAWrongClassCommandNamesItsCause(t *testing.T) {
	t.Parallel()
	teacher := newWorld(t).actor("teacher")
	class, code := newClass(teacher, "")
	teacher.Run(class+"add", "Ada Lovelace\n")
	for command, want := range map[string]string{
		"class":                            "needs a class's code",
		"class new":                        "class new --title TEXT",
		"class new --title A --zone Paris": "is not a time zone",
		"class grades":                     "code comes first",
		"class ZZZZZZ":                     "you have no class",
		class + "add roster.csv":           "add < FILE",
		class + "add":                      "it has no names",
		class + "grade":                    "did you mean grades",
		class + "grades --for moodle":      "no pupil has either",
		class + "grades --yes":             "--yes goes with delete",
		class + "code Ada":                 `did you mean "Ada Lovelace"`,
		class + "rename Ada Lovelace":      "rename NAME --name NEW",
		class + "teacher nobody":           "no player called",
		"race --open --class " + code:      "cannot be public",
	} {
		if result := teacher.Run(command, ""); result.Status == 0 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: got %+v, want %q", command, result, want)
		}
	}
}

func TestAnothersStatsLeaveHomeworkOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice")
	room := parse(t, w.actor("teacher").Output("assignment --json --rounds 1"))[0].Room
	alice.Run("join "+room, "1122\n/quit\n")
	wantText(t, alice.Output("stats --json"), `"rooms":{"games":1,`)
	wantText(t, w.actor("bob").Output("stats alice --json"), `"rooms":{"games":0,`)
}

func TestAPupilIsCalledByTheirRosterName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher, lab := w.actor("teacher"), w.actor("guest")
	class, _ := newClass(teacher, "")
	as := " --as " + csvRows(t, teacher.Run(class+"add --csv", "Ada King\n").Stdout)[1][2]
	wantText(t, lab.Run("mastermind --random"+as, "").Stderr, "Welcome to Codebreaker, Ada King.")
	wantText(t, lab.Output("stats"+as), "Ada King has finished no game yet.")
	wantText(t, lab.Output("stats --json"+as), `"name":"player`)
}
