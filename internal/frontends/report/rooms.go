package report

import (
	"slices"

	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
)

const noRooms = "No room is open, and you have been in none. race --open opens one, and duel needs none."

func fetchRooms(c *Call) ([]rooms.Listing, error) { return c.Session.Rooms(c.Request.Limit) }

func roomsText(c *Call, list []rooms.Listing) {
	printRooms(c, list, "Whose", func(room rooms.Listing) string {
		if room.Mine {
			return "yours" + phrase.If(room.Open, ", open") + phrase.If(room.Opponent != "", ", with "+room.Opponent)
		}
		return "open, by " + room.Host
	})
	c.Aside("join ROOM enters a room, and results ROOM shows its standings.")
}

func printRooms(c *Call, list []rooms.Listing, heading string, whose func(rooms.Listing) string) {
	dated := slices.ContainsFunc(list, func(room rooms.Listing) bool { return !room.Due.IsZero() })
	headings := line.Cells("Room", "Kind", "Phase", "Players", heading, line.Column(dated, "Due"),
		"Opened (UTC)", "Game")
	printTable(c, "lllrllll", headings, list, func(room rooms.Listing) []string {
		kind := string(room.Kind) + phrase.If(room.Title != "", ": "+room.Title)
		phase := phrase.Either(room.Phase == rooms.Expired, "closed", string(room.Phase)) // by its host, or the clock
		return line.Cells(room.Code, kind, phase, room.Players, whose(room),
			phrase.If(!room.Due.IsZero(), phrase.Due(room.Due)), timeText(room.CreatedAt), line.Describe(room.Rules))
	})
}

func hostOf(room rooms.Listing) string { return room.Host }

func roomObject(room rooms.Listing) object {
	return object{
		"room", room.Code, "kind", room.Kind, "phase", room.Phase,
		"players", room.Players, "mine", room.Mine, "open", room.Open,
		jsonl.Game(room.Rules), jsonl.Optional("host", room.Host), jsonl.Optional("rival", room.ComputerLevel),
		jsonl.Optional("opponent", room.Opponent), "opened", jsonl.Time(room.CreatedAt),
		jsonl.Optional("title", room.Title), jsonl.Optional("due", jsonl.Time(room.Due)),
	}
}
