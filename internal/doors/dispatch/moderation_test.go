package dispatch_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/testing/apptest"
)

func TestAnAdminSeesRoomsAndWhoIsInThem(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	admin := w.actor("admin")
	open, ended := w.challenge(t, "host", "--secret 0395"), w.challenge(t, "host", "")
	admin.Output("room " + ended + " end")
	ann := w.actor("ann").Start("join --json " + open + " --name Ann Lee")
	until(t, ann, "start")
	until(t, w.actor("fan").Start("watch --json "+open), "room")
	rooms := admin.Output("admin rooms --json")
	wantEqual(t, "rooms", len(parse(t, rooms)), 1)
	wantText(t, rooms, `"room":"`+open+`","kind":"challenge","phase":"playing","players":1`, `"host":"host"`)
	wantText(t, admin.Output("admin who --json"), `"room":"`+open+`","room_name":"Ann Lee"`,
		`"room":"`+open+`","room_name":null`)
	wantText(t, admin.Output("admin who"), open+"  Ann Lee")

	ann.Send("0395\n")
	ann.Wait()
	admin.Output("room " + open + " end")
	crackJSON(t, w.actor("ann").Start("mastermind --random --json"), game.Default(game.Mastermind))
	shown := admin.Output("admin show ANN")
	wantText(t, shown, w.keys["ann"].Fingerprint(), "Number 1 of 1", open, "ranked bot")
	wantText(t, admin.Output("admin show ann --json"), `"keys":[{"fingerprint"`, `"boards":[{`,
		`"rooms":[{"room":"`+open, `"games":[{"game"`)
	for _, row := range strings.Split(strings.TrimSpace(w.actor("ann").Output("history")), "\n")[1:] {
		id := strings.Fields(row)[0]
		wantText(t, shown, id)
		wantText(t, admin.Output("review "+id), "The code was")
		wantEqual(t, "a stranger's review", w.actor("fan").Run("review "+id, "").Status, 1)
	}
	for _, action := range []string{"rooms", "show ann", "unvoid ann", "erase ann --yes"} {
		wantText(t, w.actor("ann").Run("admin "+action, "").Stderr, "operator's keys only")
	}
}

func TestUnvoidRestoresBoardsAndStandings(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	admin, room := w.actor("admin"), w.challenge(t, "host", "--secret 0395")
	w.actor("cheat").Run("join "+room, "0395\n")
	w.actor("honest").Run("join "+room, "0000\n0395\n")
	for _, name := range []string{"cheat", "honest", "cheat"} {
		for _, command := range []string{"mastermind --random --json", "daily --json"} {
			w.clock.Advance(time.Second)
			session := w.actor(name).Start(command)
			if !strings.Contains(session.Stdout.Line(), `"history":[{`) {
				crackJSON(t, session, game.Default(game.Mastermind))
			}
			session.Wait()
		}
	}
	everything := func() (all string) {
		for _, command := range []string{"top --bots", "top --bots --skill", "top --bots --daily", "stats cheat",
			"results " + room} {
			all += admin.Output(command + " --json")
		}
		return all
	}
	before := everything()
	wantText(t, admin.Output("admin void cheat"), "Voided 4 games")
	wantEqual(t, "mentions of the voided player", strings.Count(everything(), "cheat"), 1) // in stats
	wantText(t, admin.Output("results --json "+room), `"rank":1,"name":"honest"`)
	w.clock.Advance(time.Minute)
	wantText(t, admin.Output("admin unvoid cheat"), "Restored 4 games")
	wantEqual(t, "everything", everything(), before)
	wantText(t, w.Log.String(), "command=unvoid target=cheat key="+w.keys["admin"].Fingerprint()+" name=admin")
}

func TestAnAdminsRenameCoversRoomsAndRetiresTheName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	admin := w.actor("admin")
	plain, named, other := w.challenge(t, "host", ""), w.challenge(t, "host", ""), w.challenge(t, "host", "")
	w.actor("Rude").Output("join " + plain)
	w.actor("Rude").Output("join " + named + " --name Kim Lee")
	w.actor("Rude").Output("join " + other + " --name so rude!")
	admin.Output("room " + plain + " end")
	admin.Output("admin rename rude kim")
	wantEqual(t, "the names", entrantNames(t, admin, plain)+","+entrantNames(t, admin, named)+","+entrantNames(t, admin,
		other), "kim,Kim Lee,kim")
	wantText(t, w.actor("Rude").Run("name RUDE", "").Stderr, "is taken")
	wantText(t, w.actor("guest").Run("join "+named+" --name rude", "").Stderr, "out of use")
	wantText(t, w.actor("rude").Output("whoami"), "Name: player")
	admin.Output("admin rename kim Rude")
	wantText(t, w.actor("Rude").Output("whoami"), "Name: Rude")
}

func TestTheLogSaysWhatAnAdminChangedInARoom(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	admin, room := w.actor("admin"), w.challenge(t, "host", "")
	w.actor("ann").Output("join " + room + " --name Rude")
	admin.Output("room " + room + " rename #1 --name Kim")
	admin.Output("room " + room + " extend 90m")
	by := " key=" + w.keys["admin"].Fingerprint() + ` name=admin error="" `
	wantText(t, w.Log.String(), `command="room rename" target="`+room+` Kim"`+by+"old_name=Rude",
		`command="room extend" target=`+room+by+"by=1h30m0s")
}

func TestABanTellsItsTermsAndRunsOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "--trusted-proxies", "127.0.0.1")
	admin := w.actor("admin")
	playing := w.actor("pest").Start("mild --json")
	playing.Send("0000\n")
	until(t, playing, "feedback")
	const terms = " until 2030-03-21 12:00 UTC; the reason: Späm in names"
	for _, target := range []string{"pest", "192.0.2.0/24"} {
		wantText(t, admin.Output("admin ban "+target+" --reason Späm in names --for 7d"), "until 2030-03-21 12:00 UTC.")
	}
	wantText(t, playing.Wait().Stderr, "you are banned from this server"+terms)
	wantText(t, w.actor("pest").Run("whoami", "").Stderr, terms)
	if _, err := w.Dial(apptest.Login{From: "192.0.2.7"}); err == nil ||
		!strings.Contains(err.Error(), "until 2030-03-21 12:00 UTC; the reason: Sp") {
		t.Errorf("a banned address got %v", err)
	}
	wantText(t, admin.Output("admin bans --json"), `"until":"2030-03-21T12:00:00Z","reason":"Späm in names"`)
	for command, cause := range map[string]string{
		"ban pest --for 7": "with its unit", "ban pest --reason a\x1b[2J": "control characters", "kick pest --for 1h": "--for is for admin ban",
		"erase --guests": "--since TIME", "erase pest --guests --since 1h": "usage",
	} {
		wantText(t, admin.Run("admin "+command, "").Stderr, cause)
	}

	w.clock.Advance(7 * 24 * time.Hour)
	w.actor("pest").Output("whoami")
	w.Connect(apptest.Login{From: "192.0.2.7"}).Output("whoami")
	wantEqual(t, "the bans", admin.Output("admin bans"), "")
}

func TestErasingSaysFirstWhatWouldGo(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	admin, room := w.actor("admin"), w.challenge(t, "host", "--secret 0395")
	w.actor("guest-old").Run("mild", "1234\n")
	w.clock.Advance(2 * time.Hour)
	for _, name := range []string{"guest-a", "guest-b", "keyed"} {
		w.actor(name).Run("join "+room, "0395\n")
	}
	w.actor("keyed").Run("mild", "1234\n")
	exists := func(name string) bool { return admin.Run("stats "+name, "").Status == 0 }

	wantText(t, admin.Output("admin erase --guests --since 1h"), "would erase 2 players", "2 seats", "guest-a",
		"guest-b", "--yes")
	wantText(t, admin.Output("admin erase keyed --json"),
		`"erased":false,"count":1,"names":["keyed"],"keys":1,"games":1,"seats":1`)
	wantEqual(t, "still there", exists("guest-a") && exists("keyed"), true)
	wantText(t, admin.Output("admin erase --guests --since 1h --yes"), "Erased 2 players")
	wantText(t, w.Log.String(), "command=erase target=guest-a key=", "command=erase target=guest-b key=")
	wantEqual(t, "who is left", [3]bool{exists("guest-a"), exists("guest-old"), exists("keyed")},
		[3]bool{false, true, true})
	wantText(t, admin.Output("admin erase keyed --yes --json"), `"done":"erase"`)
	wantEqual(t, "the entrants", entrantNames(t, admin, room), ",,")
	wantText(t, admin.Run("admin erase keyed", "").Stderr, "no player called")
}
