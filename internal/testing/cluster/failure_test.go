package cluster

import (
	"net/http"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestPostgreSQLRestartsUnderLoad(t *testing.T) {
	t.Parallel()
	postgres := pgtest.New(t)
	c := newCluster(t, layout{database: postgres.Database(t)})
	patient := start(t, c.connect(newLogin("patient")), hardBoard+" --random")
	left := patient.guess("000000000000").GuessesLeft
	crowd := startBots(t, c.proxy.address, 6, testPause/10)

	for _, mode := range []string{"fast", "immediate"} {
		crowd.waitForGames(2)
		postgres.Stop(t, mode)
		for _, n := range c.nodes {
			equal(t, n.name+"'s /readyz", n.readiness(), http.StatusServiceUnavailable)
			health, _ := n.Get("/healthz")
			equal(t, n.name+"'s /healthz", health, http.StatusOK)
			c.proxy.waitUntil(n, "DOWN")
		}

		// A player keeps the connection and is told why. So is a newcomer.
		patient.Send("000000000001\n")
		if told := patient.await("error"); told.Code != "unavailable" || !told.Retry || !strings.Contains(told.Message, "database") {
			t.Errorf("a guess got %+v", told)
		}
		if told := c.connect(newLogin("newcomer")).Run("mild", ""); told.Status != 1 || !strings.Contains(told.Stderr, "database") {
			t.Errorf("a newcomer got %+v", told)
		}

		postgres.Start(t)
		for _, n := range c.nodes {
			c.proxy.waitUntil(n, "UP")
		}
		left--
		equal(t, "guesses left after a "+mode+" restart", patient.guess("000000000001").GuessesLeft, left)
	}
	crowd.waitForGames(2)
	c.audit(crowd)
	if crowd.told("unavailable") == "" {
		t.Error("no bot met the outage")
	}
	checkTakeover(c)
}

func TestKilledNodesLoseNothingUnderLoad(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{})
	crowd := startBots(t, c.proxy.address, 6, 0)
	for _, n := range c.nodes {
		crowd.waitForGames(2)
		n.kill()
		n.Server = n.Restart()
	}
	crowd.waitForGames(2)
	c.audit(crowd)
}

// The node cannot tell these two faults apart. Either way the player is told to
// try again, does so, and has made the guess once.
func TestAGuessCountsOnceWhateverBecameOfItsCommit(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fault{"the commit is lost": loseCommit, "its answer is lost": loseAnswer} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			database := pgtest.Database(t)
			relay := startRelay(t, database, false)
			f := faulty{newCluster(t, layout{database: database, store: relay.url}), relay, fault}
			f.checkSoloGame()
			f.checkGuestsFirstGuess()
			f.checkRoom()
			f.checkNewCode()
			f.checkNewCodeOnScreen()
		})
	}
}

type faulty struct {
	*cluster
	relay *relay
	fault fault
}

// fail makes a guess that meets the fault.
func (f faulty) fail(game stream, guess string) {
	t := f.t
	t.Helper()
	stored := func() int { return queryValue[int](t, f.database, `SELECT count(*) FROM moves`) }
	want := stored()
	if f.fault == loseAnswer {
		want++
	}
	f.relay.next.Store(int32(f.fault))
	game.Send(guess + "\n")
	if told := game.await("error"); told.Code != "unavailable" || !told.Retry {
		t.Fatalf("the guess got %+v", told)
	}
	equal(t, "stored guesses after the fault", stored(), want)
}

func (f faulty) wantStored(id string, guesses ...string) {
	f.t.Helper()
	stored := queryValue[string](f.t, f.database, `SELECT string_agg(guess, ' ' ORDER BY turn) FROM moves WHERE game = $1`, id)
	equal(f.t, "the stored guesses", stored, strings.Join(guesses, " "))
}

// checkSoloGame fails the first, a middle and the winning guess of a ranked game.
func (f faulty) checkSoloGame() {
	t := f.t
	game := start(t, f.connect(newLogin("solo")), hardBoard+" --random")
	id := game.await("start").Game
	guesses := []string{"000000000001", "000000000002", ""}
	for turn := range guesses {
		if guesses[turn] == "" {
			guesses[turn] = queryValue[string](t, f.database, `SELECT secret FROM games WHERE id = $1`, id)
		}
		f.fail(game, guesses[turn])
		equal(t, "guesses left", game.guess(guesses[turn]).GuessesLeft, 9-turn)
	}
	equal(t, "the outcome", game.await("end").Outcome, "won")
	f.wantStored(id, guesses...)
	for _, n := range f.nodes {
		viewer := n.Player("viewer")
		var board []boardRow
		poll.Until(t, "the win to be on "+n.name, func() bool {
			board = list[boardRow](t, viewer, "top "+hardBoard+" --bots")
			return len(board) > 0
		})
		equal(t, "the winner's row", board[0], boardRow{Rank: 1, Name: "solo", Average: 3, Games: 1, Wins: 1, Provisional: true})
	}
}

// checkGuestsFirstGuess fails the commit that also makes the guest's account.
func (f faulty) checkGuestsFirstGuess() {
	t, guest := f.t, apptest.Login{User: "visitor"}
	game := start(t, f.connect(guest), hardBoard+" --random")
	id := game.await("start").Game
	f.fail(game, "000000000001")
	equal(t, "guesses left", game.guess("000000000001").GuessesLeft, 9)
	f.wantStored(id, "000000000001")
	equal(t, "guest accounts", queryValue[int](t, f.database, `SELECT count(*) FROM players WHERE guest`), 1)
	resumed := start(t, f.connect(guest), "resume --as "+game.guestCode())
	equal(t, "the game that the guest's code resumes", resumed.await("start").Game, id)
}

// checkNewCode leaves a guest with a code that works, the old one or the new.
func (f faulty) checkNewCode() {
	t, guest := f.t, f.connect(apptest.Login{User: "forgetful"})
	game := start(t, guest, hardBoard+" --random")
	game.guess("000000000001")
	code := game.guestCode()

	f.relay.next.Store(int32(f.fault))
	told := f.connect(guest.Login).Run("code --as "+code, "")
	_, offered, found := strings.Cut(told.Stderr, "stopped working, use ")
	if told.Status != 1 || !found {
		t.Fatalf("code got %+v", told)
	}
	if f.fault == loseAnswer {
		code = strings.TrimSpace(offered) + "." // as the TUI ends the sentence
	}
	resumed := start(t, f.connect(guest.Login), "resume --as "+code)
	equal(t, "the guest's rows", resumed.await("start").historyGuesses(), "000000000001")
}

// checkNewCodeOnScreen has a stray key follow the request, as an impatient player's would.
func (f faulty) checkNewCodeOnScreen() {
	login := newLogin("impatient")
	start(f.t, f.connect(login), hardBoard+" --random").guess("000000000001")
	screen := f.connect(login).Terminal("", apptest.PTY{})
	screen.WaitFor("You are impatient")
	f.relay.next.Store(int32(f.fault))
	screen.Send("acyz")
	screen.WaitFor("did not confirm the new code")
}

// checkRoom also covers a slow retry: a room is read again by itself, so a
// guess that was stored after all can be on the board before its retry arrives.
func (f faulty) checkRoom() {
	t := f.t
	game := start(t, f.connect(newLogin("racer")), "race "+hardBoard)
	game.Send("/start\n")
	id := game.await("start").Game
	f.fail(game, "000000000001")
	equal(t, "guesses left", game.guess("000000000001").GuessesLeft, 9)

	f.fail(game, "000000000002")
	if f.fault == loseAnswer {
		game.Stdout.WaitFor(`"guess":"000000000002"`)
	}
	equal(t, "guesses left", game.guess("000000000002").GuessesLeft, 8)
	equal(t, "guesses left", game.guess("000000000003").GuessesLeft, 7)
	equal(t, "guesses left after repeating one on purpose", game.guess("000000000003").GuessesLeft, 6)
	f.wantStored(id, "000000000001", "000000000002", "000000000003", "000000000003")
}
