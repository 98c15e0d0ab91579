// Package fairrooms tries, through real SSH, each way to win a room without playing well.
package fairrooms

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
)

// Two draws of twelve digits are never the same, and no guess hits one by chance.
const (
	vast = " mild --digits 12 --tries 3"
	miss = "012345678901"
)

// event is any line of JSON.
type event struct {
	Event, Room, Name, Secret, Guess, Outcome, Code string
	Rank, Solved, Guesses, Black, White             int
	Players                                         any // a list in `room`, and a number in `history`
	Removed, Cancelled                              bool
	Adjusted                                        *float64
	PlayedBest                                      *event `json:"played_best"`
}

func parse(t *testing.T, lines string) (events []event) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var e event
		apptest.Must(t, json.Unmarshal([]byte(line), &e))
		events = append(events, e)
	}
	return events
}

func until(t *testing.T, s *apptest.Session, name string) event {
	t.Helper()
	for {
		if e := parse(t, s.Stdout.Line())[0]; e.Event == name {
			return e
		}
	}
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %+v, want %+v", what, got, wanted)
	}
}

// solve plays default Mastermind after `start`, with the first code that fits. It returns `end`.
func solve(t *testing.T, s *apptest.Session) event {
	t.Helper()
	rules := game.Default(game.Mastermind)
	var codes []game.Code
	for n := range 6 * 6 * 6 * 6 {
		codes = append(codes, game.Code(fmt.Sprint(1111+n/216*1000+n/36%6*100+n/6%6*10+n%6)))
	}
	for guess := game.Code("1122"); ; guess = codes[0] {
		s.Send(string(guess) + "\n")
		reply := until(t, s, "feedback")
		if reply.Black == rules.Length {
			return until(t, s, "end")
		}
		codes = slices.DeleteFunc(codes, func(code game.Code) bool {
			feedback, clues := rules.Score(code, guess), rules.Clues()
			return clues[0].Of(feedback) != reply.Black || clues[1].Of(feedback) != reply.White
		})
	}
}

// race is a race whose first round has begun, between its host ann and bob.
type race struct {
	server           *apptest.Server
	room             string
	ann, bob         *apptest.Client
	annSeat, bobSeat *apptest.Session
}

func startRace(t *testing.T, options string) (r race) {
	t.Parallel()
	r.server = apptest.Start(t, apptest.Options{})
	r.ann, r.bob = r.server.Player("ann"), r.server.Player("bob")
	r.annSeat = r.ann.Start("race" + options + " --time 1h --json")
	r.room = until(t, r.annSeat, "room").Room
	r.bobSeat = r.bob.Start("join " + r.room + " --json")
	until(t, r.annSeat, "joined")
	r.annSeat.Send("/start\n")
	until(t, r.annSeat, "start")
	until(t, r.bobSeat, "start")
	return r
}

func (r race) results(t *testing.T) []event { return parse(t, r.bob.Output("results --json "+r.room)) }

func TestOnePlayersSecretWinsForNobodyElse(t *testing.T) {
	r := startRace(t, vast)
	r.bobSeat.Send("/quit\n")
	secret := until(t, r.bobSeat, "end").Secret
	want(t, "the length of bob's secret, while ann plays", len(secret), 12)
	want(t, "what ann is told of it", until(t, r.annSeat, "rival_end").Secret, secret)

	late := r.server.Player("late").Start("join " + r.room + " --json")
	until(t, late, "start")
	secrets := map[string]bool{secret: true}
	for _, seat := range []*apptest.Session{late, r.annSeat} {
		seat.Send(secret + "\n/quit\n")
		end := until(t, seat, "end")
		want(t, "the outcome with bob's secret", end.Outcome, "quit")
		secrets[end.Secret] = true
	}
	want(t, "different secrets", len(secrets), 3)
	want(t, "bob's secret at the round's end", until(t, r.bobSeat, "round_end").Secret, secret)
}

func TestTheComputersSecretWinsForNobodyElse(t *testing.T) {
	t.Parallel()
	ann := apptest.Start(t, apptest.Options{}).Player("ann")
	for _, command := range []string{"race", "duel"} {
		seat := ann.Start(command + vast + " --rival easy --json")
		if command == "race" {
			seat.Send("/start\n")
		}
		until(t, seat, "start")
		seat.Send("/quit\n")
		computers, own := until(t, seat, "rival_end").Secret, until(t, seat, "round_end").Secret
		if len(own) != 12 || len(computers) != 12 || own == computers {
			t.Errorf("in a %s the player's secret is %q and the computer's %q", command, own, computers)
		}
	}
}

func TestNobodySeesASecretBeforeItsPlayerHasFinished(t *testing.T) {
	r := startRace(t, vast)
	stranger, second := r.server.Guest("fan"), r.bob.Start("watch "+r.room+" --json")
	fan := stranger.Start("watch " + r.room + " --json")
	screen := stranger.Terminal("watch "+r.room, apptest.PTY{Width: 160, Height: 50})
	screen.WaitFor("own code")
	r.bobSeat.Send(miss + "\n")
	want(t, "the guess that a spectator sees", until(t, fan, "rival").Guess, miss)
	want(t, "the guess that an opponent sees", until(t, r.annSeat, "rival").Guess, "")
	until(t, second, "rival")
	var seen strings.Builder
	for _, client := range []*apptest.Client{r.ann, r.bob, stranger} {
		for _, form := range []string{"", " --json", " --csv", " --detail --json"} {
			seen.WriteString(client.Output("results " + r.room + form))
		}
	}
	for _, s := range []*apptest.Session{fan, second, screen.Session, r.annSeat, r.bobSeat} {
		seen.WriteString(s.Stdout.String() + s.Stderr.String())
	}
	r.bobSeat.Send("/quit\n")
	secret := until(t, r.bobSeat, "end").Secret
	want(t, "the secret was seen early", strings.Contains(seen.String(), secret), false)
	want(t, "the secret that a spectator sees afterwards", until(t, fan, "rival_end").Secret, secret)
}

func TestAScoutedChallengeRanksByAdjustedGuesses(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, apptest.Options{})
	host, cheat := server.Player("host"), server.Player("cheat")
	room := parse(t, host.Output("challenge --json"))[0].Room
	join := func(client *apptest.Client) *apptest.Session {
		seat := client.Start("join --json " + room)
		until(t, seat, "start")
		return seat
	}
	cheat.Run("join --json "+room, solve(t, join(server.Guest("scout"))).Secret+"\n")

	rows := parse(t, cheat.Output("results --json "+room))
	if len(rows) != 2 || *rows[0].Adjusted > *rows[1].Adjusted {
		t.Fatalf("the standings are %+v", rows)
	}
	for _, row := range rows {
		const bestPossibleMean = 4.34
		if row.Name == "cheat" && (row.Guesses != 1 || *row.Adjusted < bestPossibleMean) {
			t.Errorf("a win in %d counts as %v", row.Guesses, *row.Adjusted)
		}
	}
	for _, row := range parse(t, host.Output("results --json "+room)) {
		want(t, "a figure shown to someone who can still play", row.Adjusted, nil)
	}
	want(t, "a figure in their CSV", strings.Count(host.Output("results --csv "+room), ",,\n"), 2)

	room = parse(t, host.Output("challenge --json --secret 1234"))[0].Room
	cheat.Run("join --json "+room, "1234\n")
	want(t, "adjusted with a chosen secret", strings.Contains(host.Output("results --json "+room), "adjusted"), false)
}

func TestEndingARoundWhileAheadWinsNothing(t *testing.T) {
	r := startRace(t, "")
	solve(t, r.annSeat)
	r.annSeat.Send("/end\n")
	end := until(t, r.bobSeat, "round_end")
	want(t, "cancelled", end.Cancelled, true)
	want(t, "the secret of one who never guessed", len(end.Secret), 4)
	for _, row := range r.results(t) {
		want(t, row.Name, fmt.Sprint(row.Rank, row.Solved, row.Guesses), "1 0 0")
	}
	game := parse(t, r.ann.Output("history --json"))[0]
	want(t, "ann's game and place", fmt.Sprint(game.Outcome, game.Rank), "won0")
}

func TestARemovedLeaderStaysInTheResults(t *testing.T) {
	r := startRace(t, "")
	guesses := solve(t, r.bobSeat).Guesses
	r.annSeat.Send("/remove bob\n")
	want(t, "who is removed", until(t, r.annSeat, "removed").Name, "bob")
	r.annSeat.Send("/quit\n")
	until(t, r.annSeat, "results")
	r.ann.Output("room " + r.room + " rename bob --name Robert")
	last := r.results(t)[1]
	want(t, "the last row", fmt.Sprint(last.Name, last.Rank, last.Removed, last.Guesses),
		fmt.Sprint("Robert", 2, true, guesses))
	apptest.WantContains(t, r.ann.Output("results "+r.room), "Robert (renamed) (removed)")
	want(t, "readmitting", parse(t, r.ann.Run("room "+r.room+" readmit Robert --json", "").Stdout)[0].Code, "refused")
}

func TestAFinishedRaceStandsAndSaysWhereEachCame(t *testing.T) {
	r := startRace(t, "")
	bob := solve(t, r.bobSeat)
	r.annSeat.Send("/quit\n")
	best := until(t, r.annSeat, "results").PlayedBest
	want(t, "who played best", fmt.Sprint(best.Name, *best.Adjusted), fmt.Sprint("bob", min(*bob.Adjusted, 11)))

	before := r.ann.Output("results --json " + r.room)
	for _, action := range []string{" remove bob", " release bob"} {
		want(t, action, parse(t, r.ann.Run("room "+r.room+action+" --json", "").Stdout)[0].Code, "refused")
	}
	want(t, "the results", r.ann.Output("results --json "+r.room), before)

	game := parse(t, r.ann.Output("history --json"))[0]
	want(t, "ann's place", fmt.Sprint(game.Rank, game.Players), "2 2")
	apptest.WantContains(t, r.ann.Output("history"), "second of two")
	apptest.WantContains(t, r.ann.Output("join "+r.room), "Not solved, second of two.", "bob played best")
	r.bob.Terminal("join "+r.room, apptest.PTY{}).WaitFor(fmt.Sprintf("Solved in %d, first of two.", bob.Guesses))
}
