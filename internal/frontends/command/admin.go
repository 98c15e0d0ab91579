package command

import (
	"cmp"
	"slices"
	"strings"

	"codebreaker/internal/tools/typed"
)

var adminCommand = spec{
	name:    Admin,
	args:    "ACTION",
	summary: "run the server; for the operator's keys alone",
	details: "Each action is logged.\n" + adminActions.help("", 18),
	read:    readAdminAction,
	options: []option{
		{name: "for", value: "TIME", greedy: true, help: "ban: how long, like 12h or 7d (default for ever)"},
		{name: "reason", value: "TEXT", greedy: true, help: "ban: what the banned are told"},
		{name: "guests", help: "erase: guests, in place of NAME; needs --since"},
		{name: "since", value: "TIME", greedy: true, help: "erase: those first stored within this time, like 1h"},
		{name: "yes", help: "erase: go ahead, as it cannot be undone"},
	},
}

// An action's args say what it takes. TEXT is the rest of the line, and any other word stands for one argument.
var adminActions = actionTable{
	{"ban", "NAME|CIDR", "keep a player or a network out"},
	{"bans", "", "list the bans"},
	{"erase", "NAME", "say what erasing a player would take; --yes does it"},
	{"find", "TEXT", "players by part of a name, in rooms and classes too"},
	{"kick", "NAME", "end a player's connections"},
	{"rename", "OLD NEW", "change a player's name, and retire the old one"},
	{"rooms", "", "the rooms that have not ended"},
	{"say", "TEXT", "tell every player something"},
	{"show", "NAME", "a player's keys, ranks, rooms and latest games"},
	{"status", "", "players, rooms, uptime and the store"},
	{"unban", "NAME|CIDR", "lift a ban"},
	{"unvoid", "NAME", "undo void"},
	{"void", "NAME", "void a player's results, in rooms too"},
	{"who", "", "who is connected"},
}

// actionOptions names the one action that each option is for.
var actionOptions = map[string]string{
	"for": "ban", "reason": "ban", "guests": "erase", "since": "erase", "yes": "erase",
}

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
	case p.Guests: // it takes no argument
	case wants == "TEXT" && len(p.args) > 0:
		p.Text, p.args = strings.Join(p.args, " "), nil
	case len(p.args) != len(strings.Fields(wants)):
		return actionUsage("admin", p.Action, wants)
	default:
		p.Player = typed.Fold(p.next()) // names and addresses are ASCII
		p.Text = cmp.Or(p.next(), p.Text)
	}
	return nil
}
