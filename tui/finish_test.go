package tui_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

var projector = apptest.PTY{Width: 160, Height: 50}

func TestFinishShowsTheCodeParAndWhatChanged(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice")
	term := alice.Terminal("mastermind --secret 3456", usual)
	press(term, "1111\r2222\r3333\r4444\r5555\r6666\r3456\r", "Guesses 7", "n new game", "the code")
	par := find(term, `Par (\d) you: (\d) over`)
	if par[0][0]-'0'+par[1][0]-'0' != 7 {
		t.Errorf("par %s and %s over make no 7 guesses", par[0], par[1])
	}
	term.Resize(40, 15)
	expect(term, "Par "+par[0]+".")

	win(server.Player("bob").Terminal("mastermind --random", usual))
	term = alice.Terminal("mastermind --random --guesses 10", usual)
	win(term)
	before := find(term, `Skill (\d\.\d\d)`)[0]
	played := table{term: term}
	press(term, "n", "▸ 1 _")
	if played.guess(); !played.won() {
		press(term, "q\r", "worse", "Rank 2 of 2")
		term.Resize(40, 15)
		expect(term, "skill "+before+".", "Before: rank")
	}
}

func TestTwoPlayersSeeBothBoardsAndThenThePodium(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice").Terminal("race", usual)
	bob := server.Player("bob").Terminal("join "+roomCode(alice), usual)
	expect(alice, "2 players")
	press(alice, "\r", "▸ 1 _")
	expect(bob, "▸ 1 _")
	played := table{term: alice}
	played.win()
	first := played.rows[0]
	reply := fmt.Sprintf(` [●○· ]+%db %dw`, first.Feedback.Black, first.Feedback.White)
	find(bob, `▸ 1 _ · · · 1 \? \? \? \?`+reply)

	bob.Send("q\r")
	find(bob, `1 · · · · 1 `+strings.Join(strings.Split(string(first.Guess), ""), " ")+reply)
	bob.Send("t")
	// The winner stands higher, and so comes first.
	find(bob, fmt.Sprintf(`@alice ▸ @bob %d guess(?:es)? · \d:\d\d not solved`, len(played.rows)))
}

func TestThePodiumCountsTheRoundsOfOneWhoMissedSome(t *testing.T) {
	// Both codes can be tried, so a round is won unless it is given up.
	alice := serve(t).Player("alice").Terminal("race --pegs 1 --colors 2 --rounds 2 --rival hard", usual)
	press(alice, "\r", "Round 1 has begun")
	press(alice, "q\r", "start round 2")
	press(alice, "\r", "Round 2 has begun")
	alice.Send("1\r")
	if find(alice, `1 1 [●·] (\d)`)[0] == "0" {
		alice.Send("2\r")
	}
	expect(alice, "The race is over.")
	press(alice, "t", "1 of 2 solved")
}

// Large pegs are drawn and not typed, so a search for a guess's digits would miss them.
func TestLargePegsKeepAnOpponentsGuessesHidden(t *testing.T) {
	const ninesColor, wide = "48;5;204", 340
	server := serve(t)
	alice := server.Player("alice").Terminal("race mild --digits 6 --tries 3", usual)
	bob := server.Player("bob").Terminal("join "+roomCode(alice), apptest.PTY{Width: wide, Height: 50})
	expect(alice, "2 players")
	press(alice, "\r", "▸ 1 _")
	expect(bob, "▸ 1", "@alice playing")
	nines := strings.Count(string(bob.Raw()), ninesColor) // the notes may show one
	boards := regexp.MustCompile(`(?s)╭.*╯`).FindString   // without the clock
	before := boards(bob.Text())
	alice.Send("999999\r")
	bob.WaitUntil("her row", func(screen string) bool { return boards(screen) != before })
	if got := strings.Count(string(bob.Raw()), ninesColor); got != nines {
		t.Errorf("a rival's nines were drawn:\n%s", bob.Text())
	}
	alice.Send("q\r")
	expect(bob, "@alice quit at 1")
	nines = strings.Count(string(bob.Raw()), ninesColor) // her code shows now, and may have some
	press(bob, "q\r", "The race is over.")
	if got := strings.Count(string(bob.Raw()), ninesColor); got < nines+6 {
		t.Errorf("they are not drawn after the round either, so the search proves nothing:\n%s", bob.Text())
	}
}

func TestProjectorHasLargeLetters(t *testing.T) {
	server, _ := serveAt(t, noon)
	host := server.Player("teacher").Terminal("race --no-play --time 1m", projector)
	zoe := server.Guest("guest").Terminal("join "+roomCode(host)+" --name Zoë", usual)
	largeZoe := []string{"▀▀█ ▄▀▀▄ █▀▀", "▄▀ █ █ █▀", "▀▀▀ ▀▀ ▀▀▀"}
	expect(host, append(largeZoe, "Zoë")...)
	press(host, "\r", append(largeZoe, "thinking", "████ ██ ██ ██ ██ ██")...) // the second line of 1:00
	find(host, `ssh .* join \w+`)                                             // for a latecomer
	expect(zoe, "▸ 1 _")
}
