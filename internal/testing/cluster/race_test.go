package cluster

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// race has one entrant on each node. The first is the host, and the last a guest.
type race struct {
	code    string
	racers  []*racer
	opening string // everyone's first guess
}

type racer struct {
	stream
	login apptest.Login
	name  string
}

// checkRace plays a race to its end, calling midway when all have guessed once.
func checkRace(c *cluster, midway func(*race)) {
	t := c.t
	r := &race{opening: "000000000001"}
	logins := []apptest.Login{newLogin("ann"), newLogin("ben"), {User: "cat"}}
	for i, login := range logins {
		command := "join " + r.code
		if i == 0 {
			command = "race " + hardBoard
		}
		entrant := &racer{stream: start(t, c.connectTo(c.nodes[i], login), command), login: login, name: login.User}
		r.code = entrant.await("room").Room
		if login.Key == nil {
			entrant.name = "guest-" + login.User
		}
		r.racers = append(r.racers, entrant)
	}
	host := r.racers[0]
	for _, opponent := range r.racers[1:] {
		equal(t, "who the host sees joining", host.await("joined").Name, opponent.name)
	}

	host.Send("/start\n")
	for _, entrant := range r.racers {
		entrant.await("start")
	}
	for _, entrant := range r.racers {
		entrant.guess(r.opening)
	}
	for _, entrant := range r.racers {
		entrant.Stdout.Wait("both rivals' feedback", func(text string) bool { return strings.Count(text, `"event":"rival"`) == 2 })
	}
	midway(r)

	// The racers finish in two, three and four guesses.
	for i, entrant := range r.racers {
		for extra := range i {
			entrant.guess(fmt.Sprintf("%012d", extra+2))
		}
		entrant.guess(c.secretIn(r.code, entrant.name))
	}
	for _, viewer := range r.racers {
		standings := viewer.await("results").Standings
		equal(t, "entrants", len(standings), len(r.racers))
		for i, entrant := range r.racers {
			equal(t, fmt.Sprint("place ", i+1), standings[i].Name, entrant.name)
			equal(t, entrant.name+"'s guesses", standings[i].Guesses, i+2)
		}
	}
}

// secretIn is the secret of an entrant who has guessed, in a room of one round.
func (c *cluster) secretIn(room, name string) string {
	return queryValue[string](c.t, c.database,
		`SELECT secret FROM games JOIN entrants USING (room, player) WHERE room = $1 AND name = $2`, room, name)
}

var signInCode = regexp.MustCompile(`sign-in code is (\S+)\n`)

func (s stream) guestCode() string {
	s.t.Helper()
	s.Stderr.Wait("a sign-in code", signInCode.MatchString)
	return signInCode.FindStringSubmatch(s.Stderr.String())[1]
}

func TestARaceOutlivesItsNodes(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	checkRace(c, func(r *race) {
		// First the host's node dies, then the guest's.
		for _, i := range []int{0, 2} {
			entrant, command := r.racers[i], "join "+r.code
			if entrant.login.Key == nil {
				command += " --as " + entrant.guestCode()
			}
			c.nodes[i].kill()
			equal(t, "status of a session on the dead node", entrant.Wait().Status, -1)

			// The proxy may not have noticed yet.
			entrant.stream = start(t, c.connectTo(c.nodes[1], entrant.login), command)
			equal(t, entrant.name+"'s rows", entrant.await("start").historyGuesses(), r.opening)
		}
	})
}
