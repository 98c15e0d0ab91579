package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

// planner notes how SQLite goes about the latest query.
type planner struct {
	runner
	plan string
}

func (p *planner) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	p.plan = ""
	var step string
	explain := &Tx{ctx: ctx, db: p.runner}
	explain.scan([]any{new(int), new(int), new(int), &step}, func() { p.plan += step + "\n" },
		`EXPLAIN QUERY PLAN `+query, args...)
	if explain.err != nil {
		return nil, explain.err
	}
	return p.runner.QueryContext(ctx, query, args...)
}

func TestOpenRoomsAreFoundWithoutGoingThroughHistory(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		write(t, s, func(tx *Tx) {
			ann, bob := addPlayer(tx, "ann"), addPlayer(tx, "bob")
			add := func(code string, host int64, left time.Duration, seats ...Entrant) {
				tx.AddRoom(Room{Code: code, Kind: kinds.Race, Rules: game.Default(game.Mild), Host: host,
					ExpiresAt: tx.Now().Add(left)})
				for _, e := range seats {
					e.Room = code
					tx.PutEntrant(e)
				}
			}
			add("HOSTED", ann, time.Hour)
			add("JOINED", bob, time.Hour, Entrant{Player: ann})
			add("BARRED", bob, time.Hour, Entrant{Player: ann, Removed: true})
			add("OTHERS", bob, time.Hour, Entrant{Player: bob})
			add("CLOSED", ann, time.Hour)
			tx.UpdateRoom(Room{Code: "CLOSED", Host: ann, ExpiresAt: tx.Now().Add(time.Hour), EndedAt: tx.Now()})

			plans := &planner{runner: tx.db}
			if !s.Shared() {
				tx.db = plans
			}
			for _, index := range []string{"rooms (code=?)", "open_rooms (expires_at>?)"} {
				wantPlan := func() {
					first, _, _ := strings.Cut(plans.plan, "\n")
					if !s.Shared() && !strings.HasSuffix(strings.Replace(first, "_1 ", " ", 1), index) {
						t.Errorf("want a search of %s, got\n%s", index, plans.plan)
					}
				}
				var codes []string
				for _, room := range tx.OpenRooms(ann) {
					codes = append(codes, room.Code)
				}
				wantPlan()
				if got := fmt.Sprint(codes, tx.Tries(ann)); got != "[HOSTED JOINED] [{BARRED true}]" {
					t.Errorf("the open rooms are %s", got)
				}
				wantPlan()
				for i := range fewRooms {
					add(fmt.Sprint(i, index), bob, 0, Entrant{Player: ann})
				}
			}
		})
	})
}

// An erasure asks these for each of a player's rooms, and the end of a round for each of a room's.
func TestASeatsGamesAreFoundWithoutReadingAHistory(t *testing.T) {
	write(t, open(t, Config{Location: "memory"}), func(tx *Tx) {
		plans := &planner{runner: tx.db}
		tx.db = plans
		for index, ask := range map[string]func(){
			"games_by_seat (room=? AND player=?)":                       func() { tx.HasGamesIn("AAAAAA", 7) },
			"games_by_seat (room=? AND player=? AND round=?)":           func() { tx.AnyoneStillPlaying("AAAAAA", 1) },
			"unfinished_room_games (room=? AND outcome=? AND player=?)": func() { tx.UnfinishedGameIn("AAAAAA", 7) },
			"unfinished_room_games (room=? AND outcome=?)": func() {
				tx.LoseUnfinishedGames(Room{Code: "AAAAAA"}, tx.Now())
			},
		} {
			if ask(); !strings.Contains(plans.plan, index) {
				t.Errorf("want a search of %s, got\n%s", index, plans.plan)
			}
		}
	})
}
