package secrecy

import (
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// A pupil plays everywhere, and is managed by an admin. Then every other party looks wherever it can.
func TestAPupilsNameIDAndEmailStayInTheClass(t *testing.T) {
	t.Parallel()
	key := apptest.NewKey()
	server := apptest.Start(t, apptest.Options{Admin: key, Flags: []string{"--metrics-listen", "127.0.0.1:0"}})
	admin, teacher, outsider := server.Connect(apptest.Login{Key: key}), server.Player("teacher"), server.Player("outsider")
	field := func(name, json string) string {
		t.Helper()
		found := regexp.MustCompile(`"` + name + `":"([\w-]+)"`).FindStringSubmatch(json)
		if found == nil {
			t.Fatalf("no %s in %s", name, json)
		}
		return found[1]
	}
	code := field("class", teacher.Output("class new --title Year 9 --json"))
	class := "class " + code + " "
	cards := strings.Split(teacher.Run(class+"add --json", "name,id,email\nOttoline Zweig,QX7731,oz@school.example\nBo Chen,2,\n").Stdout, "\n")
	as, asClassmate := " --as "+field("code", cards[0]), " --as "+field("code", cards[1])
	homework := field("room", teacher.Output("assignment --json --class "+code))
	race := field("room", teacher.Start("race --json --no-play --class "+code).Stdout.Line())
	public := field("room", outsider.Output("challenge --secret 1122 --json"))

	pupil := server.Player("Zweig") // a school's login is often the pupil's name
	pupil.Output("link " + field("code", cards[0]))
	account := field("name", pupil.Output("whoami --json"))
	for _, command := range []string{"join " + homework, "join " + public, "mastermind --random", "daily", "challenge"} {
		pupil.Run(command+as, "1122\n/quit\n")
	}
	pupil.Start("join --json " + race).Stdout.WaitFor("Ottoline Zweig")
	for _, command := range []string{
		"room " + homework + " remove QX7731", "room " + homework + " readmit Ottoline Zweig", class + "code Ottolin",
		class + "rename QX7731 --name Ottoline Q. Zweig", class + "add",
		"admin kick Ottoline", "admin erase Ottoline", "admin erase Ottoline --yes", "admin ban Ottoline",
		"admin ban O.Zweig", "admin unban Ottoline", "admin show Ottoline", "admin void Ottoline", "admin unvoid Ottoline",
		"admin rename Ottoline Zweig", "admin kick Ottoline Zweig", "room " + homework + " rename QX7731 --name Zweig",
	} {
		admin.Run(command, "name,id\nOttoline Zweig,QX7731\nOttoline Zweig,QX7731")
	}

	look := func(c *apptest.Client, as string) (seen string) {
		for _, command := range []string{
			"top", "top --daily", "rooms", "classes", class, class + "grades", class + "code Ott", "stats " + account,
			"results " + public, "results " + homework, "results --detail " + homework, "results " + race,
			"results --detail " + race, "room " + race + " remove Ott", "menu",
		} {
			for _, format := range []string{"", " --json"} {
				result := c.Run(command+format+as, "")
				seen += result.Stdout + result.Stderr
			}
		}
		return seen
	}
	outside, inside := look(outsider, ""), look(server.Guest("guest"), asClassmate)
	for _, command := range []string{"watch " + race, "watch " + homework, "join " + race} {
		result := outsider.Terminal(command, apptest.PTY{}).Wait()
		apptest.WantContains(t, result.Stdout+result.Stderr, "is for one class")
	}
	apptest.WantContains(t, outside, account)
	apptest.WantContains(t, inside, "Ottoline")
	apptest.WantContains(t, look(teacher, ""), "Ottoline", "QX7731", "oz@school")
	_, metrics := server.Get("/metrics")
	pupil.Close()
	server.Stop()
	apptest.WantContains(t, server.Log.String(), "class rename", "command=kick", "command=unban", account)

	private, all := regexp.MustCompile(`(?i).*(QX7731|oz@school).*`), regexp.MustCompile(`(?i).*(Ottoline|Zweig|QX7731|oz@school).*`)
	for where, found := range map[string]string{
		"an outsider": all.FindString(outside), "a classmate": private.FindString(inside),
		"the log": all.FindString(server.Log.String()), "the metrics": all.FindString(metrics),
	} {
		if found != "" {
			t.Errorf("%s got %s", where, found)
		}
	}
}
