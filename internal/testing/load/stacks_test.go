//go:build !race

package main

import (
	"testing"

	"codebreaker/internal/testing/poll"
)

// Once its program has stopped, a screen has one goroutine more than the floor's seven. A stack doubles
// when its frames outgrow it, so one large value or one query on a goroutine that waits adds 2 KiB or more.
func TestAWaitingConnectionKeepsSmallStacks(t *testing.T) {
	needProc(t)
	t.Setenv("GODEBUG", "adaptivestackstart=0") // or a stack's first size depends on when collections fall
	t.Setenv("GOMAXPROCS", "2")                 // each processor keeps some free stacks
	const connections, mostExtraKiB = 200, 3.5
	each := map[string]float64{}
	defer t.Log("KiB of stacks for each connection:", each)
	err := (&bench{dir: t.TempDir()}).try(t.Context(), func(b *bench) {
		for _, role := range []string{floor, product} {
			s := b.start(role)
			defer s.stop()
			s.gather("first", dialers, rankedBoard)
			before := s.order(shrinkStacks)
			for _, c := range s.gather("player", connections, rankedBoard) {
				c.ask("1122\r", anything)
			}
			poll.Until(t, "a connection's stacks to be near the floor's", func() bool {
				each[role] = (s.order(shrinkStacks).stacks - before.stacks) / kib / connections
				return each[role]-each[floor] <= mostExtraKiB
			})
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
