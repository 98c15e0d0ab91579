package command

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/tools/typed"
)

// The commands of classes.
const (
	Class   Name = "class"
	Classes Name = "classes"
)

// The actions of class. ClassShow has no word.
const (
	ClassShow    Action = ""
	ClassNew     Action = "new"
	ClassAdd     Action = "add"
	ClassCode    Action = "code"
	ClassRename  Action = "rename"
	ClassRemove  Action = "remove"
	ClassTeacher Action = "teacher"
	ClassGrades  Action = "grades"
	ClassDelete  Action = "delete"
)

var classActions = actionTable{
	{ClassAdd, "", "read a roster from input, and print the new codes"},
	{ClassCode, "NAME", "give a pupil a new code, and end the old one"},
	{ClassRename, "NAME --name NEW", "change a pupil's name, in the class's rooms too"},
	{ClassRemove, "NAME", "erase a pupil, with their grades"},
	{ClassTeacher, "ACCOUNT", "add a co-teacher or, with --remove, drop one"},
	{ClassGrades, "", "the gradebook"},
	{ClassDelete, "", "say what would go; with --yes, erase it all"},
}

// classOptionsOf says which actions take each option.
var classOptionsOf = map[string][]Action{
	"title": {ClassNew}, "zone": {ClassNew}, "name": {ClassRename}, "remove": {ClassTeacher},
	"csv": {ClassAdd, ClassCode, ClassGrades}, "for": {ClassGrades}, "yes": {ClassDelete, ClassRemove},
}

var classCommand = spec{
	name:    Class,
	args:    "CLASS [ACTION]",
	summary: "make a class with class new, or manage one",
	details: "class new --title TEXT makes a class, and prints its code. class CLASS shows its\n" +
		"pupils, teachers and rooms. assignment --class CLASS sets it homework.\n" +
		classActions.help("", 23) + "\n" +
		"A roster is a list of names, or a table with name, id and email columns.\n" +
		"NAME is a pupil's name or id. Pupils come in with --as and their code.",
	options: []option{
		{
			name: "title", value: "TEXT", greedy: true,
			help: "for new: what the class is called",
			set:  func(r *Request, value string) error { r.Title = value; return nil },
		},
		{name: "zone", value: "ZONE", help: "for new: its deadlines' time zone, like Europe/Paris", set: setZone},
		{name: "name", value: "NEW", greedy: true, help: "for rename: the new name", set: nameOption.set},
		{name: "remove", help: "for teacher: drop the teacher", set: flag(func(r *Request) *bool { return &r.Remove })},
		{name: "csv", help: "for add, code and grades: write CSV", set: flag(func(r *Request) *bool { return &r.CSV })},
		{
			name: "for", value: "SYSTEM", greedy: true,
			help: "for grades: CSV to import into moodle or canvas",
			set:  oneOf([]string{"moodle", "canvas"}, func(r *Request) *string { return &r.System }),
		},
		{name: "yes", help: "for delete: go ahead", set: flag(func(r *Request) *bool { return &r.Yes })},
	},
	read: readClass,
	examples: []string{
		"class new --title Year 9 Maths --zone Europe/London",
		"class CLASS add --csv < roster.csv > codes.csv",
		"class CLASS grades --csv > grades.csv",
	},
}

var classesCommand = spec{name: Classes, summary: "the classes that you teach or are in"}

var classOption = option{
	name: "class", value: "CLASS",
	help: "for that class's pupils alone, under their roster names",
	set:  func(r *Request, value string) error { r.Class = typed.Fold(value); return nil },
}

func setZone(r *Request, value string) (err error) {
	r.Zone, err = typed.ParseZone(value)
	return err
}

func readClass(p *parser) (err error) {
	first, wants := p.next(), ""
	switch word := fold(first); {
	case word == "":
		return usage("class needs a class's code, or new; classes lists yours")
	case Action(word) == ClassNew:
		p.Action, wants = ClassNew, "--title TEXT"
	case slices.Contains(classActions.words(), word):
		return usage("the class's code comes first: class CLASS %s", word)
	default:
		if p.Class = typed.Fold(first); len(p.args) > 0 {
			wants, err = p.needAction(classActions, "an action")
		}
	}
	if err != nil {
		return err
	}
	for _, g := range p.given {
		if actions, own := classOptionsOf[g.name]; own && !slices.Contains(actions, p.Action) {
			return usage("--%s goes with %s (help class lists the actions)", g.typed, actions[0])
		}
	}
	p.Player, p.args, p.CSV = strings.Join(p.args, " "), nil, p.CSV || p.System != ""
	switch named := wants != "" && p.Action != ClassNew; {
	case p.CSV && p.JSON:
		return usage("--json cannot be given with --csv or --for")
	case p.Action == ClassAdd && p.Player != "":
		return usage("add reads the roster from its input: class CLASS add < FILE")
	case named != (p.Player != ""), p.Action == ClassRename && p.RoomName == "", p.Action == ClassNew && p.Title == "":
		code := " CLASS"
		if p.Action == ClassNew {
			code = ""
		}
		return usage("usage: %s", strings.TrimSpace(fmt.Sprintf("class%s %s %s", code, p.Action, wants)))
	}
	return nil
}
