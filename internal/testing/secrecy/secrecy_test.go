// Package secrecy records every byte that a room sends to everyone in it, in
// every front end, and looks for what they must not see yet.
package secrecy

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// Twelve digits do not turn up by chance.
const rules = "mild --digits 12 --tries 2"

var (
	frontEnds = []string{"tui", "line", "json"}
	noDigit   = regexp.MustCompile(`\D`)
	roomCode  = regexp.MustCompile(`join ([A-Z0-9]{6})`)
)

// holds sees through the styles and spacing that a screen puts between digits.
func holds(recording, code string) bool {
	return strings.Contains(noDigit.ReplaceAllString(ansi.Strip(recording), ""), code)
}

type scene struct {
	*testing.T
	server   *apptest.Server
	admin    *apptest.Client
	people   []*person
	barriers int
}

type person struct {
	name     string
	client   *apptest.Client
	session  *apptest.Session
	terminal *apptest.Terminal // nil unless in the TUI
	guesses  []string
	reports  string
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	key := apptest.NewKey()
	// Races that were stored under formats 1 and 2 share a secret, which is the harder case.
	shared := map[kinds.Kind]kinds.Choices{kinds.Race: {SharedClock: true, SharedSecret: true}}
	options := apptest.Options{Admin: key}
	options.Tuning.Choices = shared
	server := apptest.Start(t, options)
	return &scene{T: t, server: server, admin: server.Connect(apptest.Login{User: "operator", Key: key})}
}

func (s *scene) enter(role, frontEnd, command string) *person {
	p := &person{name: role + "-" + frontEnd}
	p.client = s.server.Player(p.name)
	switch frontEnd {
	case "tui":
		p.terminal = p.client.Terminal(command, apptest.PTY{Width: 160, Height: 50})
		p.session = p.terminal.Session
	case "json":
		command += " --json"
		fallthrough
	default:
		p.session = p.client.Start(command)
	}
	s.await(p, "the room", func(text string) bool { return strings.TrimSpace(text) != "" })
	s.people = append(s.people, p)
	return p
}

// enterAll seats one person in each front end.
func (s *scene) enterAll(role, command string) (people []*person) {
	for _, frontEnd := range frontEnds {
		people = append(people, s.enter(role, frontEnd, command))
	}
	return people
}

func (p *person) received() string {
	return p.session.Stdout.String() + "\n" + p.session.Stderr.String()
}

func (s *scene) await(p *person, what string, seen func(text string) bool) {
	s.Helper()
	poll.Until(s, p.name+" gets "+what, func() bool {
		return seen(p.received()) || p.terminal != nil && seen(p.terminal.Text())
	})
}

// settle waits until everyone has been sent all that has happened so far. The
// second notice cannot share a wake with anything before the first.
func (s *scene) settle() {
	for range 2 {
		s.barriers++
		notice := fmt.Sprintf("barrier-%c", 'a'+s.barriers)
		s.admin.Output("admin say " + notice)
		for _, p := range s.people {
			s.await(p, notice, func(text string) bool { return p.session.Ended() || strings.Contains(text, notice) })
		}
	}
}

// miss makes a wrong guess that nobody else makes.
func (s *scene) miss(p *person) {
	made := 0
	for _, other := range s.people {
		made += len(other.guesses)
	}
	p.guess(fmt.Sprintf("8642%02d753197", made))
}

func (p *person) guess(code string) {
	p.guesses = append(p.guesses, code)
	p.session.Send(code + "\r")
}

func (p *person) quit() {
	if p.terminal != nil {
		p.session.Send("q\r")
	} else {
		p.session.Send("/quit\n")
	}
}

// awaitGame waits for a player's finished game, and returns its id.
func (s *scene) awaitGame(p *person) string {
	var game struct{ Game string }
	poll.Until(s, p.name+" finishes", func() bool {
		return json.Unmarshal([]byte(p.client.Output("history --json")), &game) == nil
	})
	return game.Game
}

// pry asks for every report that could tell on a room, in every form.
func (s *scene) pry(p *person, room string, games []string) {
	commands := []string{"review", "history", "stats", "stats winner-line", "results " + room, "top " + rules, "resume", "resume --from 1"}
	for _, game := range games {
		commands = append(commands, "review "+game, "resume "+game, "resume "+game+" --from 1")
	}
	for _, command := range append(commands, "results "+room+" --csv") {
		for _, form := range []string{"", " --json"} {
			result := p.client.Run(command+form, "")
			p.reports += result.Stdout + "\n" + result.Stderr + "\n"
		}
	}
	if p.terminal != nil {
		for _, command := range []string{"review", "watch " + room} {
			screen := p.client.Terminal(command, apptest.PTY{Width: 160, Height: 50})
			screen.EndInput()
			result := screen.Wait()
			p.reports += result.Stdout + "\n" + result.Stderr + "\n"
		}
	}
}

// checkBlind fails if p has been sent the secret or a guess that p did not type.
func (s *scene) checkBlind(p *person, secret string) {
	s.Helper()
	forbidden := map[string]bool{secret: true}
	for _, other := range s.people {
		for _, guess := range other.guesses {
			forbidden[guess] = true
		}
	}
	for _, own := range p.guesses {
		delete(forbidden, own)
		if !holds(p.received(), own) && p.terminal != nil {
			s.Errorf("the search misses %s's own guess, so it proves nothing", p.name)
		}
	}
	for code := range forbidden {
		if holds(p.received(), code) || holds(p.reports, code) {
			s.Errorf("%s was sent %s early (the secret is %s)", p.name, code, secret)
		}
	}
}

func (s *scene) secretOf(room string) (secret string) {
	db, err := store.Open(s.Context(), store.Config{Location: "sqlite", File: filepath.Join(s.server.DataDir, "codebreaker.db"), ReadOnly: true})
	if err != nil {
		s.Fatal(err)
	}
	defer db.Close()
	poll.Until(s, "the round begins", func() bool {
		return db.Read(func(tx *store.Tx) error {
			round, _ := tx.LastRound(room)
			secret = string(round.Secret)
			return nil
		}) == nil && secret != ""
	})
	return secret
}

// cast is who plays a round, three of each.
type cast struct{ winners, losers, quitters, thinkers, watchers []*person }

func (s *scene) gather(room string) cast {
	join := "join " + room
	return cast{
		s.enterAll("winner", join), s.enterAll("loser", join), s.enterAll("quitter", join),
		s.enterAll("thinker", join), s.enterAll("watcher", "watch "+room),
	}
}

// play leaves the thinkers in mid-game, and returns the others' games.
func (s *scene) play(c cast, secret string) (games []string) {
	s.settle()
	for i := range frontEnds {
		for _, p := range []*person{c.thinkers[i], c.winners[i], c.losers[i], c.losers[i], c.quitters[i]} {
			s.miss(p)
		}
		c.winners[i].guess(secret)
		c.quitters[i].quit()
		games = append(games, s.awaitGame(c.winners[i]), s.awaitGame(c.losers[i]), s.awaitGame(c.quitters[i]))
	}
	s.settle()
	return games
}

func TestRaceKeepsItsSecretsUntilTheRoundIsOver(t *testing.T) {
	for _, hostFrontEnd := range frontEnds {
		t.Run("host in "+hostFrontEnd, func(t *testing.T) {
			s := newScene(t)
			host := s.enter("host", hostFrontEnd, "race "+rules+" --no-play --time 1h")
			s.await(host, "the code", func(text string) bool { return roomCode.MatchString(ansi.Strip(text)) })
			room := roomCode.FindStringSubmatch(ansi.Strip(host.received()))[1]
			c := s.gather(room)
			host.session.Send("\r")
			secret := s.secretOf(room)
			games := s.play(c, secret)
			for _, p := range s.people {
				if hostFrontEnd == "tui" || p == host { // the others' reports do not depend on the host
					s.pry(p, room, games[:3])
				}
				s.checkBlind(p, secret)
			}

			for _, p := range c.thinkers {
				p.quit()
			}
			for _, p := range s.people {
				s.await(p, "the secret, after the round", func(text string) bool { return holds(text, secret) })
			}
			s.pry(host, room, nil)
			if !holds(host.reports, c.losers[0].guesses[0]) {
				t.Error("no report shows a rival's guess after the round, so the search proves nothing")
			}
		})
	}
}

func TestChallengeShowsItsSecretsOnlyToThoseWhoEarnedThem(t *testing.T) {
	const secret = "031415926535"
	s := newScene(t)
	setter := s.server.Player("setter")
	var opened struct{ Room string }
	if err := json.Unmarshal([]byte(setter.Output("challenge "+rules+" --json --secret "+secret)), &opened); err != nil {
		t.Fatal(err)
	}
	c := s.gather(opened.Room)
	games := s.play(c, secret)
	for i := range frontEnds {
		for _, p := range []*person{c.quitters[i], c.thinkers[i], c.watchers[i]} {
			s.pry(p, opened.Room, games[:3])
			s.checkBlind(p, secret)
		}
		if !holds(c.losers[i].received(), secret) {
			t.Errorf("%s used every guess and was not shown the secret", c.losers[i].name)
		}
	}
	for _, client := range []*apptest.Client{setter, c.winners[0].client, c.losers[0].client} {
		if !holds(client.Output("results --json "+opened.Room), c.quitters[0].guesses[0]) {
			t.Errorf("%s is not shown the others' guesses", client.User())
		}
	}
}
