package durability

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

// Boards so small that games end all the time, in every way.
var smallBoards = []struct {
	options, stored string
	codes           []string
	limit           int
}{
	{"mastermind --pegs 2 --colors 2 --guesses 4", "mastermind/2/2/repeats/4", strings.Fields("11 12 21 22"), 4},
	{"mild --digits 1 --tries 5", "mild/1/10/repeats/5", strings.Fields("0 1 2 3 4 5 6 7 8 9"), 5},
}

// account is what a player knows of one game.
type account struct {
	guesses    []string // that got their feedback
	outcome    string   // once the end was shown
	unanswered string   // the last line sent, which may or may not have been stored
}

// gambler plays at random, and keeps an account of every game.
type gambler struct {
	login  apptest.Login
	random *rand.Rand
	games  map[string]*account
}

// play goes on until the connection breaks.
func (p *gambler) play(t *testing.T, server *apptest.Server, answered func()) {
	client, err := server.Dial(p.login)
	for err == nil {
		err = p.playOne(t, client, answered)
	}
}

func (p *gambler) playOne(t *testing.T, client *apptest.Client, answered func()) error {
	board := smallBoards[p.random.IntN(len(smallBoards))]
	g, err := startGame(client, board.options+" --random")
	if err != nil {
		return err
	}
	defer g.Close()
	known := cmp.Or(p.games[g.start.Game], &account{})
	p.games[g.start.Game] = known
	var history []string
	for _, row := range g.start.History {
		history = append(history, row.Guess)
	}
	if g.start.Event != "start" || known.outcome != "" || !slices.Equal(history, known.guesses) {
		t.Errorf("%s knew %+v, and was given %+v", p.login.User, known, g.start)
	}

	for known.outcome == "" {
		known.unanswered = board.codes[p.random.IntN(len(board.codes))]
		if len(known.guesses) > 0 && p.random.IntN(15) == 0 {
			known.unanswered = "/quit"
		}
		// A line sent after the last guess is never read, and the end comes in answer.
		reply, err := g.send(known.unanswered)
		if err != nil {
			return err
		}
		switch reply.Event {
		case "feedback":
			known.guesses = append(known.guesses, reply.Guess)
			answered()
		case "end":
			known.outcome = reply.Outcome
		default:
			err := fmt.Errorf("%s sent %s and got %+v", p.login.User, known.unanswered, reply)
			t.Error(err)
			return err
		}
		known.unanswered = ""
	}
	return nil
}

// settle compares the player's accounts with the stored games, and takes up the
// unanswered lines that were stored. It returns how many those were.
func (p *gambler) settle(t *testing.T, stored map[string]record) (unseen int) {
	for id, known := range p.games {
		g := stored[id]
		delete(stored, id)
		ended := g.Outcome != "" && g.Outcome != "playing"
		switch {
		case g.Outcome == "quit" && known.outcome == "" && known.unanswered != "/quit":
			t.Errorf("game %s was given up by nobody", id)
		case known.outcome != "" && g.Outcome != known.outcome:
			t.Errorf("game %s was shown as %s, and is stored as %q", id, known.outcome, g.Outcome)
		case slices.Equal(g.Guesses, known.guesses):
		case known.outcome == "" && slices.Equal(g.Guesses, append(known.guesses, known.unanswered)):
			unseen++
		default:
			t.Errorf("game %s: %s knows %+v, and the store has %q", id, p.login.User, known, g.Guesses)
		}
		if known.guesses, known.unanswered = g.Guesses, ""; ended {
			known.outcome = g.Outcome
		}
	}
	return unseen
}

func TestNothingAcknowledgedIsLostToSIGKILL(t *testing.T) {
	t.Parallel()
	const kills, players = 50, 20
	moments := rand.New(rand.NewPCG(3, 9))
	gamblers := make([]*gambler, players)
	for i := range gamblers {
		gamblers[i] = &gambler{
			login:  apptest.Login{User: fmt.Sprint("player", i), Key: apptest.NewKey()},
			random: rand.New(rand.NewPCG(3, uint64(i))), games: map[string]*account{},
		}
	}

	server := apptest.StartBinary(t, apptest.Options{})
	var answers atomic.Int64
	unseen, established := 0, 0
	for kill := range kills {
		// A moment is a number of answers, and then up to two milliseconds more.
		due, delay := answers.Load()+1+moments.Int64N(150), time.Duration(moments.IntN(2000))*time.Microsecond
		doomed := server
		fuse := time.AfterFunc(apptest.Patience, func() { doomed.Signal(os.Kill) })
		var playing sync.WaitGroup
		for _, p := range gamblers {
			playing.Go(func() {
				p.play(t, doomed, func() {
					if answers.Add(1) == due {
						fuse.Reset(delay)
					}
				})
			})
		}
		playing.Wait()
		if status := doomed.Wait(); status != -1 || answers.Load() < due {
			t.Fatalf("the server ended with status %d, after %d of %d answers", status, answers.Load(), due)
		}

		server = doomed.Restart()
		records := parseLines[record](t, export(t, "--data-dir", server.DataDir))
		stored := map[string]record{}
		for _, r := range records {
			if r.Type == "game" {
				stored[r.ID.(string)] = r
			}
		}
		for _, p := range gamblers {
			unseen += p.settle(t, stored)
		}
		if len(stored) > 0 {
			t.Errorf("nobody played the stored games %v", stored)
		}
		established = checkBoards(t, server, records)
		if t.Failed() {
			t.Fatalf("after kill %d", kill+1)
		}
	}
	if established == 0 {
		t.Error("too few games were played for anyone to stop being provisional")
	}
	t.Logf("%d guesses were acknowledged, and %d more were stored just before a kill", answers.Load(), unseen)
}

// checkBoards returns the number of rows that are not provisional.
func checkBoards(t *testing.T, server *apptest.Server, records []record) (established int) {
	onlooker := server.Guest("onlooker")
	defer onlooker.Close()
	for _, board := range smallBoards {
		got := parseLines[row](t, onlooker.Output("top "+board.options+" --bots --json --limit 100"))
		want := rankByHand(records, board.stored, board.limit)
		same := slices.EqualFunc(got, want, func(got, want row) bool {
			near := math.Abs(got.Average-want.Average) < 1e-9
			got.Average = want.Average
			return near && got == want
		})
		if !same {
			t.Errorf("%s:\nthe board is   %+v\nthe games give %+v", board.stored, got, want)
		}
		established += len(slices.DeleteFunc(got, func(r row) bool { return r.Provisional }))
	}
	return established
}

// rankByHand works a leaderboard out from the exported games alone, with none
// of the server's code.
func rankByHand(records []record, rules string, limit int) []row {
	names, games := map[float64]string{}, map[string][]record{}
	for _, r := range records {
		if r.Type == "player" {
			names[r.ID.(float64)] = r.Name
		} else if r.Type == "game" && r.Rules == rules {
			if slices.Contains(r.Guesses, r.Secret) || len(r.Guesses) == limit || r.Outcome == "quit" {
				games[names[r.Player]] = append(games[names[r.Player]], r)
			}
		}
	}
	var rows []row
	skill := map[string]float64{}
	for name, played := range games {
		slices.SortFunc(played, func(a, b record) int { return b.PlayedAt.Compare(a.PlayedAt) })
		r := row{Name: name, Games: len(played), Provisional: len(played) < 10}
		for age, g := range played {
			score := limit + 1
			if slices.Contains(g.Guesses, g.Secret) {
				score = len(g.Guesses)
				r.Wins++
			}
			if age < 50 {
				skill[name] += math.Round(1000 * g.Adjusted)
			}
			if age < 20 {
				r.Average += float64(score)
			}
		}
		r.Average /= float64(min(len(played), 20))
		skill[name] /= float64(min(len(played), 50))
		rows = append(rows, r)
	}
	group := map[bool]int{false: 0, true: 1}
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(group[a.Provisional]-group[b.Provisional], cmp.Compare(skill[a.Name], skill[b.Name]),
			b.Games-a.Games, games[a.Name][0].PlayedAt.Compare(games[b.Name][0].PlayedAt))
	})
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows
}
