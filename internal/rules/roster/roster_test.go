package roster

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"codebreaker/internal/tools/problem"
)

func readAll(text string) (string, error) {
	entries, err := Read(strings.NewReader(text))
	var rows []string
	for _, e := range entries {
		rows = append(rows, strings.TrimRight(e.Name+"|"+e.ID+"|"+e.Email, "|"))
	}
	return strings.Join(rows, " / "), err
}

func TestRostersAsPeopleSaveThem(t *testing.T) {
	const clean = "name,id,email\nAda Lovelace,0042,ada@x.org\nZoë Müller,7,\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for want, texts := range map[string][]string{
		"Ada Lovelace|0042|ada@x.org / Zoë Müller|7": {
			clean, wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
			"sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
			"Students,,\nClass 9b, autumn\n,,\n" + strings.ReplaceAll(clean, "\n", "\n,,\n\n"),
			"E-mail;Form;Surname;First Name;Student ID\nada@x.org;9b;Lovelace;Ada;'0042\nn/a;9b;Müller;Zoe\u0308;7",
			"Name;Vorname;ID;Mail\nLovelace;Ada;=\"0042\";ada@x.org\nMüller;Zoë;7;-",
			"Student Name, Student #, Email Address, Notes\n\"Lovelace, Ada\", 0042, <ada@x.org>, \"two\nlines\"\n\"Müller, Zoë\", 7",
			"First name,Last name,ID number,Institution,Email address\nAda,Lovelace,0042,,ada@x.org\nZoë,Müller,7,,",
			"Name,ID,Email,Parent name,Parent email\nAda Lovelace,0042,ada@x.org,Anne,a@x.org\nName,ID,Email\nZoë Müller,7,,,,,",
			"Student,ID,SIS User ID,Email,Week 1\n    Points Possible,,,,10\n\"Lovelace, Ada\",1,0042,ada@x.org,\n" +
				"\"Müller, Zoë\",2,7,,\n\"Student, Test\",3,,,",
			"| name | id | email |\n|---|---|---|\n| Ada Lovelace | 0042 | ada@x.org |\n| Zoë Müller | 7 | |",
		},
		"Ada Lovelace / Zoë Müller": {
			"Ada Lovelace\nZoë Müller", " Ada  Lovelace,,\n\n,,\n# moved\nZoë\u00a0Müller\t\n", "Lovelace, Ada\n\"Müller,Zoë\"\n",
			"Class 9b\n\nName:\nLovelace, Ada\nMüller, Zoë", "1. Ada Lovelace\n2) Zoë Müller", "Name,\nLovelace, Ada\nMüller, Zoë",
		},
		"Sam Lee|1 / Sam Lee|2":        {"id\tname\n1\tSam Lee\n2\tSam Lee"},
		"Sam Lee / Julia Child":        {"name\nLee, Sam\nChild, Julia", "Year 9, autumn\nPupil, Form\nSam Lee, B\nJulia Child, B"},
		"Pupil 1 / Pupil 2":            {"Pupil 1\nPupil 2"},
		`Al King, Jr. / Bo "B" O'Neil`: {"Al King, Jr.\nBo \"B\" O'Neil", "name,id\n\"Al King, Jr.\",\nBo \"B\" O'Neil,"},
	} {
		for _, text := range texts {
			if got, err := readAll(text); got != want {
				t.Errorf("%q: got %q (%v), want %q", text, got, err, want)
			}
		}
	}
}

func TestALineThatCannotBeUsedIsNamed(t *testing.T) {
	var large strings.Builder
	for i := range MaxPupils + 1 {
		fmt.Fprintln(&large, "Pupil", i)
	}
	for text, want := range map[string]string{
		"":                                    "it has no names",
		"name,id\n":                           "it has no names",
		"PK\x03\x04":                          ".xlsx",
		"Ada\nZo\xeb":                         "line 2: this is not UTF-8",
		"Sam Lee\nAda\n\nsam lee":             `line 4: "sam lee" is on line 1 too`,
		"name,id\nSam,1\nSam,":                `line 3: "Sam" is on line 2 too`,
		"name,id\nSam,1\nAda,1":               `line 3: the id "1" is on line 2 too`,
		"name,id\n\n,1":                       "line 3: this row has no name",
		"name,id\nLee, Sam,1":                 "line 2: this has 3 cells",
		"name,id,email\nLee, Sam,1":           `line 2: "1" is not one email`,
		"name,id\nSam;1":                      "line 2: the cells here are not separated",
		"name,note\nSam,\"open\nAda,\nBo,":    "line 2: a quotation mark",
		"name,id\nSam,1.23457E+11":            "line 2: a spreadsheet has rounded",
		"name,id\nSam,1\nTotal: 1,":           "line 3: \"Total: 1\" is not a pupil's name",
		"name,id,name\nSam,1,Lee":             "line 1: columns 1 and 3",
		"Sam,Lee\nAda,King":                   "line 1: \"Sam,Lee\" is more than a name",
		"Called,Surname\nSam,Lee":             "line 1: there is a column of last names",
		"Bo O'Neil\nBo O’Neil":                "is on line 1 too",
		"Lee, Sam\nChild, Julia\nKing, Ada":   `line 2: "Child, Julia" may be a header or a pupil`,
		"Sam Lee\t1":                          "no line above names the columns",
		"Year 9 Maths\n\nSam\nAda":            "line 1: \"Year 9 Maths\" may be a title",
		"Sam\nA\x1b[2Jda":                     "line 2:",
		"Sam\n" + strings.Repeat("a", 41):     "1 to 40 characters",
		large.String():                        "line 501: a class has at most 500",
		strings.Repeat("Ada King\n", 1<<20/8): "larger than 1 MiB",
	} {
		got, err := readAll(text)
		if got != "" || problem.CodeOf(err) != problem.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %.60q and %v, want %q", text, got, err, want)
		}
	}
}
