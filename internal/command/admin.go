package command

import (
	"cmp"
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
	options: []option{
		{name: "for", value: "TIME", greedy: true, help: "ban: how long, like 12h or 7d (default for ever)", set: setDuration},
		{name: "reason", value: "TEXT", greedy: true, help: "ban: what the banned are told", set: func(r *Request, value string) error { r.Text = value; return nil }},
		{name: "guests", help: "erase: guests, in place of NAME; needs --since", set: flag(func(r *Request) *bool { return &r.Guests })},
		{name: "since", value: "TIME", greedy: true, help: "erase: those first stored within this time, like 1h", set: setDuration},
		{name: "yes", help: "erase: go ahead, as it cannot be undone", set: flag(func(r *Request) *bool { return &r.Yes })},
	},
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
	AdminUnvoid Action = "unvoid"
	AdminRooms  Action = "rooms"
	AdminShow   Action = "show"
	AdminErase  Action = "erase"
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
	AdminRename: {"OLD NEW", "change a player's name, and retire the old one"},
	AdminVoid:   {"NAME", "strike a player's results, in rooms too"},
	AdminUnvoid: {"NAME", "undo void"},
	AdminRooms:  {"", "the rooms that have not ended"},
	AdminShow:   {"NAME", "a player's keys, ranks, rooms and latest games"},
	AdminErase:  {"NAME", "say what erasing a player would take; --yes does it"},
}

// actionOptions names the one action that each option is for.
var actionOptions = map[string]Action{"for": AdminBan, "reason": AdminBan, "guests": AdminErase, "since": AdminErase, "yes": AdminErase}

func setDuration(r *Request, value string) (err error) {
	r.Time, err = typed.ParseDuration(value)
	return err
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
	misplaced := slices.IndexFunc(p.given, func(g given) bool { return !isCommon(g.name) && actionOptions[g.name] != p.Action })
	switch {
	case text == "":
		return usage("admin needs an action: %s", all)
	case !known:
		return usage("unknown action%s%s (the actions are %s)", quoteIfHarmless(text), didYouMean("", fold(text), actionWords()), all)
	case misplaced >= 0:
		option := p.given[misplaced].name
		return usage("--%s is for admin %s, not admin %s", option, actionOptions[option], p.Action)
	case p.Guests != p.has("since") || p.Guests && len(p.args) > 0:
		return usage("usage: admin erase NAME, or admin erase --guests --since TIME")
	case p.Guests:
	case p.Action == AdminSay && len(p.args) > 0:
		p.Text, p.args = strings.Join(p.args, " "), nil
	case len(p.args) != len(strings.Fields(action.args)):
		return usage("usage: %s", strings.TrimSpace(fmt.Sprintf("admin %s %s", p.Action, action.args)))
	default:
		p.Player = typed.Fold(p.next()) // names and addresses are ASCII
		p.Text = cmp.Or(p.next(), p.Text)
	}
	return nil
}
