package main

import "time"

// runFairHints times one player's hint by turns alone, and beside another player
// at the same address who asks from many connections.
func (b *bench) runFairHints() {
	s := b.start(product)
	defer s.stop()
	var alone, beside timings
	for began := time.Now(); len(alone) == 0 || time.Since(began) < b.measure; {
		s.sleep(b.calm) // the solver earns its burst back
		alone = append(alone, s.timeHint())

		_, stopAsking := s.keepAsking(b.hinters, func(int) string { return "greedy" }, b.calm/10)
		s.sleep(b.calm) // by then the queue is full and the burst spent
		beside = append(beside, s.timeHint())
		stopAsking()
	}
	t := b.table("hints: one player's hint, while another asks from %d connections (%d of each)", b.hinters, len(alone))
	t.row("", "alone", "beside them", "target")
	t.compare("Hint, median (ms)", alone.percentile(50), beside.percentile(50), 4, "alone")
	t.row("Hint, worst (ms)", alone.percentile(100), beside.percentile(100), "")
	t.print()
}

// timeHint asks for a hint in the same position every time.
func (s *server) timeHint() time.Duration {
	c := s.connect("modest", request{command: largestBoard.command + " --secret 3f1a77c2e915", ready: startEvent})
	defer c.close()
	c.ask("112233445566\n", feedbackEvent)
	answer, took := c.ask("/hint\n", hintAnswer)
	if answer[1] != "hint" {
		s.fatalf("a player with one connection got %s for a hint", answer[1])
	}
	return took
}
