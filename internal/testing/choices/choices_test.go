// Package choices plays every combination of a room's three choices to its end, in every front end.
package choices

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/app"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

const limit = 6

var rules = func() game.Rules {
	rules := game.Default(game.Mastermind)
	rules.Limit = limit
	return rules
}()

// Each player makes these guesses and then finds the secret. Ann needs fewer, and Bob's are better.
var openings = map[string][]game.Code{"ann": {"1111"}, "bob": {"1123", "4456"}}

func TestEveryCombinationPlaysToItsEnd(t *testing.T) {
	for bits := range 8 {
		choices := kinds.Choices{SharedClock: bits&1 != 0, SharedSecret: bits&2 != 0, RanksByAdjusted: bits&4 != 0}
		t.Run(fmt.Sprintf("%+v", choices), func(t *testing.T) {
			t.Parallel()
			dir, tuned := apptest.DataDir(t), map[kinds.Kind]kinds.Choices{}
			for _, kind := range kinds.Rooms() {
				tuned[kind] = choices
			}
			server := apptest.Start(t, apptest.Options{DataDir: dir, Tuning: app.Tuning{Choices: tuned}})
			db, err := sql.Open("sqlite", filepath.Join(dir, "codebreaker.db")+"?_pragma=busy_timeout(10000)")
			apptest.Must(t, err)
			defer db.Close()

			var sameSecret, rounds int
			for _, door := range frontEnds {
				for _, r := range []room{{rounds: 1}, {rounds: 2}, {rounds: 1, computer: true}, {rounds: 2, computer: true}} {
					if r.computer && !choices.SharedClock {
						continue
					}
					t.Logf("%s, %d rounds, computer %v", door.name, r.rounds, r.computer)
					r.T, r.Choices, r.server, r.db, r.frontEnd = t, choices, server, db, door
					sameSecret, rounds = sameSecret+r.play(), rounds+r.rounds
				}
			}
			// One pair of own secrets in 1,296 is equal by chance.
			if choices.SharedSecret && sameSecret != rounds || !choices.SharedSecret && sameSecret > 2 {
				t.Errorf("the players had the same secret in %d rounds of %d", sameSecret, rounds)
			}

			export := apptest.Main("", "export", "--data-dir", dir).Stdout
			apptest.WantContains(t, export, fmt.Sprintf(`"shared_clock":%v,"shared_secret":%v,"ranks_by_adjusted":%v`,
				choices.SharedClock, choices.SharedSecret, choices.RanksByAdjusted))
			apptest.WantContains(t, apptest.Main(export, "import", "-", "--data-dir", apptest.DataDir(t)).Stderr, "Imported")
		})
	}
}

// room is one room, played by Ann and Bob in one front end.
type room struct {
	*testing.T
	kinds.Choices
	frontEnd
	server   *apptest.Server
	db       *sql.DB
	rounds   int
	computer bool
	code     string
}

// player keeps the totals that the standings should have.
type player struct {
	connection
	name            string
	solved, guesses int
	adjusted        []skill.Thousandths
}

// play counts the rounds in which both players had the same secret. In a room of two
// rounds both lose the first, and so learn its secret only by being shown it.
func (r *room) play() (sameSecret int) {
	command := fmt.Sprintf("assignment --rounds %d", r.rounds)
	switch {
	case r.computer:
		command = fmt.Sprintf("race --no-play --rival easy --rounds %d", r.rounds)
	case r.SharedClock:
		command = fmt.Sprintf("race --no-play --rounds %d", r.rounds)
	case r.rounds == 1 && r.SharedSecret:
		command = "challenge"
	}
	host := r.server.Player("host")
	hosting := host.Start(fmt.Sprintf("%s mastermind --guesses %d --json", command, limit))
	r.code = regexp.MustCompile(`"room":"([^"]+)"`).FindStringSubmatch(hosting.Stdout.Line())[1]

	var players []*player
	for _, name := range []string{"ann", "bob"} {
		p := &player{name: name, connection: r.connect(r.server.Guest(name), "join "+r.code+" --name "+name)}
		p.await(r.code)
		players = append(players, p)
	}
	for round := 1; round <= r.rounds; round++ {
		if r.SharedClock {
			hosting.Send("/start\n")
		}
		ann := r.playRound(players[0], round, "")
		bob := r.playRound(players[1], round, ann)
		for i, secret := range []game.Code{ann, bob} {
			if r.tellsWinner || players[i].solved == 0 {
				players[i].await(r.secretShown(secret))
			}
		}
		if ann == bob {
			sameSecret++
		}
	}
	if !r.SharedClock {
		host.Output("room " + r.code + " end")
	}
	r.checkStandings(host, players)
	for _, p := range players {
		p.close()
	}
	return sameSecret
}

func (r *room) secretShown(secret game.Code) string {
	return fmt.Sprintf(r.secretPattern, secret[0], secret[1], secret[2], secret[3])
}

// playRound plays a player's game, and returns its secret. finished is the secret of an opponent who
// has finished. It is shown if it was their own, and by chance it can be the same as this player's.
func (r *room) playRound(p *player, round int, finished game.Code) (secret game.Code) {
	if round > 1 && !r.SharedClock {
		p.send(r.nextRound)
	}
	p.await(fmt.Sprintf(r.roundPattern, round))
	guesses, wins := openings[p.name], round == r.rounds
	var rows []game.Row
	for len(rows) < limit && (len(rows) == 0 || rows[len(rows)-1].Guess != secret) {
		guess := game.Code(strings.Repeat(fmt.Sprint(len(rows)+1), rules.Length))
		switch {
		case len(rows) < len(guesses):
			guess = guesses[len(rows)]
		case wins:
			guess = secret
		}
		sameByChance := !r.SharedSecret && secret == finished
		if round == 1 && secret != "" && !sameByChance && regexp.MustCompile(r.secretShown(secret)).MatchString(p.text()) {
			r.Errorf("%s sees the secret %s while playing:\n%s", p.name, secret, p.text())
		}
		p.send(string(guess) + r.enter)
		poll.Until(r, "the guess is stored", func() bool {
			return r.db.QueryRow(`SELECT secret FROM games JOIN entrants USING (room, player)
				WHERE room = ? AND name = ? AND round = ? AND turns = ?`,
				r.code, p.name, round, len(rows)+1).Scan(&secret) == nil
		})
		rows = append(rows, game.Row{Guess: guess, Feedback: rules.Score(secret, guess)})
	}
	guessCount, adjusted := limit+1, skill.Thousandths(1000*(limit+1))
	if rows[len(rows)-1].Guess == secret {
		p.solved, guessCount, adjusted = p.solved+1, len(rows), min(adjusted, skill.Adjusted(rules, rows))
	}
	p.guesses, p.adjusted = p.guesses+guessCount, append(p.adjusted, adjusted)
	return secret
}

type standing struct {
	Rank, Solved, Guesses int
	Name                  string
	Adjusted              float64
	Computer              bool
}

// checkStandings checks the results against the games as played, and the front end against the results.
func (r *room) checkStandings(host *apptest.Client, players []*player) {
	var standings []standing
	for text := range strings.Lines(host.Output("results " + r.code + " --json")) {
		var s standing
		apptest.Must(r, json.Unmarshal([]byte(text), &s))
		standings = append(standings, s)
	}
	people := slices.DeleteFunc(slices.Clone(standings), func(s standing) bool { return s.Computer })
	if len(people) != 2 || (len(standings) == 3) != r.computer {
		r.Fatalf("the standings are %+v", standings)
	}
	for _, p := range players {
		want := standing{Name: p.name, Solved: p.solved, Guesses: p.guesses}
		if r.RanksByAdjusted {
			want.Adjusted = skill.Summarize(p.adjusted).Mean.Guesses()
		}
		if !slices.ContainsFunc(people, func(s standing) bool { s.Rank = 0; return s == want }) {
			r.Errorf("the standings %+v lack %+v", standings, want)
		}
	}

	watcher := r.connect(host, "watch "+r.code)
	defer watcher.close()
	for i, s := range standings {
		if i > 0 {
			above := standings[i-1]
			order := cmp.Or(s.Solved-above.Solved, above.Guesses-s.Guesses)
			if r.RanksByAdjusted {
				order = cmp.Compare(above.Adjusted, s.Adjusted)
			}
			if order > 0 || order < 0 && s.Rank != i+1 || s.Adjusted == 0 && r.RanksByAdjusted {
				r.Errorf("the standings are out of order: %+v", standings)
			}
		}
		figure := fmt.Sprint(s.Guesses)
		if r.RanksByAdjusted {
			figure = r.adjustedText(s.Adjusted)
		}
		watcher.await(fmt.Sprintf(r.rowPattern, s.Rank, regexp.QuoteMeta(s.Name), regexp.QuoteMeta(figure)))
	}
}
