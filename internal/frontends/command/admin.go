package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/tools/typed"
)

// Admin is the operator's command.
const Admin Name = "admin"

var adminCommand = spec{
	name:    Admin,
	args:    "ACTION",
	summary: "run the server; for the operator's keys alone",
	details: "Each action is logged.\n" + adminActions.help("", 18),
	read:    readAdminAction,
	options: []option{
		{
			name: "for", value: "TIME", greedy: true, help: "ban: how long, like 12h or 7d (default for ever)", set: setDuration,
		},
		{
			name: "reason", value: "TEXT", greedy: true, help: "ban: what the banned are told",
			set: func(r *Request, value string) error { r.Text = value; return nil },
		},
		{
			name: "guests", help: "erase: guests, in place of NAME; needs --since",
			set: flag(func(r *Request) *bool { return &r.Guests }),
		},
		{
			name: "since", value: "TIME", greedy: true,
			help: "erase: those first stored within this time, like 1h", set: setDuration,
		},
		{name: "yes", help: "erase: go ahead, as it cannot be undone", set: flag(func(r *Request) *bool { return &r.Yes })},
	},
}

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
	AdminFind   Action = "find"
)

// An admin action's args are nothing, TEXT, or one word for each name.
var adminActions = actionTable{
	{AdminBan, "NAME|CIDR", "keep a player or a network out"},
	{AdminBans, "", "list the bans"},
	{AdminErase, "NAME", "say what erasing a player would take; --yes does it"},
	{AdminFind, "TEXT", "players by part of a name, in rooms and classes too"},
	{AdminKick, "NAME", "end a player's connections"},
	{AdminRename, "OLD NEW", "change a player's name, and retire the old one"},
	{AdminRooms, "", "the rooms that have not ended"},
	{AdminSay, "TEXT", "tell every player something"},
	{AdminShow, "NAME", "a player's keys, ranks, rooms and latest games"},
	{AdminStatus, "", "players, rooms, uptime and the store"},
	{AdminUnban, "NAME|CIDR", "lift a ban"},
	{AdminUnvoid, "NAME", "undo void"},
	{AdminVoid, "NAME", "void a player's results, in rooms too"},
	{AdminWho, "", "who is connected"},
}

// actionOptions names the one action that each option is for.
var actionOptions = map[string]Action{
	"for": AdminBan, "reason": AdminBan, "guests": AdminErase, "since": AdminErase, "yes": AdminErase,
}

func setDuration(r *Request, value string) (err error) {
	r.Time, err = typed.ParseDuration(value)
	return err
}

// AdminActions lists admin's actions.
func AdminActions() []string { return adminActions.words() }

func readAdminAction(p *parser) error {
	wants, err := p.needAction(adminActions, "an action")
	if err != nil {
		return err
	}
	misplaced := slices.IndexFunc(p.given,
		func(g given) bool { return !isCommon(g.name) && actionOptions[g.name] != p.Action })
	switch {
	case misplaced >= 0:
		option := p.given[misplaced].name
		return usage("--%s is for admin %s, not admin %s", option, actionOptions[option], p.Action)
	case p.Guests != p.has("since") || p.Guests && len(p.args) > 0:
		return usage("usage: admin erase NAME, or admin erase --guests --since TIME")
	case p.Guests:
	case wants == "TEXT" && len(p.args) > 0:
		p.Text, p.args = strings.Join(p.args, " "), nil
	case len(p.args) != len(strings.Fields(wants)):
		return usage("usage: %s", strings.TrimSpace(fmt.Sprintf("admin %s %s", p.Action, wants)))
	default:
		p.Player = typed.Fold(p.next()) // names and addresses are ASCII
		p.Text = cmp.Or(p.next(), p.Text)
	}
	return nil
}
