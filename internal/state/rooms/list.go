package rooms

import (
	"cmp"
	"math"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
)

// Listing is a room in the list of rooms.
type Listing struct {
	Code          string
	Kind          kinds.Kind
	Title         string    // "" if it has none
	Due           time.Time // the reader's, in the room's zone; zero for a room with a shared clock
	Rules         game.Rules
	Phase         Phase
	Players       int    // the computer too
	Host          string // "" if it has none
	ComputerLevel string // the level of its computer player, or ""
	Opponent      string // in a duel
	Open          bool   // it is public, and takes newcomers
	Mine          bool   // the player hosts it or has a place in it
	CreatedAt     time.Time
}

// Ended reports whether the room is over.
func (r Listing) Ended() bool { return r.Phase == Finished || r.Phase == Expired }

// List has the open rooms that a player could join, and then the player's
// own, each newest first and up to limit. As many again of the player's own are
// listed however old they are, if they have not ended. A limit of 0 gives the
// usual number, and every one of those.
func List(tx *store.Tx, player int64, maxPlayers, limit int) (list []Listing) {
	const usual = 50
	most := 2 * limit
	if limit == 0 {
		limit, most = usual, math.MaxInt
	}
	open := map[string]bool{}
	for _, room := range tx.ListedRooms(player, maxPlayers, limit) {
		open[room.Code] = true
		if !room.Mine {
			list = append(list, listingOf(tx, room, true))
		}
	}
	if player == 0 {
		return list
	}
	own := tx.OwnRooms(player, limit)
	if len(own) == limit {
		own = withUnended(tx, player, own, most)
	}
	reader, _ := tx.Player(player)
	for _, room := range own {
		row := listingOf(tx, room, open[room.Code])
		if !reader.Hosts(room.Room) && !row.Due.IsZero() && !tx.Now().Before(row.Due) { // it may go on for others
			row.Phase = Finished
		}
		list = append(list, row)
	}
	return list
}

// withUnended adds the rooms that are still on, up to most in all, so that
// many recent duels do not push an open assignment off the list.
func withUnended(tx *store.Tx, player int64, own []store.RoomSummary, most int) []store.RoomSummary {
	listed := map[string]bool{}
	for _, room := range own {
		listed[room.Code] = true
	}
	for _, room := range tx.OpenRooms(player) {
		if listed[room.Code] || room.IsComputerDuel() || len(own) == most {
			continue
		}
		if summary, found := tx.RoomSummary(player, room.Code); found {
			own = append(own, summary)
		}
	}
	slices.SortFunc(own, func(a, b store.RoomSummary) int {
		return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.Code, b.Code))
	})
	return own
}

// Listings describes rooms that an admin has asked for.
func Listings(tx *store.Tx, summaries []store.RoomSummary) (rows []Listing) {
	for _, room := range summaries {
		rows = append(rows, listingOf(tx, room, room.Listed && !room.Locked))
	}
	return rows
}

func listingOf(tx *store.Tx, room store.RoomSummary, open bool) Listing {
	row := Listing{
		Code: room.Code, Kind: room.Kind, Title: room.Title, Rules: room.Rules, Players: room.Players,
		Host: room.HostName, ComputerLevel: room.ComputerLevel, Open: open, Mine: room.Mine, CreatedAt: room.CreatedAt,
		Phase: Progress{Room: room.Room, Round: room.Latest()}.PhaseAt(tx.Now()),
	}
	if !room.SharedClock {
		row.Due = Progress{room.Room, room.Latest()}.deadlineOf(store.Entrant{OwnDueAt: room.OwnDueAt})
	}
	if room.ComputerLevel != "" {
		row.Players++
	}
	if room.Paired {
		row.Opponent = Player{Name: room.Partner}.Label()
	}
	return row
}
