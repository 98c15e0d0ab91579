package dispatch_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"codebreaker/game"
	"codebreaker/internal/app"
	"codebreaker/internal/arena"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// figures has the numbers of end, summary, and a ranked part of stats.
type figures struct {
	Event                     string
	Ranked                    bool
	Games, Wins, Guesses      int
	Average, Adjusted, Margin float64
	Trend                     []float64
	Histogram                 []int
	SolverMean                float64 `json:"solver_mean"`
	SkillRank                 int     `json:"skill_rank"`
}

func decode[T any](t *testing.T, line string) (value T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(line), &value))
	return value
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.001 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestARunIsRankedAndSummedUp(t *testing.T) {
	t.Parallel()
	for _, variant := range game.Variants() { // the world has a secret file, which a run leaves alone
		rules := game.Default(variant)
		rules.Limit = 30
		bot := newWorld(t).actor("bot")
		run := bot.Start(string(variant) + " --guesses 30 --games 3 --json")
		var guesses, sum, squares float64
		var adjusted []float64
		for range 3 {
			wantEqual(t, "ranked", decode[figures](t, run.Stdout.Line()).Ranked, true)
			guesses += float64(crackJSON(t, run, rules))
			end := decode[figures](t, run.Stdout.Line())
			adjusted, sum, squares = append(adjusted, end.Adjusted), sum+end.Adjusted, squares+end.Adjusted*end.Adjusted
		}
		last := run.Stdout.Line()
		result := run.Wait()
		wantEqual(t, "the status", result.Status, 0)
		wantEqual(t, "that the summary is last", strings.HasSuffix(result.Stdout, last+"\n"), true)

		summary := decode[figures](t, last)
		ranked := decode[struct{ Ranked []figures }](t, bot.Output("stats --json")).Ranked[0]
		wantEqual(t, "the event", summary.Event, "summary")
		for _, got := range []figures{summary, ranked} {
			wantEqual(t, "games and wins", [2]int{got.Games, got.Wins}, [2]int{3, 3})
			wantNear(t, "average", got.Average, guesses/3)
			wantNear(t, "adjusted", got.Adjusted, sum/3)
			wantNear(t, "margin", got.Margin, 4.3027*math.Sqrt(max(squares-sum*sum/3, 0)/6))
		}
		wantEqual(t, "the trend", fmt.Sprint(ranked.Trend), fmt.Sprint(adjusted))
		wantEqual(t, "the rank", ranked.SkillRank, 1)
		wantText(t, bot.Output("stats"), "Ranked: "+variant.Title(), "(bots)",
			fmt.Sprintf("Skill: %.2f +/-%.2f", ranked.Adjusted, ranked.Margin),
			fmt.Sprintf("The solver's mean is %.2f", ranked.SolverMean), "Number 1 of 1 by skill",
			"Trend: from")
	}
}

// unwinnable is a board on which a guess wins once in 10^12 games.
const unwinnable, aMiss = "mild --digits 12 ", "000000000000\n"

func TestARunThatStopsEarlyKeepsItsGames(t *testing.T) {
	t.Parallel()
	bot := newWorld(t).actor("bot")
	events := func(options, input string) (names string, last figures) {
		for line := range strings.Lines(bot.Run(unwinnable+"--guesses 2 --json "+options, input).Stdout) {
			last = decode[figures](t, line)
			names += last.Event + " "
		}
		return names, last
	}
	got, summary := events("--games 5", aMiss+"/quit\n"+aMiss)
	wantEqual(t, "events to the end of input", got, "start feedback end start feedback suspended summary ")
	wantEqual(t, "games", summary.Games, 1)
	got, summary = events("--games 5", aMiss+"/quit\n"+aMiss)
	wantEqual(t, "events of a resumed game, and a quit with no guess", got, "start feedback end start end summary ")
	wantEqual(t, "the average of a loss", summary.Average, 3.0)

	cut := bot.Start(unwinnable + "--guesses 2 --json --games 5")
	cut.Send(aMiss + aMiss + aMiss)
	until(t, cut, "end")
	until(t, cut, "feedback")
	cut.Close()
	wantText(t, bot.Output("stats --json"), `"guest":false,"games":3,`)
	got, _ = events("--games 1 --new", aMiss+aMiss)
	wantEqual(t, "events after --new", got, "start feedback feedback end summary ")
}

func TestARunOnATerminalIsInLineMode(t *testing.T) {
	t.Parallel()
	term := newWorld(t).actor("ann").Terminal("mastermind --pegs 12 --colors 15 --guesses 1 --games 2", apptest.PTY{})
	term.Send("111111111111\r111111111111\r")
	result := term.Wait()
	wantEqual(t, "the status", result.Status, 0)
	wantText(t, result.Stdout, "Guess 1 of 1:", "Summary: 2 games, 0 wins, 2.00 guesses on average.", "too large")
}

func TestARunRefusesWhatItCannotServe(t *testing.T) {
	t.Parallel()
	ann := newWorld(t).actor("ann")
	for command, cause := range map[string]string{
		"mastermind --games 0":               "--games must be from 1 to 1000",
		"mild --games 1001":                  "--games must be from 1 to 1000",
		"mild --games many":                  "--games must be a whole number",
		"mild --games":                       "--games needs a value",
		"mastermind --games 2 --secret 1122": "--games and --secret",
		"daily --games 2":                    "daily has no option --games",
	} {
		result := ann.Run(command, "")
		wantEqual(t, "the status of "+command, result.Status, 2)
		wantText(t, result.Stderr, cause)
	}
}

func TestARunIsPacedAndLeavesOthersTheirAllowance(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClock()
	server := apptest.Start(t, apptest.Options{
		Flags:  []string{"--store", "memory", "--trusted-proxies", "127.0.0.1"},
		Tuning: app.Tuning{Clock: clock, Limits: arena.Limits{NewGames: 2}},
	})
	connect := func() *apptest.Client { return server.Connect(apptest.Login{Key: apptest.NewKey(), From: "192.0.2.1"}) }
	run := connect().Start(unwinnable + "--guesses 1 --games 6 --json")
	run.Send(strings.Repeat(aMiss, 6))
	until(t, run, "end")
	until(t, run, "end")

	wantText(t, connect().Run(unwinnable+"--guesses 1 --random --json", aMiss).Stdout, `"event":"end"`)
	wantEqual(t, "games begun while the clock stands", strings.Count(run.Stdout.String(), `"start"`), 2)
	poll.Until(t, "the run to end", func() bool {
		clock.Advance(20 * time.Millisecond)
		return run.Ended()
	})
	result := run.Wait()
	wantText(t, result.Stdout, `"event":"summary","games":6,`)
	wantEqual(t, "errors", strings.Count(result.Stdout, `"error"`), 0)
}
