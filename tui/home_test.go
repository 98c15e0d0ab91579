package tui_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/testing/apptest"
)

func TestLeaderboardsAndCrowdAreLive(t *testing.T) {
	server := serve(t)
	alice := server.Player("alice")
	alice.Output("name alice")
	home := alice.Terminal("", usual)
	board := alice.Terminal("mastermind --random", usual)
	top := alice.Terminal("top --limit 1", usual)
	expect(board, "Nobody yet")
	expect(top, "Nobody is on this leaderboard yet.")

	bob := server.Player("bob").Terminal("mastermind --random", usual)
	find(home, `\d online: .*bob`)
	played := table{term: bob}
	played.win()
	row := fmt.Sprintf("1 bob %.2f*", skill.Adjusted(game.Default(game.Mastermind), played.rows).Guesses())
	expect(board, "Top by skill", row)
	expect(top, row, "1 player", "with the luck taken out")

	alice.Run("mastermind --random", "1111\nq\n")
	find(top, `2 players .* ▸\d alice`)
	press(bob, esc+"s", "rank (provisional)", "Mastermind · 4 pegs · 6 colors", "of 2")
	press(top, right, "Master Mild · 4 digits", "Nobody is on")
	press(top, left+"b", "Mastermind · 4 pegs · 6 colors · bots", "Nobody is on")
	server.Player("robot").Run("mastermind --json", "1111\nq\n")
	expect(top, "1 robot")
}

func TestDailyAcrossMidnight(t *testing.T) {
	// Timers run on the real clock, so midnight has to be close on both.
	server, clock := serveAt(t, time.Date(2030, 3, 14, 23, 59, 59, 900e6, time.UTC))
	alice := server.Player("alice")
	home, term := alice.Terminal("", usual), alice.Terminal("daily", usual)
	press(home, down, "One code for everyone on 2030-03-14")
	played := table{term: term}
	played.guess()

	clock.Advance(2 * time.Minute)
	expect(home, "One code for everyone on 2030-03-15", "Daily Mastermind open")
	played.win()
	expect(term, "daily 2030-03-14", "Rank 1 of 1")
	shared := fmt.Sprintf("Codebreaker Mastermind 2030-03-14 %d/10", len(played.rows))
	press(term, "s", shared, "A new daily is open.")

	press(term, "n", "daily 2030-03-15", "▸ 1 _")
	win(term)
	press(term, "s"+end, "The next daily opens in 23h 59m", "Today's best", "1 alice")
	find(term, `2 2 \d\.\d\d 2 2 .*games wins average streak best`)
	term.Send("q")
	expectRestored(t, term, 0, "Codebreaker Mastermind 2030-03-15", "🟩🟩🟩🟩", "daily mastermind")

	again := alice.Terminal("daily --ascii", smallest)
	expect(again, "Codebreaker Mastermind 2030-03-15")
	again.Send("q")
	expectRestored(t, again, 0, "####")
	press(alice.Terminal("", usual), "o", "streak 2")
}

func TestCustomRulesCanBeKept(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("", usual)
	press(term, "p"+down+"9"+down+"8"+down+right+"\r", "9 pegs need at least 9 colors")
	press(term, up+"12"+up+up+up+right+up+left+"\r", "Mastermind · 9 pegs · 12 colors · no repeats · ranked")
	press(alice.Terminal("", usual), "m", "Mastermind · 9 pegs · 12 colors · no repeats · ranked")
}

func TestSettingsSaveOnlyWhatWasChanged(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("", apptest.PTY{Env: []string{"LC_ALL=C"}})
	press(term, "g"+down+right, "Color < off >")
	term.WaitUntil("no color", func(string) bool { return !term.Colored() })
	press(term, esc, atHome)
	term.WaitUntil("color", func(string) bool { return term.Colored() })
	press(term, "g"+right+"\r", "Your settings are saved.")

	next := alice.Terminal("", usual)
	press(next, "g", "Theme ‹ colorblind ›", "Color on", "Characters Unicode")
	press(next, up+right+"\r", "Your settings are saved.")
	press(alice.Terminal("", usual), "g", "Theme ‹ default ›")
}

func TestSettingsTurnASavedNoColorBackOn(t *testing.T) {
	alice := serve(t).Player("alice")
	alice.Output("whoami --no-color --save")
	term := alice.Terminal("", usual)
	if press(term, "g", "Color off"); term.Colored() {
		t.Error("the saved setting was not applied")
	}
	press(term, down+right+"\r", "Your settings are saved.")
	term.WaitUntil("color", func(string) bool { return term.Colored() })
}

func TestStatsGiveNoAverageWithoutGames(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --secret 1122", usual)
	press(term, "1122\r"+esc+"s", "1 1 1.00 0 0 - game win average games wins average")
}

func TestHistoryKeepsItsPlaceAmongLikeGames(t *testing.T) {
	server, clock := serveAt(t, noon)
	alice := server.Player("alice")
	for _, secret := range []string{"1111", "2222"} {
		alice.Run("mastermind --secret "+secret, secret+"\n")
		clock.Advance(time.Minute)
	}
	term := alice.Terminal("", usual)
	press(term, "y"+down+"\r", "code 1 1 1 1")
	press(term, esc, "History", "12:00:00")
}

func TestAccount(t *testing.T) {
	server := serve(t)
	term := server.Player("alice").Terminal("", usual)
	press(term, "au9lives\r", "Your new name", "start")
	press(term, "Ada\r", "Done. You are Ada.")
	press(term, "cy", "Your sign-in code")
	code := find(term, `link (\S{23})`)[0]
	term.WaitFor("home --as " + code) // on one line

	guest := server.Guest("someone").Terminal("", smallest)
	press(guest, "aswrong\r", "No player has that sign-in code")
	press(guest, code+"\r", "Done. You are Ada.")

	laptop := server.Player("laptop")
	other := laptop.Terminal("", usual)
	press(other, "al"+code+"\r", "Done. You are Ada.")
	if strings.Contains(string(other.Raw()), code[:11]) {
		t.Error("the sign-in code was echoed")
	}
	press(other, "y"+down, laptop.Login.Key.Fingerprint()+" in use")
	press(other, "\ry", "Done. You are laptop.")

	press(term, esc+"fno\r", "Nothing was erased")
	press(term, "yes\r", "Your player has been erased.", "You are alice")
}

func TestSolverHelpsWithAnotherBoard(t *testing.T) {
	term := serve(t).Player("alice").Terminal("", usual)
	press(term, "v\r1122\r3 3\r", "no reply to a guess of 4")
	press(term, "0,0\r", "256 codes left. Try")
	press(term, "1111\r10\r", "contradict")
	press(term, "u3456\r4b 0w\r", "The code is 3 4 5 6.")
	press(term, esc+up+right+"\r6543\r", "Solver", "code 6 5 4 3", "won in", "solver's choice")
}
