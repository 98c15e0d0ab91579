package report

import (
	"cmp"
	"fmt"
	"slices"

	"codebreaker/internal/features/admin"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

func init() {
	reports[command.Admin] = func(c *Call) (err error) {
		c.admin, err = admin.Open(c.Session)
		if err != nil {
			return err
		}
		return runFrom(adminActions, c.Request.Action, c)
	}
}

var adminActions = map[command.Action]handler{
	command.AdminStatus: define(func(c *Call) (admin.Status, error) {
		return c.admin.Status(), nil
	}, statusText, statusJSON),
	command.AdminWho:  define(func(c *Call) ([]admin.Connection, error) { return c.admin.Who() }, whoText, whoJSON),
	command.AdminBans: define(func(c *Call) ([]admin.Ban, error) { return c.admin.Bans() }, bansText, bansJSON),
	command.AdminSay: action(func(c *Call) (ActionResult, error) {
		return ActionResult{Sentence: "Sent to everyone who is on."}, c.admin.Say(c.Request.Text)
	}),
	command.AdminKick: action(func(c *Call) (ActionResult, error) {
		name := c.Request.Player
		count, err := c.admin.Kick(name)
		return ActionResult{name, &count, "Kicked " + name + " (" + phrase.Plural(count, "connection") + ")."}, err
	}),
	command.AdminBan: action(func(c *Call) (ActionResult, error) {
		ban, err := c.admin.Ban(c.Request.Player, c.Request.Time, c.Request.Text)
		spared := phrase.If(ban.SparesAdmin, " But no ban holds for an admin's key, "+
			"which can still play and run admin: take it out of --admin-keys, and send SIGHUP.")
		return ActionResult{Target: ban.Target, Sentence: "Banned " + ban.Target + untilText(ban) + "." + spared}, err
	}),
	command.AdminUnban: action(func(c *Call) (ActionResult, error) {
		target := c.Request.Player
		return ActionResult{Target: target, Sentence: "Lifted the ban on " + target + "."}, c.admin.Unban(target)
	}),
	command.AdminRename: action(func(c *Call) (ActionResult, error) {
		name, err := c.admin.Rename(c.Request.Player, c.Request.Text)
		return ActionResult{Target: name, Sentence: c.Request.Player + " is now " + name + "."}, err
	}),
	command.AdminVoid: action(func(c *Call) (ActionResult, error) {
		name := c.Request.Player
		count, err := c.admin.Void(name, true)
		return ActionResult{name, &count, "Voided " + phrase.Plural(count, "game") + " of " + name + "."}, err
	}),
	command.AdminUnvoid: action(func(c *Call) (ActionResult, error) {
		name := c.Request.Player
		count, err := c.admin.Void(name, false)
		return ActionResult{name, &count, "Restored " + phrase.Plural(count, "game") + " of " + name + "."}, err
	}),
	command.AdminRooms: define(func(c *Call) ([]rooms.Listing, error) {
		return c.admin.Rooms()
	}, adminRoomsText, roomsJSON),
	command.AdminShow: define(func(c *Call) (admin.Profile, error) {
		return c.admin.Show(c.Request.Player)
	}, profileText, profileJSON),
	command.AdminFind:  define(inTurn(findPlayers), foundText, foundJSON),
	command.AdminErase: define(erase, erasureText, erasureJSON),
}

func statusText(c *Call, status admin.Status) {
	rows := line.Table{Aligns: "ll"}
	rows.Add("Node", fmt.Sprintf("%s (%s in all)", status.Node, phrase.Plural(status.Nodes, "node")))
	rows.Add("Uptime", phrase.Duration(status.Uptime))
	rows.Add("Store", map[bool]string{true: "ok", false: "failing"}[status.StoreOK])
	rows.Add("Online", status.Online)
	rows.Add("Rooms", status.Rooms)
	rows.Add("Leaderboards", status.Leaderboards)
	rows.Add("Solver queue", status.SolverQueue)
	rows.Print(c.Out)
}

func statusJSON(c *Call, s admin.Status) {
	c.emit("node", s.Node, "nodes", s.Nodes, "uptime_seconds", jsonl.Seconds(s.Uptime), "store_ok", s.StoreOK,
		"online", s.Online, "rooms", s.Rooms, "boards", s.Leaderboards, "solver_queue", s.SolverQueue)
}

func whoText(c *Call, connections []admin.Connection) {
	if len(connections) == 0 {
		c.Aside("Nobody is on.")
		return
	}
	inRooms := slices.ContainsFunc(connections, func(who admin.Connection) bool { return who.Room != "" })
	heading := line.Cells("Name", "Doing", "Address", "For", "Node", "Key",
		phrase.If(inRooms, "Room"), phrase.If(inRooms, "As"))
	now := c.Session.Now()
	line.PrintRows(c.Out, "lllrllll", heading, paced(c, slices.Values(connections)), func(who admin.Connection) []string {
		return line.Cells(who.Name, who.Activity, who.Address, phrase.Duration(now.Sub(who.Since)), who.Node,
			cmp.Or(who.Fingerprint, "none"), who.Room, who.RoomName)
	})
}

func whoJSON(c *Call, connections []admin.Connection) {
	for who := range paced(c, slices.Values(connections)) {
		c.emit("name", who.Name, "activity", who.Activity, "address", who.Address, "key", jsonl.OrNull(who.Fingerprint),
			"node", who.Node, "since", jsonl.Time(who.Since),
			"room", jsonl.OrNull(who.Room), "room_name", jsonl.OrNull(who.RoomName))
	}
}

func untilText(ban admin.Ban) string {
	return phrase.If(!ban.Until.IsZero(), " until "+timeText(ban.Until)+" UTC")
}

func bansText(c *Call, bans []admin.Ban) {
	if len(bans) == 0 {
		c.Aside("Nobody is banned.")
	}
	rows := line.Table{Aligns: "lll"}
	for _, ban := range bans {
		rows.Add(ban.Target, "since "+timeText(ban.Since)+" UTC"+untilText(ban), ban.Reason)
	}
	rows.Print(c.Out)
}

func bansJSON(c *Call, bans []admin.Ban) {
	for _, ban := range bans {
		c.emit("target", ban.Target, "network", ban.Network, "since", jsonl.Time(ban.Since),
			jsonl.Optional("until", jsonl.Time(ban.Until)), jsonl.Optional("reason", ban.Reason))
	}
}
