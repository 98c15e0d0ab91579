package browser

import (
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAPuzzleKeepsItsRulesThroughAReload(t *testing.T) {
	v := visit(t, startServer(t), phone, "/")
	v.tap("Puzzles")
	v.tap("a level and the rules")
	v.tap("Pegs")
	v.tap("‹")
	v.waitFor("‹ 3 ›")
	v.tap("Play")
	v.waitFor("3x6")
	v.do(chromedp.Reload())
	v.waitFor("the puzzle that you left open")
	v.waitFor("3x6")
}

func TestASprintOutlastsAReload(t *testing.T) {
	v := visit(t, startServer(t), phone, "/")
	v.tap("Puzzles")
	v.tap("against the clock")
	v.waitFor("a miss costs")
	v.tap("Mastermind")
	v.waitFor("0 solved")
	v.do(chromedp.Reload())
	v.waitFor("Your sprint goes on")
	v.waitFor(" 4:5")
}

func TestPlainLinesComeBackToTheirGame(t *testing.T) {
	v := visit(t, startServer(t), phone, "/lines")
	v.waitFor("Master Mild")
	v.fill("#line", "2\r")
	v.fill("#line", "1234\r")
	v.until(`history.state?.place.startsWith('resume')`)
	v.do(chromedp.Reload())
	v.waitFor("1234")
	v.fill("#line", "/quit\r/quit\r")
	v.until(`history.state.place === ''`)
}

// reload does so once the text shows, and waits for it to show again.
func (v *visitor) reload(text string) {
	v.t.Helper()
	v.waitFor(text)
	v.do(chromedp.Reload())
	v.waitFor(text)
}

func TestALessonOutlastsAReload(t *testing.T) {
	v := visit(t, startServer(t), phone, "/learn/mild")
	v.tap("Begin")
	v.guess("12")
	v.until(`history.state.place.endsWith(' 12')`)
	before := v.text()
	v.reload(before)
}

func TestAGameWithNoGuessAndAMenuOutlastAReload(t *testing.T) {
	v := visit(t, startServer(t), phone, "/")
	v.tap("Practice")
	v.tap("Pegs")
	v.tap("‹")
	v.waitFor("‹ 3 ›")
	v.tap("Play")
	v.until(`document.querySelector("#pad .pegs")`) // the form says how many codes there are too
	v.reload("216 codes")
	v.tap("Back")
	v.tap("leaderboards")
	v.tap("Account")
	v.reload("Forget me")
	v.tap("Back")
	v.waitFor("Earlier dailies")
}

func TestAnInvitationToADuelHasALinkAndOutlastsAReload(t *testing.T) {
	server := startServer(t)
	friend := visit(t, server, phone, "/")
	friend.tap("leaderboards")
	friend.tap("Account")
	friend.tap("Change my name")
	friend.fill("#field", "bea\r")
	friend.waitFor("You are bea")

	v := visit(t, server, tablet, "/")
	v.tap("Play with others")
	v.tap("Duel a friend")
	v.tap("Invite")
	v.fill("#field", "bea\r")
	v.waitFor("Copy link")
	v.reload("Waiting for bea")
	v.waitFor(" " + v.site + "/ ")
	friend.open("/")
	friend.tap("invites you")
	v.waitFor("You play")
}

func TestPlainLinesComeBackToASprintAndToWatching(t *testing.T) {
	server := startServer(t)
	room := field(t, server.Player("alice").Output("challenge --json"), "room")
	v := visit(t, server, phone, "/lines")
	choose := func(label string) {
		v.waitFor(label)
		v.fill("#line", regexp.MustCompile(`(\d+)\W+` + label).FindStringSubmatch(v.text())[1]+"\r")
	}
	choose("Lessons, puzzles")
	choose("Mastermind sprint")
	v.until(`history.state?.place === 'sprint mastermind'`)
	v.do(chromedp.Reload())
	v.waitFor("left")
	v.fill("#line", "/quit\r")
	choose("Play with others")
	choose("Watch")
	v.fill("#line", room+"\r")
	v.until(`history.state.place === 'watch ` + room + `'`)
	v.reload(room)
}
