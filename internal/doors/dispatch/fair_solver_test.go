package dispatch_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

// guessTwice leaves a game unfinished, and returns its rows as solve takes them.
func guessTwice(t *testing.T, session *apptest.Session, first, second string) (rows []string) {
	until(t, session, "start")
	for _, guess := range []string{first, second} {
		session.Send(guess + "\n")
		rows = append(rows, rowOf(until(t, session, "feedback")))
	}
	return rows
}

func rowOf(e event) string { return fmt.Sprintf("%s=%d,%d", e.Guess, e.Black+e.SVD, e.White+e.HD) }

func wantRefusal(t *testing.T, result apptest.Result, names string) {
	t.Helper()
	wantText(t, result.Stdout, `"code":"refused"`, names)
	wantEqual(t, "the status", result.Status, 1)
}

func TestTheSolverStaysOutOfOwnGames(t *testing.T) {
	t.Parallel()
	const rules = " mild --digits 7 --json "
	w := newWorld(t)
	join := func(kind string) string { return "join --json " + parse(t, w.actor("host").Output(kind+rules))[0].Room }
	for command, names := range map[string]string{
		rules + "--random": "ranked game", join("challenge"): "in room", join("assignment"): "in room",
		"race" + rules: "in room",
	} {
		ann := w.actor("ann")
		game := ann.Start(command)
		if strings.HasPrefix(command, "race") {
			until(t, game, "room")
			game.Send("/start\n")
		}
		rows := guessTwice(t, game, "0000000", "0123456")
		solve := "solve" + rules + rows[1] + " " + rows[0]
		wantRefusal(t, ann.Run(solve, ""), names)
		wantRefusal(t, ann.Run(solve+" --tries 30 "+rows[1], ""), names)
		wantRefusal(t, ann.Run(solve+" --as "+strings.TrimSpace(w.actor("lender").Output("code")), ""), names)
		ann.Output("solve" + rules + rows[1] + " " + rows[1])
		game.Send("/quit\n")
		until(t, game, "end")
		wantText(t, ann.Output(solve), `"guess"`)
		game.Close()
	}
}

func TestTheSolverStaysOutOfOwnPuzzles(t *testing.T) {
	t.Parallel()
	ann := newWorld(t).actor("ann")
	solve := "solve mastermind --json"
	for _, e := range parse(t, ann.Run("puzzle --level 3 --json", "").Stdout) {
		for _, clue := range e.Clues {
			solve += " " + rowOf(clue)
		}
	}
	wantRefusal(t, ann.Run(solve, ""), "Mastermind puzzle")
	ann.Run("puzzle --json", "/quit\n")
	wantText(t, ann.Output(solve), `"remaining":1,`)
}

func TestNoOtherWayLeadsTheSolverToOwnRows(t *testing.T) {
	t.Parallel()
	w := worldWithDaily(t, 3, `,"ranks_by_adjusted":true`)
	ann := w.actor("ann")
	const opening, names = "1123\n2445\n", "daily of 2030-03-14"
	ann.Run("daily", opening)
	solve := "solve mastermind --json 2445=1,1 1123=0,1"
	wantRefusal(t, ann.Run(solve+" --colors 7", ""), names)
	wantText(t, w.actor("bob").Output(solve), `"guess":"2566"`)

	// Any secret that fits gives the same rows in a game of her own making.
	wantRefusal(t, ann.Run("solve mastermind --json --secret 3456", ""), names)
	practice := ann.Run("mastermind --json --practice --secret 3456", opening+"/hint\n/codes\n3456\n").Stdout
	wantEqual(t, "refusals in practice", strings.Count(practice, names), 2)
	wantEqual(t, "counts in practice", strings.Count(practice, `"remaining"`), 1)
	wantRefusal(t, ann.Run("review --json", ""), names)
	wantText(t, ann.Run("resume --from 3 --json", "/hint\n/quit\n").Stdout, names)

	screen := ann.Terminal("", apptest.PTY{})
	screen.Send("v\r1123\r0 1\r2445\r1 1\r")
	screen.WaitFor(names)

	w.clock.Advance(48 * time.Hour)
	wantText(t, ann.Output(solve), `"guess":"2566"`)
}
