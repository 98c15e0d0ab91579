package main

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// largeErasure erases a player who has a long history, and as many open duels as one may have.
func largeErasure(b *bench, s *server) (string, func() [][]any) {
	duels, games := b.scaled(500), b.scaled(48000)
	s.addVeteran("leaver", games)
	leaver := s.connect("leaver", request{"home", true, anything}) // a game would end with its player, and hang up
	for range duels {
		leaver.guessOnce("duel --json --rival easy")
	}
	return fmt.Sprintf("forget --yes, with %d games and %d open duels", games, duels), func() [][]any {
		began := time.Now()
		leaver.output("forget --yes")
		took := time.Since(began)
		s.sleep(b.measure / 6) // the games are deleted after the answer
		return [][]any{{"The answer came after (ms)", milliseconds(took)}}
	}
}

// guessOnce makes one guess in a game, and hangs up on it.
func (c *client) guessOnce(command string) {
	session, input, output := c.open()
	defer session.Close()
	defer time.AfterFunc(patience, func() { session.Close() }).Stop()
	c.must(session.Start(command))
	for events := json.NewDecoder(output); ; {
		var e struct{ Event string }
		c.must(events.Decode(&e))
		switch e.Event {
		case "start":
			_, err := io.WriteString(input, "1122\n")
			c.must(err)
		case "feedback":
			return
		}
	}
}
