package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// BenchmarkRoomSize times an arrival and a move, each with a spectator's look at
// the room, in a race of 500 against one of 50. The two take turns.
func BenchmarkRoomSize(b *testing.B) {
	database := must(store.Open(b.Context(), store.Config{Location: "memory"}))
	defer database.Close()
	a := must(Open(b.Context(), Config{Store: database}))
	defer a.Close()
	enter := func(name string) *Session { return must(a.Enter(b.Context(), keyed(name))) }
	rules := game.Rules{Variant: game.Mild, Length: 12, Symbols: 10, Limit: 99}
	var hosts [2]*Seat
	var racers [2][]*Seat
	for i, size := range []int{50, 500} {
		hosts[i] = must(enter(fmt.Sprint("host", i)).OpenRace(rooms.RaceOptions{Rules: rules, RoundTime: time.Hour,
			NoPlay: true}))
		for n := range size {
			racers[i] = append(racers[i], must(enter(fmt.Sprint("racer", i, "-", n)).Join(hosts[i].room.code, "")))
		}
		if err := hosts[i].Start(); err != nil {
			b.Fatal(err)
		}
	}
	var arrivals, moves [2]time.Duration
	for turn := 0; b.Loop(); turn++ {
		for i, host := range hosts {
			at, began := turn%len(racers[i]), time.Now()
			seat := must(racers[i][at].session.Join(host.room.code, fmt.Sprint("Racer ", turn)))
			host.View()
			racers[i][at], arrivals[i], began = seat, arrivals[i]+time.Since(began), time.Now()
			if err := seat.Guess("000000000001"); err != nil {
				b.Fatal(err)
			}
			host.View()
			moves[i] += time.Since(began)
		}
	}
	b.ReportMetric(arrivals[1].Seconds()/arrivals[0].Seconds(), "arrival-ratio")
	b.ReportMetric(moves[1].Seconds()/moves[0].Seconds(), "move-ratio")
	b.ReportMetric(float64(moves[1].Microseconds())/float64(b.N), "µs/move")
}
