package command

import (
	"slices"
	"strings"
)

var classActions = actionTable{
	{"add", "", "read a roster from input, and print the new codes"},
	{"code", "NAME", "give a pupil a new code, and end the old one"},
	{"rename", "NAME --name NEW", "change a pupil's name, in the class's rooms too"},
	{"remove", "NAME", "erase a pupil, with their grades"},
	{"teacher", "ACCOUNT", "add a co-teacher or, with --remove, drop one"},
	{"grades", "", "the gradebook"},
	{"delete", "", "say what would go; with --yes, erase it all"},
}

// classOptionsOf says which actions take each option.
var classOptionsOf = map[string][]string{
	"title": {"new"}, "zone": {"new"}, "name": {"rename"}, "remove": {"teacher"},
	"csv": {"add", "code", "grades"}, "for": {"grades"}, "yes": {"delete", "remove"},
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
		{name: "title", value: "TEXT", greedy: true, help: "for new: what the class is called"},
		{name: "zone", value: "ZONE", help: "for new: its deadlines' time zone, like Europe/Paris"},
		{name: "name", value: "NEW", greedy: true, help: "for rename: the new name"},
		{name: "remove", help: "for teacher: drop the teacher"},
		{name: "csv", help: "for add, code and grades: write CSV"},
		{
			name: "for", value: "SYSTEM", greedy: true, choices: []string{"moodle", "canvas"},
			help: "for grades: CSV to import into moodle or canvas",
		},
		{name: "yes", help: "for delete: go ahead"},
	},
	place: true, read: readClass,
	examples: []string{
		"class new --title Year 9 Maths --zone Europe/London",
		"class CLASS add --csv < roster.csv >> codes.csv",
		"class CLASS grades --csv > grades.csv",
	},
}

var classOption = option{
	name: "class", value: "CLASS",
	help: "for that class's pupils alone, under their roster names",
}

func readClass(p *parser) (err error) {
	first, prefix, wants := p.next(), "class CLASS", ""
	switch word := fold(first); {
	case word == "":
		return usage("class needs a class's code, or new; classes lists yours")
	case word == "new":
		p.Action, prefix, wants = word, "class", "--title TEXT"
	case slices.Contains(classActions.words(), word):
		return usage("the class's code comes first: class CLASS %s", word)
	default:
		if p.Class = first; len(p.args) > 0 {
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
	switch named := wants != "" && p.Action != "new"; {
	case p.CSV && p.JSON:
		return usage("--json cannot be given with --csv or --for")
	case p.Action == "add" && p.Player != "":
		return usage("add reads the roster from its input: class CLASS add < FILE")
	case named != (p.Player != ""), p.Action == "rename" && p.RoomName == "", p.Action == "new" && p.Title == "":
		return actionUsage(prefix, p.Action, wants)
	}
	return nil
}
