package browser

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"codebreaker/internal/testing/apptest"
)

func TestAGameByTouchAlone(t *testing.T) {
	v := visit(t, startServer(t), phone, "/")
	v.tap("Practice")
	v.tap("Code")
	v.tap("›")
	v.tap("Pegs")
	v.tap("‹")
	v.waitFor("‹ 3 ›")
	v.tap("enter")
	v.waitFor("Enter the code, unseen")
	v.guess("321")
	v.waitFor("Guess")
	v.tap("6")
	v.tap("Erase")
	v.guess("321")
	v.waitFor("You won in 1")

	const fits = `document.documentElement.scrollWidth <= innerWidth && !document.activeElement.matches('input, textarea')`
	if !evaluate[bool](v, fits) {
		t.Error("the page scrolls sideways, or has called up the keyboard")
	}
	v.tap("Quit")
	v.waitFor("Mastermind: You won in 1")
}

func TestAGameOutlastsAReloadAndARestart(t *testing.T) {
	server := startServer(t, "--secret-file", apptest.WriteFile(t, "secret", "9876"))
	v := visit(t, server, projector, "/")
	v.tap("leaderboards")
	v.tap("secret.code")
	v.waitFor("Guess")
	v.do(chromedp.KeyEvent("1111\r"))
	v.until(`history.state.place.startsWith('resume')`)
	v.do(chromedp.Reload())
	v.waitFor("Welcome back")

	server.Stop()
	v.until(`document.body.matches('.offline')`)
	v.do(chromedp.KeyEvent("2222\r")) // never played
	apptest.Start(t, apptest.Options{
		DataDir: server.DataDir, Flags: []string{"--web-listen", strings.TrimPrefix(server.WebURL, "http://")},
	})
	v.until(`!document.body.matches('.offline')`)
	v.waitFor("Welcome back")
	v.do(chromedp.KeyEvent("9876\r"))
	v.waitFor("You won in 2")
}

var joinLink = regexp.MustCompile(`http://\S+/join/(\w+)`)

func TestARaceAgainstSSH(t *testing.T) {
	const markup = "<img src=x>&amp;"
	server := startServer(t)
	host := server.Player("alice").Terminal("race --rounds 1", apptest.PTY{Width: 120, Height: 40})
	host.WaitFor("/join/")
	room := joinLink.FindStringSubmatch(host.Text())[1]
	for _, name := range []string{markup, "李小龍🙂", "שרה כהן"} {
		server.Player("other").Start("join " + room + " --name " + name).Stdout.WaitFor(room)
	}

	v := visit(t, server, tablet, "/join/"+strings.ToLower(room))
	v.waitFor(markup)
	v.tap("Change name")
	v.fill("#field", "Bea\r")
	host.WaitFor("Bea")
	v.do(chromedp.Reload())
	v.waitFor("Bea")
	const onTheGrid = `(() => {
		const grid = document.querySelector('#grid'), w = parseFloat(getComputedStyle(grid).getPropertyValue('--w'));
		return !document.querySelector('img') && [...grid.querySelectorAll('span')].every(span => {
			const column = (span.getBoundingClientRect().x - grid.getBoundingClientRect().x) / w;
			return Math.abs(column - Math.round(column)) < 0.05;
		});
	})()`
	if !evaluate[bool](v, onTheGrid) {
		t.Errorf("a name became markup, or moved the cells:\n%s", v.text())
	}

	host.Send("\r")
	v.guess("1122")
	host.WaitUntil("Bea's guess", regexp.MustCompile(`Bea .*\n.* 1 .* \db \dw`).MatchString)
	host.Send("1122\r")
	v.until(`/alice.*\n.* 1 .* \db \dw/.test(` + shownText + `)`)
}

func TestHomeworkAsAPupil(t *testing.T) {
	server := startServer(t)
	teacher := server.Player("teacher")
	class := field(t, teacher.Output("class new --title Nine --json"), "class")
	code := field(t, teacher.Run("class "+class+" add --json", "Ada Byron\n").Stdout, "code")
	room := field(t, teacher.Output("assignment --rounds 1 --json --class "+class), "room")

	v := visit(t, server, phone, "/sign-in?next=/join/"+room)
	v.fill("[name=code]", "wrong\r")
	v.waitFor("No player has that sign-in code")
	v.fill("[name=code]", strings.ToUpper(code)+"\r")
	v.tap("Play")
	v.guess("1122")
	v.tap("Give up")
	v.waitFor("Play on")
	v.tap("Give up")
	v.until(`!document.querySelector('#pad .main')`)
	if played := field(t, teacher.Output("results "+room+" --detail --json"), "guesses"); played != "1" {
		t.Errorf("the teacher sees %s guesses", played)
	}

	v.tap("More")
	v.tap("Sign in or out")
	v.waitFor("You have signed in with a code")
	v.tap("Sign out")
	v.waitFor("You have signed out")
	if text := v.text(); strings.Contains(text, "Sign out") || strings.Contains(text, "You are") {
		t.Errorf("someone still seems to be signed in:\n%s", text)
	}
}

func TestAPrivateServerAsksForItsPassword(t *testing.T) {
	v := visit(t, startServer(t, "--password-file", apptest.WriteFile(t, "password", "otter")), phone, "/daily")
	v.fill("[name=password]", "badger\r")
	v.waitFor("That is not the password")
	v.fill("[name=password]", "otter\r")
	v.waitFor("daily")
}

func TestPlainLines(t *testing.T) {
	v := visit(t, startServer(t), phone, "/lines")
	v.waitFor("Mastermind")
	v.fill("#line", "999\r")
	v.waitFor("not on the menu")
	v.fill("#line", "q\r")
	v.waitFor("The connection has ended")
}

func TestWhatGoesWrongIsSaid(t *testing.T) {
	server := startServer(t)
	v := visit(t, server, phone, "/join/ACD347")
	v.waitFor("ACD347")
	v.tap("First screen")
	v.waitFor("Mastermind")

	host := server.Player("alice")
	room := field(t, host.Output("challenge --json"), "room")
	host.Output("room " + room + " end")
	v.open("/join/" + room)
	v.waitFor("Download results")
	v.tap("Quit")
	v.waitFor(v.site + "/watch/" + room)

	_, err := chromedp.Call(v.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	apptest.Must(t, err)
	v.open("/")
	v.until(`document.querySelector('noscript p')?.checkVisibility()`)
}

func TestAxeFindsNothingSerious(t *testing.T) {
	axe, err := os.ReadFile(os.Getenv("AXE_CORE"))
	if err != nil {
		apptest.Missing(t, "axe-core, whose axe.min.js AXE_CORE should name,")
	}
	v := visit(t, startServer(t), phone, "/sign-in")
	check := func(shown string) {
		t.Helper()
		v.waitFor(shown)
		evaluate[bool](v, string(axe)+"; true")
		for _, scheme := range []string{"light", "dark"} {
			v.setScheme(scheme)
			findings := evaluate[string](v, `axe.run().then(({violations}) => violations
				.filter(v => ['serious', 'critical'].includes(v.impact))
				.flatMap(v => v.nodes.slice(0, 3).map(node => v.id + ': ' + node.html + node.failureSummary)).join('\n'))`)
			if findings != "" {
				t.Errorf("%q, %s:\n%s", shown, scheme, findings)
			}
		}
	}
	check("Sign-in code")
	v.open("/lines")
	check("Mastermind")
	v.open("/")
	check("Mastermind")
	v.open("/puzzle")
	check("Answer")
}

func TestALongMenuHasRoomForAFinger(t *testing.T) {
	v := visit(t, startServer(t), tablet, "/")
	v.tap("leaderboards")
	v.tap("Earlier dailies")
	v.waitFor("not played")
	const lowest = `Math.min(...[...document.querySelectorAll('#grid button')].map(line => line.offsetHeight))`
	if height := evaluate[int](v, lowest); height < 44 {
		t.Errorf("a line is %d pixels high", height)
	}
}
