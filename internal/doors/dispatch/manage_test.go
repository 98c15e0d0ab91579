package dispatch_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/internal/frontends/command"
)

var everyRoomAction = []string{"lock", "unlock", "remove Ann Lee", "readmit Ann Lee", "rename Ann Lee --name Bo",
	"release Bo", "extend 1h", "due 2d", "retake Bo", "end", "delete --yes"}

func TestOnlyTheHostAndAdminsManageARoom(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	wantEqual(t, "the actions tried", len(everyRoomAction), len(command.RoomActions()))
	for _, manager := range []string{"host", "admin"} {
		room := parse(t, w.actor("host").Output("assignment mild --digits 12 --json"))[0].Room
		w.actor("entrant").Run("join "+room+" --name Ann Lee", "012345678901\n")
		w.actor("pest").Output("join " + room)
		w.actor("host").Output("room " + room + " remove pest")
		for _, action := range everyRoomAction {
			before := w.actor("host").Output("results " + room)
			for _, name := range []string{"entrant", "pest", "stranger", "guest"} {
				result := w.actor(name).Run("room "+room+" "+action, "")
				wantText(t, result.Stderr, "only the host can")
				wantEqual(t, name+"'s status for "+action, result.Status, 1)
			}
			wantEqual(t, "the results after "+action+" was refused", w.actor("host").Output("results "+room), before)
			done, _, _ := strings.Cut(action, " ")
			wantText(t, w.actor(manager).Output("room --json "+room+" "+action), `"done":"`+done+`"`)
			if action == "end" {
				wantText(t, w.actor("host").Output("results "+room), "Final standings", "Bo")
			}
		}
	}
	wantText(t, w.Log.String(), `command="room rename"`)
}

func TestALockKeepsOutOnlyNewcomers(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "")
	w.actor("keyed").Output("join " + room)
	w.actor("guest").Output("join " + room + " --name Pest")
	wantText(t, w.actor("host").Run("room "+room+" remove pest", "").Stderr, "has no key", "room "+room+" lock")
	w.actor("host").Output("room " + room + " lock")
	wantText(t, w.actor("guest").Run("join "+room+" --name Other", "").Stderr, "has locked", "ask the host")
	w.actor("keyed").Output("join " + room)
	wantEqual(t, "an offer for a player with a key", w.actor("host").Run("room "+room+" remove keyed", "").Stderr, "")
	wantText(t, w.actor("keyed").Run("join "+room, "").Stderr, "removed you")
	w.actor("host").Output("room " + room + " readmit KEYED")
	w.actor("keyed").Output("join " + room)
	w.actor("host").Output("room " + room + " unlock")
	w.actor("guest").Output("join " + room + " --name Other")
	wantEqual(t, "the entrants", entrantNames(t, w.actor("host"), room), "keyed,Other")
}

func TestANameFromTheHostStays(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "")
	w.actor("pupil").Output("join " + room + " --name Rude Word")
	w.actor("host").Output("room " + room + " rename rude word --name kim")
	wantText(t, w.actor("pupil").Run("join "+room+" --name Rude Word", "").Stderr, "host has chosen your name")
	w.actor("kim").Output("join " + room)
	wantEqual(t, "the entrants", entrantNames(t, w.actor("host"), room), "kim,kim 2")
	w.actor("host").Output("room " + room + " end")
	w.actor("host").Output("room " + room + " rename kim --name Zoë 李")
	wantEqual(t, "after the end", entrantNames(t, w.actor("host"), room), "Zoë 李,kim 2")
}

func TestNamesAreTakenAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "")
	host := w.actor("host")
	for _, name := range []string{"Ann Lee", "Ann Kim", "O'Brien"} {
		w.actor("guest").Output("join " + room + " --name " + name)
	}
	for _, name := range []string{"Ann Lee", "ann   LEE", `"Ann Lee"`, "'Ann Lee'", "“Ann Lee”", "#1"} {
		wantText(t, host.Output("room "+strings.ToLower(room)+" remove "+name), "Ann Lee is out")
		wantText(t, host.Output("room "+room+" READMIT "+name), "Ann Lee is back")
	}
	host.Output("room " + room + " remove o'brien")
	w.actor("guest").Output("join " + room + " --name O'Brien")
	host.Output("room " + room + " remove o'brien")
	before := host.Output("results " + room)
	for action, cause := range map[string]string{
		"remove Ann":                     `ambiguous, and could be "Ann Lee" (#1) or "Ann Kim" (#2)`,
		"remove Lee":                     `did you mean "Ann Lee"`,
		"release Мария":                  `nobody in this room is called "Мария"`,
		"readmit O'Brien":                "is ambiguous",
		"readmit Ann Lee":                "has not been removed",
		"rename Ann Lee --name ann kim":  "in this room already",
		"rename Ann Lee Bo":              "usage: room ROOM rename NAME --name NEW",
		"rename Ann Lee --name a\x1b[2J": "control characters",
		"extend 03/04":                   "with its unit",
		"extend 200d":                    "more than 180 days",
		"lock now":                       "usage: room ROOM lock",
		"lokc":                           "did you mean lock",
	} {
		result := host.Run("room "+room+" "+action, "")
		wantText(t, result.Stderr, cause)
		wantEqual(t, action+" failed", result.Status > 0, true)
	}
	wantText(t, host.Run("room lock "+room, "").Stderr, "code comes first")
	wantEqual(t, "the results", host.Output("results "+room), before)
}

func TestAReleasedSeatGivesAwayNothingElse(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "--secret 0395")
	w.actor("laptop").Run("mild --secret 1111", "1111\n")
	old := w.actor("laptop").Start("join --json " + room + " --name Ann Lee")
	old.Send("0000\n")
	until(t, old, "feedback")
	wantText(t, w.actor("guest").Run("join "+room+" --name Ann Lee", "").Stderr, "ask the host")
	w.actor("host").Output("room " + room + " lock")
	release := func() (option string) {
		_, code, _ := strings.Cut(w.actor("host").Output("room "+room+" release ann lee --json"), `"seat_code":"`)
		code, _, _ = strings.Cut(code, `"`)
		return " --seat " + strings.ToUpper(code)
	}
	replaced, seat := release(), release()
	wantText(t, w.actor("guest").Run("join "+room+" --name Ann Lee", "").Stderr, "has locked")
	wantText(t, w.actor("guest").Run("join "+room+replaced, "").Stderr, "wrong, used or cancelled")
	wantText(t, w.actor("host").Run("join "+room+seat, "").Stderr, "the host cannot")

	heir := w.actor("phone")
	wantText(t, heir.Run("join --json "+room+seat, "0395\n").Stdout,
		`"history":[{"event":"feedback","guess":"0000"`, `"outcome":"won","guesses":2`)
	wantEqual(t, "the status of the last owner", old.Wait().Status, 1)
	wantText(t, heir.Output("results --json "+room), `"name":"Ann Lee","solved":1,"guesses":2`)
	wantText(t, heir.Output("whoami"), "Name: phone")
	wantEqual(t, "the heir's games", len(parse(t, heir.Output("history --json"))), 1)
	wantEqual(t, "the last owner's games", len(parse(t, w.actor("laptop").Output("history --json"))), 1)
	wantText(t, w.actor("laptop").Run("join "+room, "0395\n").Stderr, "has had its one try")
	wantEqual(t, "a second heir's status", w.actor("guest").Run("join "+room+seat, "").Status, 1)
}

func TestComingBackCancelsARelease(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	room := w.challenge(t, "host", "--secret 0395")
	w.actor("ann").Run("join "+room, "0000\n")
	_, takeSeat, _ := strings.Cut(w.actor("host").Output("room "+room+" release ann"), "once: ")
	takeSeat, _, _ = strings.Cut(takeSeat, "\n")
	w.actor("ann").Output("join " + room)
	wantText(t, w.actor("guest").Run(takeSeat, "").Stderr, "wrong, used or cancelled")
}

func TestExtendingARound(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	host := w.actor("host").Start("race mild --digits 12 --time 1m --json")
	room := until(t, host, "room").Room
	wantText(t, w.actor("host").Run("room "+room+" extend 1m", "").Stderr, "no round is on")
	host.Send("/start\n/extend soon\n/extend 30s\n")
	host.Stdout.WaitFor("with its unit")
	host.Stdout.WaitFor(`{"event":"extended","round":1,"deadline":"2030-03-14T12:01:30Z"`)
	wantText(t, w.actor("host").Output("room "+room+" extend 2 minutes"), "12:03:30 UTC")
	w.clock.Advance(209 * time.Second)
	host.Send(longMiss)
	until(t, host, "feedback")
	w.clock.Advance(time.Second)
	until(t, host, "results")
	wantText(t, w.actor("host").Run("room "+room+" extend 1m", "").Stderr, "has ended")
}
