package browser

import (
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
