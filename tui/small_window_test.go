package tui_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

func expectGone(term *apptest.Terminal, text string) {
	term.WaitUntil(text+" to go", func(screen string) bool { return !strings.Contains(squeezed(screen), text) })
}

func TestADuelMakesRoomForNotes(t *testing.T) {
	alice := serve(t).Player("alice")
	for _, variant := range []string{"mastermind", "mild"} {
		term := alice.Terminal("duel "+variant+" --rival easy", usual)
		expect(term, "You play Computer")
		press(term, "x3"+down+"4\r", "Notes x edits", "· · × × · ·", "Opponents", "Computer (easy)")
	}
}

func TestTheSmallestWindowShowsWholeNames(t *testing.T) {
	const long, account = "Alexandria Montgomery-Li", "christopher_robinson"
	server := serve(t)
	host := server.Player(account).Terminal("race --rounds 2 "+unguessable, smallest)
	opponent := server.Player("ann").Terminal("join "+roomCode(host)+" --name "+long, smallest)
	expect(host, long)
	press(host, "\r", "Round 1 has begun")
	expect(opponent, "Round 1 has begun")
	opponent.Send(wildGuess)
	press(host, "1", long+" #1")
	press(host, "t", long+" 1 row", "@"+account+" thinking")
	opponent.Send("q\r")
	press(host, "tq\rt", "Won Tries", long+" 0 11", "@"+account+" 0 11")

	player := server.Player(account + "2")
	player.Run("mastermind --pegs 1 --colors 2 --guesses 1 --games 1", "1\n")
	name := strings.Fields(player.Output("top --pegs 1 --colors 2 --guesses 1 --json"))[0]
	_, name, _ = strings.Cut(name, `"name":"`)
	name, _, _ = strings.Cut(name, `"`)
	expect(player.Terminal("top --pegs 1 --colors 2 --guesses 1", smallest), "▸1 "+name+" 1.50")

	teacher := server.Player("teacher")
	homework := strings.Fields(teacher.Output("assignment"))[1][:6]
	server.Player("ann").Run("join "+homework+" --name "+long, "")
	expect(teacher.Terminal("join "+homework, smallest), long+" not started", "An unplayed round scores 11")
	expect(teacher.Terminal("join "+homework, usual), "An unplayed round counts 11", "Stuck:")
}

func TestALobbyThatItsHostEndedSaysSo(t *testing.T) {
	server := serve(t)
	alice, bob := server.Player("alice"), server.Player("bob")
	code := roomCode(alice.Terminal("race", usual))
	waiting := bob.Terminal("join "+code, usual)
	expect(waiting, "To join")
	alice.Output("room " + code + " end")
	expect(waiting, "closed before it began")
	expectGone(waiting, "To join")
	for _, command := range []string{"join ", "watch ", "results "} {
		apptest.WantContains(t, server.Player("carol").Run(command+code, "").Stderr, "was closed before it began")
	}
	apptest.WantContains(t, alice.Output("rooms"), "closed")
}

func TestStatsAndHistoryFollowNewGames(t *testing.T) {
	server, clock := serveAt(t, time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC))
	alice := server.Player("alice")
	alice.Run("mild --secret 1234", "1234\n")
	stats, history := alice.Terminal("", usual), alice.Terminal("", usual)
	press(stats, "s", "Stats")
	press(history, "y", "History", "won in 1")
	alice.Run("mastermind --pegs 1 --colors 2 --guesses 1 --games 1", "1\n")
	clock.Advance(5 * time.Second)
	expect(stats, "1.50", "1 of 1")
	expect(history, "Mastermind")
}

func TestTheNewsOfARoundGoesByItself(t *testing.T) {
	server, clock := serveAt(t, time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC))
	alice := server.Player("alice")
	race := alice.Terminal("race", usual)
	press(race, "\r\r", "Round 1 has begun")
	clock.Advance(5 * time.Second)
	expectGone(race, "has begun")
}
