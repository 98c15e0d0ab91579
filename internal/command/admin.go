package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"codebreaker/internal/typed"
)

// actions is admin's own table.
var actions = map[Action]struct {
	args    string // what it takes: nothing, TEXT, or one word for each name here
	summary string
}{
	AdminStatus: {"", "players, rooms, uptime and the store"},
	AdminWho:    {"", "who is connected"},
	AdminSay:    {"TEXT", "tell every player something"},
	AdminKick:   {"NAME", "end a player's connections"},
	AdminBan:    {"NAME|CIDR", "keep a player or a network out"},
	AdminUnban:  {"NAME|CIDR", "lift a ban"},
	AdminBans:   {"", "list the bans"},
	AdminRename: {"OLD NEW", "change a player's name"},
	AdminVoid:   {"NAME", "strike a player's results"},
}

// Actions lists admin's actions in alphabetical order.
func Actions() []Action { return slices.Sorted(maps.Keys(actions)) }

func actionWords() []string {
	var words []string
	for _, action := range Actions() {
		words = append(words, string(action))
	}
	return words
}

func describeActions() string {
	lines := []string{"Each action is logged."}
	for _, word := range actionWords() {
		action := actions[Action(word)]
		lines = append(lines, fmt.Sprintf("  %-18s%s", word+" "+action.args, action.summary))
	}
	return strings.Join(lines, "\n")
}

func readAction(d *draft) error {
	text := d.next()
	d.Action = Action(fold(text))
	action, known := actions[d.Action]
	all := strings.Join(actionWords(), ", ")
	switch {
	case text == "":
		return usage("admin needs an action: %s", all)
	case !known:
		return usage("unknown action%s%s (the actions are %s)", mention(text), didYouMean("", fold(text), actionWords()), all)
	case d.Action == AdminSay && len(d.args) > 0:
		d.Text, d.args = strings.Join(d.args, " "), nil
	case len(d.args) != len(strings.Fields(action.args)):
		return usage("usage: %s", strings.TrimSpace(fmt.Sprintf("admin %s %s", d.Action, action.args)))
	default:
		d.Player = typed.Fold(d.next()) // names and addresses are ASCII
		d.Text = d.next()
	}
	return nil
}
