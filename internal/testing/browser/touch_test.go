package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestThePegKeysStayWhereTheyAre(t *testing.T) {
	v := visit(t, startServer(t), phone, "/daily")
	const padTop = `new Promise(requestAnimationFrame)
		.then(() => document.querySelector('#pad').getBoundingClientRect().y)`
	v.guess("1122")
	v.waitFor("Notes")
	want := evaluate[float64](v, padTop)
	for _, step := range []struct{ button, shows string }{
		{"Notes", "once crosses it out"}, {"Done", "Hold"}, {"Give up", "Play on"},
	} {
		v.tap(step.button)
		v.waitFor(step.shows)
		if got := evaluate[float64](v, padTop); got != want {
			t.Errorf("%s moved the pegs from %v to %v", step.button, want, got)
		}
	}
	if buttons := evaluate[string](v, `document.querySelector('#hints').innerText`); buttons != "Play on" {
		t.Errorf("beside the question's own button are %q", buttons)
	}

	v.tap("Play on")
	v.waitFor("Hold")
	v.tap("More")
	v.waitFor("Sign in or out")
	v.tap("1")
	v.tap("Help")
	v.waitFor("Repeat      copy your last guess")
	if strings.Contains(v.text(), "Sign in or out") {
		t.Error("the menu has stayed open")
	}
}

func TestAnUprightTabletIsFilledAndItsPresetsCanBeTapped(t *testing.T) {
	v := visit(t, startServer(t), tablet, "/daily/mild")
	v.waitFor("places that differ")
	v.until(`[...document.querySelectorAll('#grid span')].at(-1).getBoundingClientRect().bottom /
		document.querySelector('#stage').getBoundingClientRect().bottom > 0.75`)
	v.open("/")
	v.tap("Practice")
	v.tap("Bulls and Cows")
	v.waitFor("Bulls and Cows · 5,040 codes")
}

func TestEqualPegsSideBySideStayApart(t *testing.T) {
	v := visit(t, startServer(t), phone, "/")
	v.tap("Practice")
	v.tap("Pegs")
	v.do(chromedp.KeyEvent("8")) // too many for a gap between them
	v.waitFor("‹ 8 ›")
	v.tap("enter")
	v.waitFor("Hold")
	v.do(chromedp.KeyEvent("11122"))
	v.waitFor(" 1  1  1  2  2 ")
	const pegs = `[...document.querySelectorAll('#grid .peg')].map(peg => peg.textContent.trim()).join('')`
	if got := evaluate[string](v, pegs); !strings.HasPrefix(got, "11122") {
		t.Errorf("the pegs are %s", got)
	}
}

func TestARefusalIsNotUnderAPhonesKeyboard(t *testing.T) {
	v := visit(t, startServer(t), phone, "/")
	v.tap("leaderboards")
	v.tap("Account")
	v.tap("Change my name")
	v.fill("#field", "Zoë\r")
	v.waitFor("cannot be a name")
	const end = `[...document.querySelectorAll('#grid span')].at(-1).getBoundingClientRect().bottom / innerHeight`
	if at := evaluate[float64](v, end); at > 0.5 || strings.Contains(v.text(), "Shift") {
		t.Errorf("the refusal ends %.2f of the way down:\n%s", at, v.text())
	}
}
