package dispatch_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
)

// tinyRace is over after one guess, right or wrong.
const tinyRace = "race mild --digits 12 --guesses 1 --json"

const longMiss = "000000000000\n"

func (w *world) challenge(t *testing.T, host, options string) string {
	return parse(t, w.actor(host).Output("challenge mild --json "+options))[0].Room
}

func entrantNames(t *testing.T, client *apptest.Client, room string) string {
	t.Helper()
	var names []string
	for _, row := range parse(t, client.Output("results --json "+room)) {
		names = append(names, row.Name)
	}
	return strings.Join(names, ",")
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAKeyHasOneTryAtAChallenge(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "setter", "--secret 0395 --guesses 1")
	secondTry := func(name, options, want string) {
		t.Helper()
		result := w.actor(name).Run("join --json "+room+options, "0395\n")
		wantText(t, result.Stdout, want)
		wantEqual(t, "status", result.Status, 1)
	}
	codeOf := func(name string) string { return parse(t, w.actor(name).Output("code --json"))[0].Code }
	for _, name := range []string{"erased", "unlinked", "borrower", "pest"} {
		w.actor(name).Run("join "+room, "0000\n")
	}
	w.actor("setter").Run("join "+room, "/remove pest\n")

	secondTry("borrower", " --as "+codeOf("guest"), "has had its one try")
	secondTry("pest", " --as "+codeOf("guest"), `"code":"removed"`)
	for _, name := range []string{"erased", "pest", "setter"} {
		w.actor(name).Output("forget --yes")
	}
	codeOf("unlinked")
	w.actor("unlinked").Output("unlink " + w.keys["unlinked"].Fingerprint())
	secondTry("erased", "", "has had its one try")
	secondTry("setter", "", "has had its one try")
	secondTry("unlinked", "", "has had its one try")
	secondTry("pest", "", `"code":"removed"`)

	w.actor("erased").Output("link " + codeOf("clean"))
	secondTry("clean", "", "has had its one try")
	wantEqual(t, "the entrants", entrantNames(t, w.actor("reader"), room), ",unlinked,borrower,") // the pest is last
}

func TestErasingKeepsOthersResults(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "setter", "--secret 0395")
	w.actor("first").Run("join "+room, "0395\n")
	w.actor("second").Run("join "+room, "0000\n0395\n")
	w.actor("setter").Run("join "+room, "0395\n/end\n")
	before := w.actor("second").Output("results --csv " + room)
	w.actor("first").Output("forget --yes")
	w.actor("setter").Output("forget --yes")
	wantEqual(t, "the results", w.actor("second").Output("results --csv "+room),
		strings.Replace(before, "first", "", 1))
	wantText(t, before, "1,first,1,1,", "2,second,1,2,")
	wantEqual(t, "the erased player's history", w.actor("first").Output("history --json"), "")
	wantEqual(t, "the status of stats", w.actor("second").Run("stats first", "").Status, 1)
}

func TestADailyIsLostOnceTheNextDayHasEnded(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	// One first guess in 10,000 wins, and leaves nothing to lose.
	open := w.actor("open").Start("daily mild --json")
	open.Send("0000\n")
	if until(t, open, "feedback").Feedback == (game.Feedback{}) {
		t.Skip("the guess was right")
	}
	w.actor("away").Run("daily mild", "0000\n")
	w.actor("seen").Run("daily mild", "0000\n")

	w.clock.Advance(36*time.Hour - time.Second)
	wantText(t, w.actor("away").Output("resume --plain"), "Guess the 4-digit")
	w.clock.Advance(time.Second)
	wantText(t, w.actor("away").Run("resume", "").Stderr, "no unfinished game")
	wantText(t, w.actor("away").Output("history --json"), `"outcome":"lost"`, `"ended":"2030-03-16T00:00:00Z"`)
	wantText(t, w.actor("away").Output("stats seen --json"), `"games":1,"wins":0`)

	open.Send("1111\n")
	wantText(t, open.Wait().Stdout, "ran out", `"outcome":"lost","guesses":1`)
}

func TestLookingStartsNoRound(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	played := w.actor("host").Run(tinyRace+" --rounds 3", "/start\n"+longMiss+"/quit\n")
	room := parse(t, played.Stdout)[0].Room
	watcher := w.actor("fan").Start("watch --json " + room)
	until(t, watcher, "round_end")
	before := w.actor("parent").Output("results " + room)
	for range 3 {
		w.clock.Advance(10 * time.Minute)
		wantEqual(t, "the results", w.actor("parent").Output("results "+room), before)
	}

	host := w.actor("host").Start("join --json " + room)
	wantText(t, host.Stdout.Line(), `"phase":"between","round":1`)
	pupil := w.actor("pupil").Start("join --json " + room)
	until(t, pupil, "round_end")
	host.Send("/quit\n")
	host.Wait()
	w.clock.Advance(15 * time.Second)
	wantEqual(t, "the round that an entrant's presence starts", until(t, pupil, "round").Round, 2)
}

func TestARoundIsLostOnTimeThoughNobodyLooks(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.actor("host").Run("race mild --digits 12 --time 1m", "/start\n"+longMiss)
	w.clock.Advance(time.Hour)
	wantText(t, w.actor("host").Output("history --json"), `"outcome":"lost"`, `"ended":"2030-03-14T12:01:00Z"`)
}

func TestAHostWhoOnlyManagesIsNotListed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "--digits 12")
	w.actor("pupil").Run("join "+room, longMiss)
	w.actor("host").Run("join "+room, "")
	wantEqual(t, "after a look", entrantNames(t, w.actor("host"), room), "pupil")
	w.actor("host").Run("join "+room, "/end\n")
	wantEqual(t, "after the end", entrantNames(t, w.actor("host"), room), "pupil")

	room = w.challenge(t, "host", "--digits 12")
	w.actor("host").Run("join "+room, longMiss)
	wantEqual(t, "after a guess", entrantNames(t, w.actor("pupil"), room), "host")
}

func TestStatusCountsPlayersAndOpenRooms(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.actor("stored").Output("code")
	for _, name := range []string{"stored", "stored", "stranger", "stranger", "guest", "guest"} {
		until(t, w.actor(name).Start("mild --json"), "start")
	}
	for range 3 {
		w.challenge(t, "host", "")
	}
	w.actor("host").Run("join "+w.challenge(t, "host", ""), "/end\n")
	wantText(t, w.actor("admin").Output("admin status --json"), `"online":4,"rooms":3`)
	w.clock.Advance(7 * 24 * time.Hour)
	wantText(t, w.actor("admin").Output("admin status --json"), `"rooms":0`)
}

func TestALatecomerPlaysTheLastRound(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	host := w.actor("host").Start(tinyRace)
	room := until(t, host, "room").Room
	host.Send("/start\n")
	until(t, host, "start")
	w.clock.Advance(time.Second)
	late := w.actor("late").Start("join --json " + room)
	late.Stdout.WaitFor(`"seconds_left":299`)
	host.Send(longMiss)
	until(t, late, "rival_end")
	late.Send(longMiss)
	wantText(t, late.Wait().Stdout, `"event":"feedback"`, `"phase":"finished"`)
}

func TestNobodyPosesAsAnotherInARoom(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "")
	join := func(name, options string) apptest.Result { return w.actor(name).Run("join "+room+options, "") }
	wantEqual(t, "the status of the first to take a name", join("mallory", " --name аlice").Status, 0)
	join("alice", "")
	for _, twin := range []string{"alice", "ALICE", "аlice", "aӏice", "ａｌｉｃｅ", "a1ice", "ali\u200dce", "alice\ufe0f"} {
		wantText(t, join("guest", " --name "+twin).Stderr, "has that name")
	}
	join("guest", " --name Alicé")
	wantEqual(t, "the entrants", entrantNames(t, w.actor("host"), room), "аlice 2,alice,Alicé")
}

func TestNoNameHoldsASignInCode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room, code := w.challenge(t, "host", ""), ""
	for code == "" || code[0] <= '9' { // one that could be an account's name
		code = parse(t, w.actor("kim").Output("code --json"))[0].Code
	}
	bare := strings.ReplaceAll(code, "-", "")
	for _, command := range []string{
		"join " + room + " --name Kim " + code, "join " + room + " --name Kim as " + strings.ToUpper(strings.ReplaceAll(code, "-", " ")),
		"race --name 00000-00000-00000-00000", "name " + bare,
	} {
		result := w.actor("pupil").Run(command, "")
		wantText(t, result.Stderr, "holds a sign-in code")
		wantEqual(t, "status", result.Status, 2)
	}
	wantEqual(t, "rooms that a refused name left behind", w.actor("pupil").Output("rooms --json"), "")
	wantText(t, w.actor(code).Output("whoami"), "Name: player")
	wantEqual(t, "a long name's status",
		w.actor("pupil").Run("join "+room+" --name Maria-Lopez-Perez-Gomez", "").Status, 0)
}

func TestAKeyGetsNoSecondTryWithAnothersCode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	as := " --as " + parse(t, w.actor("lender").Output("code --json"))[0].Code
	host := w.actor("host").Start(tinyRace)
	room := until(t, host, "room").Room
	host.Send("/start\n")
	until(t, host, "start")
	w.actor("scout").Run("join --json "+room, longMiss)
	wantText(t, w.actor("scout").Run("join --json "+room+as, "").Stdout, "has had its one try")

	w.actor("scout").Run("daily mild", "0000\n/quit\n")
	wantText(t, w.actor("scout").Run("daily mild"+as, "").Stderr, "has had its one try")
}
