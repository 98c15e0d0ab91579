package durability

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/admin"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
)

// openArena returns the function that closes both.
func openArena(t testing.TB, config store.Config) (*arena.Arena, *store.Store, func()) {
	t.Helper()
	db, err := store.Open(t.Context(), config)
	must(t, err)
	a, err := arena.Open(t.Context(), arena.Config{Store: db, Jobs: admin.Jobs})
	must(t, err)
	return a, db, func() {
		a.Close()
		must(t, db.Close())
	}
}

// An import is strict, and must still take whatever a server can come to hold.
func TestWhateverPlayersDoCanBeImported(t *testing.T) {
	t.Parallel()
	dump := func(db *store.Store) string {
		var out strings.Builder
		must(t, db.Export(t.Context(), &out, func(int) {}))
		return out.String()
	}
	// Secrets are not seeded, so it goes on until the rarer states have come up.
	unseen := []string{`"host":0`, `"voided":true`, `"starts_with":1`, `"guesses":[]`, `"spent_daily"`, `"ban"`}
	for seed := uint64(0); seed < 2 || len(unseen) > 0; seed++ {
		if seed == 30 {
			t.Fatalf("no export had %s", unseen)
		}
		clock := clockwork.NewFakeClockAt(fixtureTime)
		a, db, closeAll := openArena(t, store.Config{Location: "memory", Clock: clock})
		c := &crowd{arena: a, clock: clock, random: rand.New(rand.NewPCG(seed, 0)), rooms: []string{"NOROOM"}}
		for range 2 {
			for range 125 {
				if err := c.visit(t.Context()); problem.CodeOf(err) == problem.Internal || problem.CodeOf(err) == problem.Unavailable {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			content := dump(db)
			copied, err := store.Open(t.Context(), store.Config{Location: "memory"})
			must(t, err)
			if err := copied.Import(t.Context(), strings.NewReader(content), func(int) {}); err != nil || dump(copied) != content {
				t.Fatalf("seed %d: other content, or the error %v, from\n%s", seed, err, content)
			}
			must(t, copied.Close())
			unseen = slices.DeleteFunc(unseen, func(rare string) bool { return strings.Contains(content, rare) })
		}
		closeAll()
	}
}

// crowd is a few players who do anything at all, and are often refused.
type crowd struct {
	arena  *arena.Arena
	clock  *clockwork.FakeClock
	random *rand.Rand
	rooms  []string
	code   string

	session *arena.Session // of the visit under way
}

func pick[T any](c *crowd, choices ...T) T { return choices[c.random.IntN(len(choices))] }

func (c *crowd) visit(ctx context.Context) error {
	c.clock.Advance(pick(c, 0, 0, 0, time.Microsecond, time.Second, time.Second, 20*time.Second, 10*time.Hour))
	user := pick(c, "ann", "ben", "cy", "di", "guest")
	key := pick(c, "SHA256:"+user, "SHA256:"+user, "SHA256:"+user, "")
	s, err := c.arena.Enter(ctx, arena.Visitor{User: user, Key: key, Admin: true, Bot: c.random.IntN(5) == 0})
	if err != nil {
		return err
	}
	defer s.Leave()
	c.session = s
	operator, _ := admin.Open(s)
	rules := game.Rules{Variant: game.Mastermind, Length: 1, Symbols: 3, Limit: 2}
	room, other := pick(c, c.rooms[max(0, len(c.rooms)-2):]...), pick(c, "ann", "ben", "guest-cy")
	switch c.random.IntN(22) {
	case 0, 1, 2:
		return c.play(s.Start(arena.Start{Rules: rules, Practice: pick(c, true, false), New: pick(c, true, false)}))
	case 3, 4:
		return c.play(s.Daily(pick(c, game.Mastermind, game.Mild)))
	case 5, 6:
		return c.sit(s.OpenRace(rooms.RaceOptions{Rules: rules, Rounds: pick(c, 1, 3), RoundTime: time.Minute, NoPlay: pick(c, false, false, true)}))
	case 7:
		var opened *rooms.Room
		if opened, err = s.OpenChallenge(rules, pick[game.Code](c, "", "2")); err == nil {
			c.rooms = append(c.rooms, opened.Code)
		}
	case 8:
		err = s.Forget()
	case 9:
		c.code, err = s.NewCode()
	case 10:
		err = pick(c, func() error { return s.Link(c.code) }, func() error { return s.Unlink(key) })()
	case 11:
		err = s.Rename(fmt.Sprint(other, pick(c, "", "_2")))
	case 12:
		_, err = operator.Void(other, true)
	case 13:
		_, err = operator.Ban(pick(c, other, "2001:db8::1", "192.0.2.7/24"), 0, "")
	default:
		return c.sit(s.Join(room, pick(c, "", "", "ann", "می\u200cخواهم", " Zoe\u0308 ")))
	}
	return err
}

func (c *crowd) move(rules game.Rules, guess func(string) error, quit func() error) error {
	if c.random.IntN(5) == 0 {
		return quit()
	}
	return guess(string(rules.Random(c.random)))
}

func (c *crowd) play(p *arena.Play, err error) error {
	for moves := c.random.IntN(4); err == nil && moves > 0; moves-- {
		err = c.move(p.View().Rules, p.Guess, p.Quit)
	}
	return err
}

func (c *crowd) sit(seat *arena.Seat, err error) error {
	for actions := 1 + c.random.IntN(6); err == nil && actions > 0; actions-- {
		view := seat.View()
		seat.Acknowledge(view)
		if view.Host {
			c.rooms = append(c.rooms, view.Room.Code)
		}
		switch {
		case view.Room.Phase == rooms.Finished:
			seat, err = seat.Rematch()
		case view.Host && c.random.IntN(6) == 0:
			_, err = c.session.ManageRoom(view.Room.Code, pick(c, rooms.Order{Action: "end"}, rooms.Order{Action: "remove", Name: "ann"}))
		case view.Room.Phase != rooms.Running:
			err = seat.Start()
		default:
			err = c.move(view.Room.Rules, seat.Guess, seat.Quit)
		}
	}
	return err
}
