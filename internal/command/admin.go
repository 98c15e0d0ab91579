package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"codebreaker/internal/typed"
)

// Admin is the operator's command.
const Admin Name = "admin"

var adminCommand = spec{
	name:    Admin,
	args:    "ACTION",
	summary: "run the server; for the operator's keys alone",
	details: describeActions(), read: readAction,
}

// Action is a subcommand of admin.
type Action string

// The admin actions.
const (
	AdminStatus Action = "status"
	AdminWho    Action = "who"
	AdminSay    Action = "say"
	AdminKick   Action = "kick"
	AdminBan    Action = "ban"
	AdminUnban  Action = "unban"
	AdminBans   Action = "bans"
	AdminRename Action = "rename"
	AdminVoid   Action = "void"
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

func readAction(p *parser) error {
	text := p.next()
	p.Action = Action(fold(text))
	action, known := actions[p.Action]
	all := strings.Join(actionWords(), ", ")
	switch {
	case text == "":
		return usage("admin needs an action: %s", all)
	case !known:
		return usage("unknown action%s%s (the actions are %s)", quoteIfHarmless(text), didYouMean("", fold(text), actionWords()), all)
	case p.Action == AdminSay && len(p.args) > 0:
		p.Text, p.args = strings.Join(p.args, " "), nil
	case len(p.args) != len(strings.Fields(action.args)):
		return usage("usage: %s", strings.TrimSpace(fmt.Sprintf("admin %s %s", p.Action, action.args)))
	default:
		p.Player = typed.Fold(p.next()) // names and addresses are ASCII
		p.Text = p.next()
	}
	return nil
}
