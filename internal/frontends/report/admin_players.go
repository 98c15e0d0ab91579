package report

import (
	"fmt"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/admin"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

func fetchOpenRooms(c *Call) ([]rooms.Listing, error) { return c.admin.Rooms() }

func adminRoomsText(c *Call, list []rooms.Listing) { printRooms(c, list, "Host", hostOf) }

func fetchProfile(c *Call) (admin.Profile, error) { return c.admin.Show(c.Request.Player) }

func profileText(c *Call, p admin.Profile) {
	c.Say("%s%s, since %s UTC", p.Name, phrase.If(p.Guest, " (a guest)"), timeText(p.CreatedAt))
	// section prints a heading, and reports whether anything goes under it.
	section := func(title string, count int) bool {
		c.Say("\n%s%s", title, phrase.If(count == 0, ": none"))
		return count > 0
	}
	if section("Keys", len(p.Keys)) {
		keysText(c, p.Keys)
	}
	if section("Ranks", len(p.Ranked)) {
		for _, rank := range p.Ranked {
			c.Say("Number %d of %d in %s", rank.Row.Rank, rank.Players, line.LeaderboardTitle(rank.Key))
		}
	}
	if section("Latest rooms", len(p.Rooms)) {
		adminRoomsText(c, p.Rooms)
	}
	if section("Latest games", len(p.Games)) {
		c.Request.Skill = true // admin has no option to ask for that column
		historyText(c, p.Games)
		c.Aside("To see one guess by guess: review GAME")
	}
}

func profileJSON(c *Call, p admin.Profile) {
	c.emit("name", p.Name, "guest", p.Guest, "since", jsonl.Time(p.CreatedAt),
		"keys", jsonl.List(p.Keys, func(k arena.Key) object {
			return object{"fingerprint", k.Fingerprint, "added", jsonl.Time(k.AddedAt)}
		}),
		"boards", jsonl.List(p.Ranked, rankObject), "rooms", jsonl.List(p.Rooms, roomObject),
		"games", jsonl.List(p.Games, historyObject))
}

func erase(c *Call) (admin.Erasure, error) {
	return c.admin.Erase(c.Request.Player, c.Request.Time, c.Request.Yes)
}

func erasureText(c *Call, e admin.Erasure) {
	const mostNames = 20
	if len(e.Names) == 0 {
		c.Say("No guest was stored in that time, so there is nothing to erase.")
		return
	}
	who := strings.Join(e.Names[:min(len(e.Names), mostNames)], ", ")
	if len(e.Names) > mostNames {
		who += fmt.Sprintf(" and %d more", len(e.Names)-mostNames)
	}
	verb := phrase.Either(e.Done, "Erased", "This would erase")
	c.Say("%s %s, with %s and %s outside rooms: %s", verb, phrase.Plural(len(e.Names), "player"),
		phrase.Plural(e.Keys, "key"), phrase.Plural(e.Games, "game"), who)
	if e.Seats > 0 {
		c.Say("In rooms, %s with %s: the name goes, and the games stay in the standings, with their guesses.",
			phrase.Plural(e.Seats, "seat"), phrase.Plural(e.RoomGames, "game"))
	}
	if e.OpenRooms > 0 {
		c.Say("Host of %s: a lobby closes, and a room that has begun goes on, "+
			"with only admins to manage it (admin rooms).", phrase.Plural(e.OpenRooms, "open room"))
	}
	if !e.Done {
		c.Say("Nothing has changed. To go on, add --yes; it cannot be undone.")
	}
}

func erasureJSON(c *Call, e admin.Erasure) {
	c.emit(jsonl.Optional("done", phrase.If(e.Done, "erase")), "erased", e.Done,
		"count", len(e.Names), "names", jsonl.Array(e.Names),
		"keys", e.Keys, "games", e.Games, "seats", e.Seats, "room_games", e.RoomGames, "open_rooms", e.OpenRooms)
}

func findPlayers(c *Call) (admin.Found, error) { return c.admin.Find(c.Request.Text) }

func foundText(c *Call, found admin.Found) {
	if len(found.Aliases) == 0 {
		c.Aside("No account, pupil or seat in a room has that in its name.")
		return
	}
	heading := line.Cells("Account", "Where", "Name")
	printTable(c, "lll", heading, found.Aliases, func(a admin.Alias) []string {
		return line.Cells(a.Account, phrase.If(a.Room != "", "room "+a.Room)+phrase.If(a.Class != "", "class "+a.Class),
			a.Name)
	})
	noteMoreFound(c, found)
}

func foundJSON(c *Call, found admin.Found) {
	for _, a := range found.Aliases {
		c.emit("account", a.Account, "name", a.Name, "room", jsonl.OrNull(a.Room), "class", jsonl.OrNull(a.Class))
	}
	noteMoreFound(c, found)
}

func noteMoreFound(c *Call, found admin.Found) {
	if found.More > 0 {
		c.Aside("There are %d more; give more of the name.", found.More)
	}
}
