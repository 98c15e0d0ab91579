package main

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

// run starts the bot through OpenSSH, and returns a wait for this many wins.
func run(t *testing.T, server *apptest.Server, key *apptest.Key, command string) (wait func(wins int)) {
	ssh := server.OpenSSH(key, []string{"-l", "author"}, command)
	var report strings.Builder
	done := make(chan error, 1)
	go func() { done <- play(ssh, &report) }()
	return func(wins int) {
		t.Helper()
		if err := <-done; err != nil || strings.Count(report.String(), "won after") != wins {
			t.Fatalf("%s: %v, with %q", command, err, report.String())
		}
	}
}

func TestTheBotIsOnTheBotsBoard(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	author := server.Player("author")
	run(t, server, author.Login.Key, "mastermind --json --games 10")(10)
	if board := author.Output("top --bots"); !strings.Contains(board, "author (you)") || strings.Contains(board, "provisional") {
		t.Errorf("the bots' board is %q", board)
	}
	if board := author.Output("top"); board != "" {
		t.Errorf("the people's board is %q", board)
	}
}

func TestTheBotResumesMasterMild(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	author := server.Player("author")
	author.Run("mild --secret 0395 --tries 30 --json", "1234\n")
	run(t, server, author.Login.Key, "resume --json")(1)
}

func TestTheBotSolvesAPuzzleAndDuels(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	run(t, server, apptest.NewKey(), "puzzle mild --level 4 --json")(1)
	first, second := run(t, server, apptest.NewKey(), "duel --json"), run(t, server, apptest.NewKey(), "duel --json")
	first(1)
	second(1)
}

func TestTheBotRaces(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	host := server.Player("host").Start("race --no-repeats --rounds 2 --no-play")
	room := strings.TrimSuffix(strings.Fields(host.Stdout.Line())[1], ":")
	wait := run(t, server, apptest.NewKey(), "join "+room+" --json")
	for _, cue := range []string{"author has joined", "Round 1 is over"} {
		host.Stdout.Next(cue)
		host.Send("/start\n")
	}
	wait(2)
}

func TestTheBotPlaysTheComputerAChallengeAndAnAssignment(t *testing.T) {
	server := apptest.Start(t, apptest.Options{})
	run(t, server, apptest.NewKey(), "duel --rival perfect --json")(1)
	host := server.Player("host")
	rooms := map[string]int{"challenge": 1, "challenge --secret 3416": 1, "assignment --rounds 2": 2}
	for command, rounds := range rooms {
		_, room, _ := strings.Cut(host.Output(command+" --json"), `"room":"`)
		room, _, _ = strings.Cut(room, `"`)
		run(t, server, apptest.NewKey(), "join "+room+" --json")(rounds)
	}
}
