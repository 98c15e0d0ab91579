package leaderboard

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"
)

// BenchmarkScaling reports what a leaderboard of 1,000,000 players costs for each
// player or call, and the ratio to a leaderboard of 100,000. Every call is for a
// player picked at random, so the caches help as little as they can. A figure is
// the median of several rounds.
//
//	go test ./internal/state/leaderboard -run '^$' -bench Scaling
func BenchmarkScaling(b *testing.B) {
	for b.Loop() {
		small, large := measure(b, 100_000), measure(b, 1_000_000)
		for unit := range large {
			b.ReportMetric(large[unit], unit)
			b.ReportMetric(large[unit]/small[unit], unit+"-ratio")
		}
	}
	b.ReportMetric(0, "ns/op")
}

func measure(b *testing.B, players int) map[string]float64 {
	random := rand.New(rand.NewPCG(4, 5))
	// Ids are scattered, and computed so that looking one up misses no cache.
	id := func(index int) int64 { return int64(uint64(index+1) * 0x9e3779b97f4a7c15 >> 1) }

	before := liveBytes()
	start := time.Now()
	loader := NewLoader()
	for index := range players {
		load(loader, randomEntry(random, classic, id(index)))
	}
	rankings := loader.Rankings()
	costs := map[string]float64{
		"load-ns": float64(time.Since(start)) / float64(players),
		"bytes":   float64(liveBytes()-before) / float64(players),
	}

	results := make([]Entry, 1024)
	for index := range results {
		results[index] = randomEntry(random, classic, 0)
	}
	costs["update-ns"] = medianCost(func() {
		index := random.IntN(len(results))
		results[index].Reached++
		rankings.Set(id(random.IntN(players)), results[index:index+1])
	})
	costs["rank-ns"] = medianCost(func() {
		if _, ok := rankings.Find(classic, id(random.IntN(players))); !ok {
			b.Fatal("a player is missing")
		}
	})
	return costs
}

func medianCost(call func()) float64 {
	const calls = 1000
	rounds := make([]time.Duration, 301)
	for round := range rounds {
		start := time.Now()
		for range calls {
			call()
		}
		rounds[round] = time.Since(start)
	}
	slices.Sort(rounds)
	return float64(rounds[len(rounds)/2]) / calls
}

func liveBytes() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
