package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

// releasedHeadToHead is how the releases of formats 1 and 2 counted duels, from the games themselves.
func releasedHeadToHead(tx *Tx, player, other int64) (wins, losses, draws int) {
	tx.scan([]any{&wins, &losses, &draws}, func() {}, `WITH shared AS MATERIALIZED (
			SELECT code
			FROM (SELECT room FROM entrants WHERE player = $1 ORDER BY joined_at DESC LIMIT $2) AS latest
			JOIN rooms ON code = room WHERE kind = 'duel' AND ended_at <> 0
			AND 2 = (SELECT count(*) FROM entrants e WHERE e.room = code AND e.player IN ($1, $3) AND NOT removed)
		), won AS (
			SELECT room, round, turns, played_at, CASE WHEN player = $1 THEN 1 ELSE -1 END AS side FROM games
			WHERE room IN (SELECT code FROM shared) AND player IN ($1, $3) AND outcome = 'won' AND NOT voided
		), margins AS (
			SELECT COALESCE(NULLIF(sum(side), 0), NULLIF(-sum(side * turns), 0),
				-sum(side * (played_at - started_at)), 0) AS margin
			FROM shared JOIN rounds ON rounds.room = code LEFT JOIN won ON won.room = code AND round = number
			GROUP BY code
		)
		SELECT count(*) FILTER (WHERE margin > 0), count(*) FILTER (WHERE margin < 0),
		count(*) FILTER (WHERE margin = 0)
		FROM margins`, player, 1000, other)
	return wins, losses, draws
}

// addRandomRoom stores an ended room with ties, removals, voids and rounds that were cut short.
func addRandomRoom(tx *Tx, random *rand.Rand, code string, players []int64) {
	kind := []kinds.Kind{kinds.Race, kinds.Duel, kinds.Duel, kinds.Challenge}[random.IntN(4)]
	now, rules, rounds := tx.Now(), game.Default(game.Mastermind), random.IntN(3)
	tx.AddRoom(Room{
		Code: code, Kind: kind, Choices: earlierRooms[kind].Choices, Rules: rules, Host: players[0], Rounds: 2,
		EndedAt: now,
		Paired:  kind == kinds.Duel,
	})
	for seat, player := range players {
		tx.PutEntrant(Entrant{Room: code, Player: player, Number: seat + 1, FirstRound: 1,
			Removed: random.IntN(8) == 0})
	}
	for round := 1; round <= rounds; round++ {
		deadline := now.Add(time.Minute * time.Duration(1+random.IntN(2)))
		tx.AddRound(Round{Room: code, Number: round, StartedAt: now, Deadline: deadline, EndedAt: now.Add(time.Minute)})
		for _, player := range players[random.IntN(2):] {
			tx.AddGame(Game{
				ID: RoomGameID(code, round, player), Player: player, Kind: kind, Rules: rules, Room: code, Round: round,
				Guesses: make([]string, 1+random.IntN(2)), Voided: random.IntN(8) == 0,
				Outcome:  []game.Outcome{game.Won, game.Won, game.Lost, game.Quit}[random.IntN(4)],
				PlayedAt: now.Add(time.Second * time.Duration(random.IntN(2))),
			})
		}
	}
}

func TestOldRoomsKeepTheirHeadToHead(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		write(t, open(t, config), func(tx *Tx) {
			random := rand.New(rand.NewPCG(1, 2))
			players := []int64{addPlayer(tx, "ann"), addPlayer(tx, "bob"), addPlayer(tx, "cy")}
			for n := range 80 {
				addRandomRoom(tx, random, fmt.Sprint("ROOM", n), players)
			}
			tx.rankOldDuels()
			for i, player := range players {
				for _, other := range []int64{players[(i+1)%3], players[(i+2)%3]} {
					wins, losses, draws := releasedHeadToHead(tx, player, other)
					got, want := fmt.Sprint(tx.HeadToHead(player, other, 1000)), fmt.Sprint(wins, losses, draws)
					if got != want || wins*losses*draws == 0 {
						t.Errorf("%d against %d is %s, want %s, and some of each", player, other, got, want)
					}
				}
			}
		})
	})
}

func TestOldRoomsAreRankedOnOpeningAndOnImport(t *testing.T) {
	const fixture = "../../testing/durability/testdata/version2/"
	config := newConfig(t, "sqlite")
	must(t, os.WriteFile(config.File, []byte(readFile(t, fixture+"codebreaker.db")), 0o600))
	imported := open(t, newConfig(t, "memory"))
	must(t, load(t, imported, readFile(t, fixture+"export.jsonl")))
	for how, s := range map[string]*Store{"opened": open(t, config), "imported": imported} {
		ranked := read(t, s, func(tx *Tx) []string {
			return all[string](tx, `SELECT room FROM entrants WHERE final_rank = 1 ORDER BY room`)
		})
		if got, want := fmt.Sprint(ranked), "[P7HHED]"; got != want {
			t.Errorf("%s: the rooms with a winner are %s, want %s", how, got, want)
		}
	}
}
