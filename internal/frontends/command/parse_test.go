package command

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

func mind(pegs, colors, limit int) game.Rules {
	return game.Rules{Variant: game.Mastermind, Length: pegs, Symbols: colors, Limit: limit}
}

func mild(digits, limit int) game.Rules {
	return game.Rules{Variant: game.Mild, Length: digits, Symbols: 10, Limit: limit}
}

var standard = mind(4, 6, 10)

var understood = map[string]Request{
	"":                                  {Name: Home, Rules: standard},
	"-- --ascii --theme=LIGHT --save":   {Name: Home, Rules: standard, Display: Display{ASCII: true, Theme: "light"}, Save: true},
	"-- --pegs 5":                       {Name: "mastermind", Rules: mind(5, 6, 10), RulesGiven: true},
	"--tries 3":                         {Name: "mastermind", Rules: mind(4, 6, 3), RulesGiven: true},
	"home --tries 3 --digits 2":         {Name: "mild", Rules: mild(2, 3), RulesGiven: true},
	"MIND --marbles=12 --colours 15 --": {Name: "mastermind", Rules: mind(12, 15, 10), RulesGiven: true},
	"mastermild --guesses -- ９９ --new":  {Name: "mild", Rules: mild(4, 99), RulesGiven: true, New: true},
	"--json mild --random --practice":   {Name: "mild", Rules: mild(4, 10), JSON: true, Random: true, Practice: true},

	"mind --secret 1 1 2 2 --plain":      {Name: "mastermind", Rules: standard, Secret: "1122", Display: Display{Plain: true}},
	"mind --secret=1 10 2 f --colors 15": {Name: "mastermind", Rules: mind(4, 15, 10), RulesGiven: true, Secret: "1a2f"},
	"mild --secret １２３４ --digits 6":      {Name: "mild", Rules: mild(6, 10), RulesGiven: true, Secret: "001234", Fitted: true},

	"join AB3D --name Miles O'Brien --as X": {Name: Join, Room: "AB3D", RoomName: "Miles O'Brien", As: "X"},
	`join AB3D --name "--a  b" 李`:           {Name: Join, Room: "AB3D", RoomName: "--a  b 李"},
	`join --name="A B" --no-color ＡＢ３Ｄ`:     {Name: Join, Room: "AB3D", RoomName: "A B", Display: Display{NoColor: true}},
	"race": {Name: Race, Rules: standard, Rounds: 1, Time: 5 * time.Minute},
	"race mild --rounds 50 --time 90s --no-play": {Name: Race, Rules: mild(4, 10), Rounds: 50, Time: 90 * time.Second, NoPlay: true},
	"results AB3D --csv":                         {Name: "results", Room: "AB3D", CSV: true},

	"top":                           {Name: Top, Rules: standard, Limit: 20},
	"top Mild --daily --limit 3":    {Name: Top, Rules: mild(4, 10), Daily: true, Limit: 3},
	"top --sprint":                  {Name: Top, Rules: standard, Limit: 20, TopOf: Sprint},
	"history":                       {Name: "history", Limit: 1000},
	"stats alice":                   {Name: "stats", Player: "alice"},
	"solve 1,1,2,2=1,0":             {Name: "solve", Rules: standard, Rows: []game.Row{{Guess: "1122", Feedback: game.Feedback{Black: 1}}}},
	"solve mild 8765=-16,4":         {Name: "solve", Rules: mild(4, 10), Rows: []game.Row{{Guess: "8765", Feedback: game.Feedback{SVD: -16, HD: 4}}}},
	"unlink SHA256:aB+/c":           {Name: "unlink", Fingerprint: "SHA256:aB+/c"},
	"forget --yes":                  {Name: "forget", Yes: true},
	"settings --digits 5 --save":    {Name: Settings, Rules: mild(5, 10), RulesGiven: true, Save: true},
	"admin Rename old new":          {Name: Admin, Action: "rename", Player: "old", Text: "new"},
	"admin say try -t --new --json": {Name: Admin, Action: "say", Text: "try -t --new", JSON: true},

	"--help":                {Name: Help},
	"help MIND":             {Name: Help, Topic: "mastermind"},
	"join --pegs 99 --help": {Name: Help, Topic: Join},
	"--version":             {Name: "version"},
}

func TestParse(t *testing.T) {
	for line, want := range understood {
		if got, err := Parse(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %+v, %v\nwant %+v", line, got, err, want)
		}
	}
}

var misused = map[string]string{
	"mastermnd":                    `unknown command "mastermnd"; did you mean mastermind?`,
	"tpo":                          "did you mean top?",
	"help rase":                    "did you mean race?",
	"top mlid":                     "did you mean mild?",
	"mind --peg 5":                 `unknown option "--peg"; did you mean --pegs?`,
	"mind -pegs 5":                 "did you mean --pegs?",
	"mind random":                  "did you mean --random?",
	"home --theme lihgt":           "did you mean light?",
	"admin kcik bob":               "did you mean kick?",
	"-t mild":                      "before the host",
	"mild --secret 1234 -t":        "ssh -t HOST mild",
	"mild --pegs 5":                "--pegs is an option of Mastermind",
	"mild --no-repeats":            "--no-repeats is an option of Mastermind",
	"top --digits 5":               "--digits is an option of Master Mild",
	"daily --pegs 5":               "daily has no option --pegs",
	"top --daily --pegs 5":         "default rules",
	"mind --pegs 0":                "--pegs must be from 1 to 12, not 0",
	"mind --marbles 13":            "--marbles must be from 1 to 12, not 13",
	"mind --colors 1":              "from 2 to 15",
	"mind --colors 16":             "from 2 to 15",
	"mild --tries 100":             "from 1 to 99",
	"mild --digits -1":             "from 1 to 12, not -1",
	"mild --digits five":           "a whole number from 1 to 12",
	"mild --digits":                "--digits needs a value",
	"mild --digits --random":       "--digits needs a value",
	"mild --secret=":               "--secret needs a value",
	"mild --random=no":             "takes no value",
	"mind --pegs 7 --no-repeats":   "at least 7 colors",
	"mind --secret 123":            "that is 3 pegs, not 4",
	"mind --secret 1237":           "one of its symbols is not a color in this game; enter 4 colors from 1 to 6",
	"mind --secret 1234 --random":  "cannot both",
	"race --rounds 51":             "from 1 to 50",
	"race --time 3":                "have a unit",
	"race --time 0s":               "from 1s to 24h",
	"join":                         "needs a room code",
	"join --name Ada ROOM":         "before --name",
	`join ROOM --name "Ada`:        "never closed",
	"results ROOM --csv --json":    "cannot both",
	"forget":                       "forget --yes",
	"name two words":               "usage: name NEW",
	"solve mind 1122":              "row 1: write it as GUESS=BLACK,WHITE",
	"solve 1122=1,0 1122=3,2":      "row 2: black and white",
	"solve mild 1122=37,1":         "from -36 to 36",
	"solve 1122=1,0 --secret 1111": "not both",
	"settings --pegs 5":            "add --save",
	"admin":                        "needs an action",
	"admin say":                    "usage: admin say TEXT",
	"admin rename bob":             "usage: admin rename OLD NEW",
}

func TestUsageErrorsNameTheCause(t *testing.T) {
	for line, want := range misused {
		_, err := Parse(line)
		if problem.CodeOf(err) != problem.Usage || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a usage error with %q", line, err, want)
		}
	}
}

func TestLineLimit(t *testing.T) {
	line := "version" + strings.Repeat(" ", MaxLine-len("version"))
	if _, err := Parse(line); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := Parse(line + " "); err == nil || !strings.Contains(err.Error(), "4 KiB") {
		t.Errorf("over the limit: %v", err)
	}
}

func TestAFailedLineStillAsksForJSON(t *testing.T) {
	for _, line := range []string{"nonsense --json", `join "x --json`, "-t mild --json"} {
		if request, err := Parse(line); err == nil || !request.JSON {
			t.Errorf("%q: got %+v, %v", line, request, err)
		}
	}
}

func TestErrorsRepeatNoSecret(t *testing.T) {
	for _, secret := range []string{"7777", "K7QM-2XVD-9HTB-RW4C", "KQMXVDHTBRWCKQMX"} {
		for _, form := range []string{
			"%", "mind %", "top %", "help %", "link a %", "admin %", "mind --%", "mind --as%", "mind --secrt=%",
			"mind --secret %", "mind --secret 1 2 3 %", "mild --secret x%", "mind --theme %", "race --time %", "top --secret %",
		} {
			line := strings.Replace(form, "%", secret, 1)
			if _, err := Parse(line); err == nil || strings.Contains(strings.ToUpper(err.Error()), secret[:4]) {
				t.Errorf("%q: got %v", line, err)
			}
		}
	}
}

func TestOtherToolsAreRefused(t *testing.T) {
	for _, line := range []string{"scp -t .", "/usr/lib/openssh/sftp-server", "rsync --server -e.L . x", "sh -c ls"} {
		if _, err := Parse(line); problem.CodeOf(err) != problem.Refused {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func TestHelpCoversTheTable(t *testing.T) {
	help := func(topic Name) string {
		var text strings.Builder
		WriteHelp(&text, topic, func(words string, _ bool) string { return words })
		return text.String()
	}
	overview := help("")
	for name, e := range commands {
		page := help(name)
		if !strings.Contains(overview, "\n  "+string(name)+" ") {
			t.Errorf("the overview lacks %s", name)
		}
		for _, o := range slices.Concat(e.ownOptions(), commonOptions) {
			read := (&Request{Name: name}).field(o.name) != nil || o.name == "help" ||
				commands[Name(o.name)].leaderboard != ""
			if !read || !strings.Contains(page, "  --"+o.name+" ") {
				t.Errorf("%s: --%s sets nothing, or is not on the page", name, o.name)
			}
		}
		for _, example := range e.examples {
			example, _, _ = strings.Cut(strings.ReplaceAll(example, "<", ">"), ">")
			if request, err := Parse(example); err != nil || request.Name != name {
				t.Errorf("example %q: got %s, %v", example, request.Name, err)
			}
		}
		for row := range strings.Lines(overview + page) {
			if len(row) > 81 {
				t.Errorf("wider than 80 columns: %q", row)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for line := range understood {
		f.Add(line)
	}
	for line := range misused {
		f.Add(line)
	}
	f.Add("a\x1b[2Jb --\x9b")
	f.Fuzz(func(t *testing.T, line string) {
		request, err := Parse(line)
		if _, known := commands[request.Name]; !known && (err == nil || request.Name != "") {
			t.Fatalf("the command is %q", request.Name)
		}
		if err != nil {
			if problem.CodeOf(err) == problem.Internal || strings.ContainsFunc(err.Error(), func(c rune) bool { return !unicode.IsPrint(c) }) {
				t.Fatalf("unfit to show: %q", err)
			}
			return
		}
		if e := commands[request.Name]; (e.takesVariant || e.variant != "") && request.Rules.Validate() != nil {
			t.Fatalf("the rules are %+v", request.Rules)
		}
		if request.Secret != "" {
			if _, err := game.New(request.Rules, request.Secret); err != nil {
				t.Fatal(err)
			}
		}
	})
}
