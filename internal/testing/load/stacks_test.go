//go:build !race

package main

import "testing"

// While its program runs, a screen adds three goroutines to the floor's seven, and 6 KiB of stack. A stack doubles
// when its frames outgrow it, so one large value or one query on a goroutine that waits adds 2 KiB or more.
func TestAWaitingConnectionKeepsSmallStacks(t *testing.T) {
	needProc(t)
	t.Setenv("GODEBUG", "adaptivestackstart=0") // or a stack's first size depends on when collections fall
	t.Setenv("GOMAXPROCS", "2")                 // each processor keeps some free stacks
	const connections, mostExtraKiB = 200, 7.5
	each := map[string]float64{}
	err := (&bench{dir: t.TempDir()}).try(t.Context(), func(b *bench) {
		for _, role := range []string{product, floor} {
			s := b.start(role)
			defer s.stop()
			s.gather("first", dialers, rankedBoard)
			before := s.order(shrinkStacks)
			for _, c := range s.gather("player", connections, rankedBoard) {
				c.ask("1122\r", anything)
			}
			each[role] = (s.order(shrinkStacks).stacks - before.stacks) / kib / connections
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Log(each)
	if extra := each[product] - each[floor]; extra > mostExtraKiB {
		t.Errorf("a connection's stacks take %.1f KiB, which is %.1f more than the floor's", each[product], extra)
	}
}
