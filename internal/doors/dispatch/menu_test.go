package dispatch_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

// pick waits for the prompt, and chooses the latest entry whose label begins so. It goes on through any
// further labels, which are in the group that the first has opened.
func pick(t *testing.T, session *apptest.Session, labels ...string) {
	t.Helper()
	for i, label := range labels {
		session.Stdout.Next([]string{"or q to leave:\n", "to go back:\n"}[i])
		menu := session.Stdout.String()
		found := regexp.MustCompile(`(?s).*\n(\d+)\. ` + regexp.QuoteMeta(label)).FindStringSubmatch(menu)
		if found == nil {
			t.Fatalf("no %q in:\n%s", label, menu)
		}
		session.Send(found[1] + "\n")
	}
}

const (
	learning = "Lessons, puzzles"
	together = "Play with others"
	results  = "Stats and"
)

func TestTheMenuIsShortAndReachesTheRest(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	for range 3 {
		alice.Run("mastermind --pegs 1 --colors 2 --games 5", strings.Repeat("1\n2\n", 5))
	}
	if menu := alice.Output("menu"); strings.Count(menu, "\n") > 14 {
		t.Errorf("the menu is long:\n%s", menu)
	}
	session := alice.Start("menu")
	pick(t, session, "Help", "How to play Master Mild")
	session.Stdout.Next("SVD")
	pick(t, session, "Account", "Change your name")
	session.Send("Ada\n")
	pick(t, session, "Account", "Always use lines")
	pick(t, session, results, "Your stats")
	pick(t, session, "Help")
	session.Send("99\n\n")
	pick(t, session, "Help")
	session.Send("q\n")
	result := session.Wait()
	wantText(t, result.Stdout, "Name: Ada", "Trend: from", "Guesses  Wins")
	wantText(t, result.Stderr, "or Enter alone to go back")
	wantText(t, alice.Output("settings --json"), `"plain":true`)
	wantText(t, alice.Output("stats"), "##", " |")
	if _, trend, found := strings.Cut(result.Stdout, "Trend: from"); !found || strings.ContainsAny(trend, "#|") {
		t.Errorf("the menu draws a chart:\n%s", result.Stdout)
	}
	wantEqual(t, "leaderboard", alice.Output("leaderboard mild"), alice.Output("top mild"))
}

func TestTheMenuComesBack(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := parse(t, w.actor("bob").Output("challenge --secret 1122 --json"))[0].Room
	alice := w.actor("alice")
	alice.Run("mastermind --random --pegs 12", "111111111111\n")

	session := alice.Start("menu")
	pick(t, session, "Play Mastermind")
	crackLines(t, session)
	pick(t, session, learning, "Master Mild puzzle")
	solvePuzzleInLines(t, session, game.Default(game.Mild))
	pick(t, session, "Go on with")
	session.Stdout.Next("Guess 2 of 10:")
	session.Send("/quit\n/quit\n")
	for _, code := range []string{"NOROOM", "--pegs", ""} {
		pick(t, session, together, "Join a room")
		session.Send(code + "\n")
	}
	pick(t, session, together, "Join a room")
	session.Send(strings.ToLower(room) + "\n1122\n")
	session.Stdout.Next("You won in 1 guess")
	pick(t, session, results, "Your stats")
	session.Stdout.Next("1 solved")
	session.Send("0\n999\nwhat\nq\n")

	result := session.Wait()
	wantText(t, result.Stderr, "no room", "--pegs needs a value")
	if result.Status != 0 || strings.Count(result.Stderr, "not on the menu") != 3 ||
		strings.Count(result.Stderr, "Welcome to") != 1 {
		t.Errorf("%+v", result)
	}
	if lists := strings.Count(result.Stdout, "\n1. Play Mastermind"); lists != 1 {
		t.Errorf("the menu was read in full %d times, and not only at first:\n%s", lists,
			result.Stdout)
	}
}

func TestAfterAReportTheMenuReadsOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice").Start("menu")
	alice.Stdout.WaitFor("or q to leave:\n")
	room := until(t, w.actor("carol").Start("race --open --json"), "room").Room
	pick(t, alice, together, "List open rooms")
	alice.Stdout.WaitFor("The menu now ends with\n11. Join the open race of carol: Mastermind, 1 player\nChoose 1 to 11 ")
	pick(t, alice, "Join the open race")
	alice.Stdout.Next("Room " + room)
	if text := alice.Stdout.String(); strings.Count(text, "\n1. Play Mastermind") != 1 {
		t.Errorf("the menu was read again:\n%s", text)
	}
	if events := w.actor("bob").Run("menu --json", "28\n").Stdout; strings.Count(events,
		`{"event":"menu","choices":[{"number":1,`) != 2 {
		t.Errorf("a program needs the whole menu each time:\n%s", events)
	}
}

// Each entry must lead somewhere, and the end of input must end it and the menu.
func TestEveryMenuEntryInJSON(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	alice.Run("mastermind --secret 1122 --json", "1122\n")
	var menu struct{ Choices []struct{ Number int } }
	must(t, json.Unmarshal([]byte(alice.Output("menu --json")), &menu))
	if len(menu.Choices) < 15 {
		t.Fatalf("the menu is %+v", menu)
	}
	for _, choice := range menu.Choices {
		result := alice.Run("menu --json", fmt.Sprintln(choice.Number))
		events := parse(t, result.Stdout)
		if result.Status != 0 || len(events) < 2 || events[1].Event == "error" || events[1].Event == "invalid" {
			t.Errorf("entry %d: %+v", choice.Number, result)
		}
	}
}

func TestTheMenuIsLinesOnATerminalToo(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	term := alice.Terminal("menu", apptest.PTY{Height: 80})
	term.Send("1\r")
	term.WaitFor("Guess 1 of 10:")
	term.Send("\x03q\r")
	if status := term.Wait().Status; status != 0 || strings.Contains(string(term.Raw()), "\x1b") ||
		strings.Count(term.Text(), "1. Play Mastermind") != 1 {
		t.Errorf("status %d after %q", status, term.Raw())
	}
	wantText(t, alice.Run("home", "").Stderr, "play.example menu")
}

func TestTheMenuFindsOthersToPlay(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	rules := game.Default(game.Mastermind)
	alice := w.actor("alice").Start("menu")
	pick(t, alice, together, "Mastermind against the computer")
	alice.Send("fiendish\n")
	alice.Stderr.Next(`must be one of easy, medium, hard, perfect, not "fiendish"`)
	pick(t, alice, together, "Mastermind against the computer")
	alice.Send("easy\n")
	crackLines(t, alice)

	room := until(t, w.actor("carol").Start("race mild --open --json"), "room").Room
	bob := w.actor("bob").Start("duel --guesses 20")
	poll.Until(t, "bob is waiting", func() bool {
		return strings.Contains(w.actor("alice").Output("menu"), "Duel bob, who is waiting for Mastermind")
	})
	wantText(t, w.actor("dave").Output("menu --json"),
		`"label":"Join the open race of carol: Master Mild, 1 player","command":"join `+room)
	wantText(t, w.actor("carol").Output("menu"), "Go back to your race "+room)

	alice.Stdout.Next("or q to leave:\n")
	alice.Send("\n")
	pick(t, alice, "Duel bob")
	for _, player := range []*apptest.Session{alice, bob} {
		player.Stdout.Next("Guess 1 of 20:")
		player.Send(rules.Alphabet()[:4] + "\n/quit\n/quit\n")
	}
	pick(t, alice, "Rematch with bob")
	alice.Stdout.Next("Waiting for bob")
	poll.Until(t, "bob is invited", func() bool {
		return strings.Contains(w.actor("bob").Output("menu"), "Duel alice, who is waiting for you")
	})
}

func TestTheMenuOpensARaceToAnyoneAndShowsAPlayersStats(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.actor("alice").Start("menu")
	pick(t, alice, together, "Master Mild race, open to anyone")
	alice.Stdout.Next("To join")
	bob := w.actor("bob").Start("menu")
	pick(t, bob, "Join the open race of alice")
	alice.Stderr.Next("bob has joined")
	alice.Send("/start\n/quit\n/quit\n")
	bob.Stdout.Next("Guess the 4-digit")
	bob.Send("/quit\n/quit\n")
	pick(t, bob, results, "Another player's stats")
	bob.Send("alice\n")
	bob.Stdout.Next("Rooms: 1 game, 0 solved")
}

func TestTheMenuWarnsOfTooSmallASavedLimit(t *testing.T) {
	t.Parallel()
	alice := newWorld(t).actor("alice")
	alice.Output("settings --pegs 12 --colors 15 --save")
	wantText(t, alice.Run("menu", "1\n").Stderr, "use --guesses 26.")
}
