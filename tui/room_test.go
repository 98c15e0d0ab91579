package tui_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

var noon = time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC)

func roomCode(term *apptest.Terminal) string { return find(term, `ssh .*join (\w{6})`)[0] }

func TestTwoFriendsRaceAndRematch(t *testing.T) {
	server, clock := serveAt(t, noon)
	alice := server.Player("alice").Terminal("race", usual)
	code := roomCode(alice)
	bob := server.Player("bob").Terminal("", smallest)
	press(bob, "ro"+strings.ToLower(code)+"\r山田 Bob\r", "Waiting for the host")
	press(bob, "?", "How to play")
	expect(alice, "2 players", "山田 Bob")

	press(alice, "\r", "5:00", "─ you ─", "山田 Bob playing")
	expect(bob, "5:00", "▸ 1 _")
	press(bob, "h", "no hints")
	clock.Advance(7 * time.Second)
	expect(alice, "4:53")

	played := table{term: alice}
	played.guess()
	if reply := played.rows[0].Feedback; !played.won() {
		press(bob, "1\x7f", "alice #1", fmt.Sprintf("%db %dw", reply.Black, reply.White))
	}
	secret := played.win()
	find(alice, `You cracked it in \d+ guess(es)?! Waiting for the others`) // and no rank yet
	expect(alice, "? ? ? ?")
	expect(bob, fmt.Sprintf("alice ✓ won in %d", len(played.rows)))

	press(bob, "q\r", "Not solved, second of two.", "alice wins!")
	expect(alice, fmt.Sprintf("Solved in %d, first of two.", len(played.rows)), "The race is over.", "you played best")
	press(bob, "m\r"+end, "alice", strings.Join(strings.Split(secret, ""), " ")+" ● ● ● ●")
	press(alice, "t", "1 @alice 1", "2 山田 Bob 0 11 5:00")
	press(alice, "v", "Review", "accuracy")

	press(bob, esc+esc+"n", "The rematch starts once 2 have joined.")
	press(alice, esc, "A rematch is waiting")
	press(alice, "n", "▸ 1 _", "山田 Bob playing")
	expect(bob, "▸ 1 _", "5:00")
}

func TestHostWhoIsAloneIsAskedBeforeStarting(t *testing.T) {
	const question = "Start alone?"
	server := serve(t)
	host := server.Player("alice").Terminal("race", usual)
	code := roomCode(host)
	for _, no := range []string{esc, "n"} {
		press(host, "\r", question)
		press(host, no, "Press Enter to start round 1.")
	}
	press(host, "\r", question)
	server.Player("bob").Terminal("join "+code, usual)
	expect(host, "2 players", "Press Enter to start round 1.")
	press(host, "\r", "Round 1 has begun.")
	press(host, "t", "join "+code) // in the last round too

	press(server.Player("carol").Terminal("race", smallest), "\ry", "Round 1 has begun.")
}

func TestGuessesAfterTheRoundDoNotStartTheNext(t *testing.T) {
	host := serve(t).Player("alice").Terminal("race --rounds 2 --guesses 1", usual)
	press(host, "\r\r1111\r2222\r", "round 1/2", "Press Enter again to start the next.")
	press(host, "\r", "round 2/2", "The code of round 1 was", "▸ 1 _")
}

func TestClassOnAProjector(t *testing.T) {
	server, clock := serveAt(t, noon)
	teacher := server.Guest("teacher").Terminal("race mild --digits 9 --rounds 2 --time 3m --no-play", usual)
	code := roomCode(teacher)

	names := []string{"Zoë Müller"}
	zoe := server.Guest("guest").Terminal("join "+code+" --name "+names[0], smallest)
	expect(zoe, "i shows your sign-in code")
	press(zoe, "i", "Your sign-in code")
	signIn := find(zoe, `(\S{5}-\S{17})`)[0]
	press(zoe, esc, "i shows your sign-in code")
	for i := range 29 {
		names = append(names, fmt.Sprintf("Student %02d", i))
		server.Guest("guest").Start("join " + code + " --name " + names[i+1])
	}
	expect(teacher, append(names, "30 players")...)

	press(teacher, "\r", append(names, "round 1/2", "3:00")...)
	expect(zoe, "▸ 1")
	press(zoe, "999999999\r", "▸ 2", "i shows your sign-in code")
	find(teacher, `Zoë Müller 1 guess -\d+/\d`)

	zoe.Close()
	zoe = server.Guest("guest").Terminal("join "+code+" --as "+signIn, usual)
	expect(zoe, "1 9 9 9 9 9 9 9 9 9", "▸ 2")

	teacher.Resize(160, 45)
	teacher.WaitUntil("one column", func(screen string) bool {
		return strings.Count(screen, "This round") == 1 && strings.Count(screen, "Student") == 29
	})
	teacher.Resize(80, 24)
	press(teacher, "m"+end+"\rx", "from the room?")
	removed := find(teacher, `Remove (Student \d\d)`)[0]
	press(teacher, "yn", "This round")
	teacher.WaitGone(removed)
	const ninesColor = "48;5;204"
	if !strings.Contains(string(zoe.Raw()), ninesColor) {
		t.Error("a nine has another color")
	}
	if raw := string(teacher.Raw()); strings.Contains(raw, "--as") || strings.Contains(raw, ninesColor) {
		t.Errorf("the projector showed a sign-in code or a guess: %q", raw)
	}

	clock.Advance(3 * time.Minute)
	expect(zoe, "Time ran out after 1 guess.", "The code was")
	expect(teacher, "Zoë Müller 0 11 3:00", "Press Enter to start round 2.")
	press(teacher, "\r", "round 2/2")
	press(teacher, "mey", "The race is over.", "results "+code+" --csv", "Zoë Müller 0 11", "Round 2 was cut short")
}

func TestStandingsOpenAtThePlayersOwnRow(t *testing.T) {
	server := serve(t)
	host := server.Player("alice").Terminal("race", usual)
	code := roomCode(host)
	for range 12 {
		server.Guest("guest").Start("join " + code)
	}
	expect(host, "13 players")
	last := server.Player("bob").Terminal("join "+code+" --name Zoë", usual)
	expect(last, "race "+code+" Zoë", "14 players")
	last.Resize(40, 15)
	host.Send("\r")
	expect(last, "▸ 1 _")
	press(last, "t", "more (PgUp)", "▸ Zoë")
	last.Resize(80, 24)
	expect(last, "@alice", "▸ Zoë")
	last.Resize(40, 15)
	expect(last, "more (PgUp)", "▸ Zoë")
	press(last, pgUp+pgUp, "@alice", "more (PgDn)")
}

func TestChallengeInTheSmallestWindow(t *testing.T) {
	server := serve(t)
	setter := server.Player("alice").Terminal("", usual)
	press(setter, "rc\r", "w watch esc back")
	bob := server.Player("bob").Terminal("join "+roomCode(setter), smallest)
	expect(bob, "Mastermind · challenge 7 days left")
	press(bob, "q\r", "You gave up after 0 guesses.")
	bob.Send("x")
	if expect(bob, "does nothing here"); strings.Contains(bob.Text(), "PgDn") {
		t.Errorf("there are only empty rows to scroll to:\n%s", bob.Text())
	}
}

func TestLookingAtTheStandingsCallsOffAQuit(t *testing.T) {
	host := serve(t).Player("alice").Terminal("race", usual)
	press(host, "\r\r12qtt\r", "That is 2 pegs, not 4")
}

func TestPlayerListAndBoardsAreLive(t *testing.T) {
	server := serve(t)
	setter := server.Player("alice").Terminal("", usual)
	press(setter, "rc"+up+right+"\r6543\r", "Your challenge is open")
	code := roomCode(setter)
	press(setter, "om", "0 players")
	bob := server.Player("bob").Terminal("join "+code, usual)
	press(bob, "1111\r", "▸ 2")
	expect(setter, "1 player,", "bob")
	press(setter, end+"\r", "1 1 1 1 1")
	bob.Send("6512\r")
	expect(setter, "2 6 5 1 2")
}

func TestRaceMovesOnWithoutItsHost(t *testing.T) {
	server, clock := serveAt(t, noon)
	host := server.Player("alice").Terminal("race --rounds 2 --no-play", usual)
	code := roomCode(host)
	bob := server.Player("bob").Terminal("join "+code, usual)
	expect(host, "1 player")
	press(host, "\r", "round 1/2")
	late := server.Player("carol").Terminal("join "+code, usual)
	expect(late, "You play from the next round.")
	host.Send("q")
	expectRestored(t, host, 0, "To go back to the room", "join "+code)

	expect(bob, "▸ 1")
	press(bob, "q\r", "The host is away. Round 2 starts in 0:15.")
	clock.Advance(15 * time.Second)
	expect(bob, "round 2/2", "▸ 1 _")
	expect(late, "round 2/2", "▸ 1 _")
}

func TestChallengeAndSpectator(t *testing.T) {
	server := serve(t)
	setter := server.Player("alice").Terminal("", usual)
	press(setter, "rc"+up+right+"\r6543\r", "Your challenge is open")
	code := roomCode(setter)
	press(setter, "o", "code 6 5 4 3", "Nobody has played yet.")

	spectator := server.Player("carol").Terminal("watch "+code+" --ascii", usual)
	bob := server.Player("bob").Terminal("join "+code+" --name José 山田", usual)
	press(bob, "6512\r", "7 days left", "2 black, 0 white")
	expect(spectator, "code ? ? ? ?", "Jose ????", "2b 0w")
	press(spectator, "m\r", "1 ? ? ? ? X X . . 2 black, 0 white")
	if strings.ContainsFunc(string(spectator.Raw()), func(r rune) bool { return r > '~' }) {
		t.Errorf("not ASCII: %q", spectator.Raw())
	}

	press(bob, "6543\r", "You cracked it in 2 guesses!", "Rank 1 of 1.", "The challenge stays open.")
	expect(setter, "1 José 山田 1 2", "won in 2")
	press(setter, "m"+end+"\rxy", "out José 山田 1 2", "removed")
	expect(bob, "The host has removed you")
}

func TestSpectatorsShareAFrameButNotTheirOwnParts(t *testing.T) {
	server := serve(t)
	setter := server.Player("alice").Terminal("", usual)
	press(setter, "rc\r", "Your challenge is open")
	code := roomCode(setter)
	watch := func(name, options string, pty apptest.PTY) *apptest.Terminal {
		term := server.Player(name).Terminal("watch "+code+options, pty)
		expect(term, "Nobody has played yet.")
		return term
	}
	carol, dave := watch("carol", "", usual), watch("dave", "", usual)
	press(carol, "z", `"z" does nothing`)
	press(dave, "x", `"x" does nothing`)
	expect(watch("erin", "", smallest), "esc back")
	if raw := watch("frank", " --ascii", usual).Raw(); strings.ContainsFunc(string(raw), func(r rune) bool { return r > '~' }) {
		t.Errorf("not ASCII: %q", raw)
	}
}
