package durability

import (
	"slices"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func init() { fixtureParts = append(fixtureParts, fixturePart{makeClass, checkClass}) }

// makeClass has twins, a co-teacher, and an assignment that both twins have begun.
func makeClass(t *testing.T, run func(name, command, input string) string) {
	type reply struct{ Class, Code, Room string }
	code := parseLines[reply](t, run("tessa", "class new --title Year 9 --zone Europe/Paris --json", ""))[0].Class
	cards := parseLines[reply](t, run("tessa", "class "+code+" add --json", "name,id,email\nSam Lee,007,sam@school.example\nSam Lee,8,\n"))
	run("theo", "name theo", "")
	run("tessa", "class "+code+" teacher theo", "")
	room := parseLines[reply](t, run("tessa", "assignment --json --rounds 2 --title Sums --class "+code, ""))[0].Room
	run("sam", "link "+cards[0].Code, "")
	run("sam", "join "+room, "/quit\n")
	run("sam", "join "+room+" --as "+cards[1].Code, "/quit\n")
}

func checkClass(t *testing.T, server *apptest.Server, records []record) {
	if !slices.ContainsFunc(records, func(r record) bool { return r.Type == "class" }) {
		return // format 2 had none
	}
	code := find(t, records, func(r record) bool { return r.Type == "class" }).Code
	theo := server.Connect(loginOf(t, "theo"))
	wantContains(t, theo.Output("class "+code+" --json"), `"zone":"Europe/Paris"`, `"teachers":["tessa","theo"]`)
	wantContains(t, theo.Output("class "+code+" grades --json"), `"name":"Sam Lee","id":"007","email":"sam@school.example"`,
		`"name":"Sam Lee","id":"8"`, `"title":"Sums","grade":0,"played":1`)
	wantContains(t, server.Connect(loginOf(t, "sam")).Output("classes"), "Year 9", "Sam Lee")
}
