package dispatch_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/tools/columns"
)

func TestOnlyTrueLookAlikesClash(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "")
	// The last two are from Unicode 15.1 and 17.
	honest := []string{"Marnie", "Mamie", "Ian", "lan", "Paul", "İpek", "李\U0002ebf0", "李\U000323b0"}
	for _, name := range honest {
		w.actor("guest").Output("join " + room + " --name " + name)
	}
	for _, name := range []string{"Pauӏ", "Маmiе", "IPEK", "李\U0002ebf0"} {
		wantText(t, w.actor("guest").Run("join "+room+" --name "+name, "").Stderr, "looks like it")
	}
	wantText(t, entrantNames(t, w.actor("host"), room), honest...)
}

func TestANameIsFoundInAnyCase(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room, host := w.challenge(t, "host", ""), w.actor("host")
	for name, spellings := range map[string][]string{
		"İpek": {"ipek", "IPEK", "I\u0307pek"}, "Işık": {"ışık", "IŞIK", "işik"}, "Strauß": {"STRAUSS", "STRAUẞ"},
		"Νίκος": {"ΝΙΚΟΣ", "νίκοσ"}, "Zoë": {"ZOE\u0308"}, "דוד": {"\u200eדוד\u200e"},
	} {
		w.actor("guest").Output("join " + room + " --name " + name)
		for _, typed := range spellings {
			wantText(t, host.Output("room "+room+" remove "+typed), columns.Isolate(name)+" is out")
			wantText(t, host.Output("room "+room+" readmit "+typed), columns.Isolate(name)+" is back")
		}
	}
	w.actor("Ilik").Output("join " + room)
	wantText(t, host.Output("stats İLİK"), "Ilik")
	w.actor("admin").Output("admin ban ılık")
	w.actor("admin").Output("admin unban İlik")
}

func TestALoginsDomainIsNoPartOfTheName(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "--blocked-names", apptest.WriteFile(t, "blocked", "1. sex\n"))
	for user, name := range map[string]string{
		"jsmith@school": "jsmith", "jsmith@essex.example": "jsmith", `SCHOOL\jsmith`: "jsmith", `A\jsmith@b`: "jsmith",
		"@jsmith": "jsmith", "ışık": "isik", "Strauß": "Strauss", "sexy@school": "player",
	} {
		wantEqual(t, "the name of "+user, parse(t, w.actor(user).Output("whoami --json"))[0].Name, name)
	}
}

func TestTheFilterTellsAWordFromChance(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "--blocked-names", apptest.WriteFile(t, "blocked", "1. anal\n- =ass\n• crap\n"))
	room := w.challenge(t, "host", "")
	w.actor("host").Output("assignment --title Sprint 45s")
	w.actor("guest").Output("join " + room + " --name Ana Lopez")
	for _, name := range []string{"a-n-a-l", "craaaap", "Big Ass"} {
		wantText(t, w.actor("guest").Run("join "+room+" --name "+name, "").Stderr, "not allowed")
	}
}

func TestANameHoldsItsColumn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room, host := w.challenge(t, "host", ""), w.actor("host")
	// The widths are those that tmux gives.
	widths := map[string]int{"Ann Lee-Jones": 13, "דוד כהן": 7, "مريم": 4, "प्रिया शर्मा": 10, "น้ำฝน": 4, "李小龙": 6}
	for name := range widths {
		w.actor("guest").Run("join "+room+" --name "+name, "/quit\n")
	}
	for _, command := range []string{"results " + room, "results --detail " + room} {
		text, ascii := host.Output(command), host.Start(command, "LC_ALL=C").Wait().Stdout
		for name, width := range widths {
			cell := name
			if name == "דוד כהן" || name == "مريم" {
				cell = "\u200e" + name + "\u200e"
			}
			wantText(t, text, cell)
			text = strings.ReplaceAll(text, cell, strings.Repeat("?", width))
		}
		for _, table := range []string{text, ascii} {
			ends := map[int]bool{}
			for row := range strings.Lines(table) {
				if at := strings.LastIndexAny(row, "?"); at >= 0 || strings.Contains(row, "Jones") {
					after := max(at+1, strings.Index(row, "Jones")+len("Jones"))
					ends[after+strings.IndexAny(row[after:], "0123456789")] = true
				}
			}
			if len(ends) != 1 {
				t.Errorf("the column after the names is ragged:\n%s", table)
			}
		}
	}
}

func TestANameWithNewCharactersIsImported(t *testing.T) {
	t.Parallel()
	const name = "李\U0002ebf0"
	w := &world{Server: apptest.Start(t, apptest.Options{}), keys: map[string]*apptest.Key{}}
	w.actor("guest").Output("join " + w.challenge(t, "host", "") + " --name " + name)
	export := apptest.Main("", "export", "--data-dir", w.DataDir).Stdout
	wantText(t, export, name)
	if result := apptest.Main(export, "import", "-", "--data-dir", apptest.DataDir(t)); result.Status != 0 {
		t.Errorf("import: %+v", result)
	}
}

func TestSentencesKeepRightToLeftNamesInTheirPlace(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher := w.actor("teacher")
	room := parse(t, teacher.Output("assignment --json --title שיעור"))[0].Room
	joined := w.actor("pupil").Run("join "+room+" --name דוד", "")
	wantText(t, joined.Stdout, "\"\u200eשיעור\u200e\"")
	wantText(t, joined.Stderr, "You play as \u200eדוד\u200e.")
	wantText(t, teacher.Output("room "+room+" remove דוד"), "\u200eדוד\u200e is out")
}
