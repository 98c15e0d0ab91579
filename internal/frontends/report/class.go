package report

import (
	"cmp"
	"fmt"
	"strings"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

var classActions = map[string]handler{
	"":        define(inTurn(fetchClass), classText, classJSON),
	"new":     define(newClass, newClassText, func(c *Call, class classes.Summary) { c.emit(classObject(class)) }),
	"add":     define(addPupils, addedText, func(c *Call, added classes.Added) { cardsJSON(c, added.Cards) }),
	"code":    define(newPupilCode, pupilCodeText, cardsJSON),
	"rename":  renamePupil,
	"remove":  removePupil,
	"teacher": changeTeacher,
	"grades":  define(fetchGrades, gradesText, gradesJSON),
	"delete":  define(deleteClass, classDeletionText, classDeletionJSON),
}

func classObject(class classes.Summary) object {
	return object{"class", class.Code, "title", class.Title, "zone", jsonl.OrNull(class.Zone), "teaches", class.Teaches}
}

func newClass(c *Call) (classes.Summary, error) {
	return classes.New(c.Session, c.Request.Title, c.Request.Zone)
}

func newClassText(c *Call, class classes.Summary) {
	c.Say("%s", classTitle(class))
	c.Aside("To add its pupils: %s", c.Session.Invitation("class "+class.Code+" add --csv < roster.csv >> codes.csv"))
}

func classTitle(class classes.Summary) string {
	return fmt.Sprintf("Class %s: %s%s", class.Code, class.Title, phrase.If(class.Zone != "", " ("+class.Zone+")"))
}

func fetchClasses(c *Call) ([]classes.Summary, error) { return classes.List(c.Session) }

const noClasses = "You have no class. A teacher makes one with class new --title TEXT; " +
	"a pupil adds --as and their code."

func classesText(c *Call, list []classes.Summary) {
	printTable(c, "llrl", line.Cells("Class", "Title", "Pupils", "You"), list, func(class classes.Summary) []string {
		return line.Cells(class.Code, class.Title, class.Size, cmp.Or(class.OwnName, "teacher"))
	})
}

func listedClassObject(class classes.Summary) object {
	return object{classObject(class), "pupils", class.Size, jsonl.Optional("name", class.OwnName)}
}

func fetchClass(c *Call) (classes.Class, error) { return classes.Show(c.Session, c.Request.Class) }

func classText(c *Call, class classes.Class) {
	c.Say("%s", classTitle(class.Summary))
	c.Say("Taught by %s. %s, %s.", cmp.Or(strings.Join(class.Teachers, ", "), "nobody"),
		phrase.Plural(class.Size, "pupil"), phrase.Plural(len(class.Rooms), "room"))
	if class.Size > 0 {
		c.Say("")
		heading := line.Cells("Name", phrase.If(class.Teaches, "Id"), phrase.If(class.Teaches, "Email"))
		printTable(c, "lll", heading, class.Pupils,
			func(p classes.Pupil) []string { return line.Cells(p.Name, p.ID, p.Email) })
	}
	if len(class.Rooms) > 0 {
		c.Say("")
		printRooms(c, class.Rooms, "Set by", hostOf)
	}
}

func classJSON(c *Call, class classes.Class) {
	pupil := pupilObject
	if !class.Teaches {
		pupil = func(p classes.Pupil) object { return object{"name", p.Name} }
	}
	c.emit(classObject(class.Summary), "teachers", jsonl.Array(class.Teachers),
		"pupils", jsonl.List(class.Pupils, pupil), "rooms", jsonl.List(class.Rooms, roomObject))
}

func changeTeacher(c *Call) error {
	change, sentence := classes.AddTeacher, " now teaches the class, and is a host in all of its rooms."
	if c.Request.Remove {
		change, sentence = classes.RemoveTeacher, " no longer teaches the class."
	}
	name, err := change(c.Session, c.Request.Class, c.Request.Player)
	return c.done(err, name, name+sentence)
}

func deleteClass(c *Call) (classes.Deletion, error) {
	return classes.Delete(c.Session, c.Request.Class, c.Request.Yes)
}

func classDeletionText(c *Call, d classes.Deletion) {
	what := fmt.Sprintf("class %s (%s), with %s, %s and all their games and grades",
		d.Code, d.Title, phrase.Plural(d.Pupils, "pupil"), phrase.Plural(d.Rooms, "room"))
	if d.Done {
		c.Say("Erased %s.", what)
		return
	}
	c.Say("This would erase %s, for good.", what)
	c.Aside("Nothing has been erased. To go on, run it again with --yes.")
}

func classDeletionJSON(c *Call, d classes.Deletion) {
	c.emit(jsonl.Optional("done", phrase.If(d.Done, "delete")), "class", d.Code, "title", d.Title,
		"pupils", d.Pupils, "rooms", d.Rooms, "erased", d.Done)
}
