package report

import (
	"cmp"
	"fmt"
	"slices"

	"codebreaker/internal/features/admin"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

func runAdmin(c *Call) (err error) {
	if c.admin, err = admin.Open(c.Session); err != nil {
		return err
	}
	return c.run(adminActions, c.Request.Action)
}

var adminActions = map[string]handler{
	"status": define(func(c *Call) (admin.Status, error) { return c.admin.Status(), nil }, statusText, statusJSON),
	"who":    list(fetchWho, "Nobody is on.", whoText, whoObject),
	"bans":   list(fetchBans, "Nobody is banned.", bansText, banObject),
	"rooms":  list(fetchOpenRooms, "No room is open.", adminRoomsText, roomObject),
	"show":   define(fetchProfile, profileText, profileJSON),
	"find":   define(inTurn(findPlayers), foundText, foundJSON),
	"erase":  define(erase, erasureText, erasureJSON),
	"void":   voidGames(true, "Voided"),
	"unvoid": voidGames(false, "Restored"),
	"say":    func(c *Call) error { return c.done(c.admin.Say(c.Request.Text), "", "Sent to everyone who is on.") },
	"kick": func(c *Call) error {
		name := c.Request.Player
		count, err := c.admin.Kick(name)
		return c.done(err, name, "Kicked "+name+" ("+phrase.Plural(count, "connection")+").", "count", count)
	},
	"ban": func(c *Call) error {
		ban, err := c.admin.Ban(c.Request.Player, c.Request.Time, c.Request.Text)
		spared := phrase.If(ban.SparesAdmin, " But no ban holds for an admin's key, "+
			"which can still play and run admin: take it out of --admin-keys, and send SIGHUP.")
		return c.done(err, ban.Target, "Banned "+ban.Target+untilText(ban)+"."+spared)
	},
	"unban": func(c *Call) error {
		target := c.Request.Player
		return c.done(c.admin.Unban(target), target, "Lifted the ban on "+target+".")
	},
	"rename": func(c *Call) error {
		name, err := c.admin.Rename(c.Request.Player, c.Request.Text)
		return c.done(err, name, c.Request.Player+" is now "+name+".")
	},
}

func voidGames(voided bool, verb string) handler {
	return func(c *Call) error {
		name := c.Request.Player
		count, err := c.admin.Void(name, voided)
		return c.done(err, name, verb+" "+phrase.Plural(count, "game")+" of "+name+".", "count", count)
	}
}

func statusText(c *Call, status admin.Status) {
	rows := line.Table{Aligns: "ll"}
	rows.Add("Node", fmt.Sprintf("%s (%s in all)", status.Node, phrase.Plural(status.Nodes, "node")))
	rows.Add("Uptime", phrase.Duration(status.Uptime))
	rows.Add("Store", phrase.Either(status.StoreOK, "ok", "failing"))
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

func fetchWho(c *Call) ([]admin.Connection, error) { return c.admin.Who() }

func whoText(c *Call, connections []admin.Connection) {
	inRooms := slices.ContainsFunc(connections, func(who admin.Connection) bool { return who.Room != "" })
	heading := line.Cells("Name", "Doing", "Address", "For", "Node", "Key",
		phrase.If(inRooms, "Room"), phrase.If(inRooms, "As"))
	now := c.Session.Now()
	printTable(c, "lllrllll", heading, connections, func(who admin.Connection) []string {
		return line.Cells(who.Name, who.Activity, who.Address, phrase.Duration(now.Sub(who.Since)), who.Node,
			cmp.Or(who.Fingerprint, "none"), who.Room, who.RoomName)
	})
}

func whoObject(who admin.Connection) object {
	return object{"name", who.Name, "activity", who.Activity, "address", who.Address,
		"key", jsonl.OrNull(who.Fingerprint), "node", who.Node, "since", jsonl.Time(who.Since),
		"room", jsonl.OrNull(who.Room), "room_name", jsonl.OrNull(who.RoomName)}
}

func untilText(ban admin.Ban) string {
	return phrase.If(!ban.Until.IsZero(), " until "+timeText(ban.Until)+" UTC")
}

func fetchBans(c *Call) ([]admin.Ban, error) { return c.admin.Bans() }

func bansText(c *Call, bans []admin.Ban) {
	printTable(c, "lll", nil, bans, func(ban admin.Ban) []string {
		return line.Cells(ban.Target, "since "+timeText(ban.Since)+" UTC"+untilText(ban), ban.Reason)
	})
}

func banObject(ban admin.Ban) object {
	return object{"target", ban.Target, "network", ban.Network, "since", jsonl.Time(ban.Since),
		jsonl.Optional("until", jsonl.Time(ban.Until)), jsonl.Optional("reason", ban.Reason)}
}
