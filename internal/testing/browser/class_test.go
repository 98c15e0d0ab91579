package browser

import (
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"codebreaker/internal/testing/apptest"
)

func TestATeacherPrintsCardsAndDownloadsGrades(t *testing.T) {
	v := visit(t, startServer(t), tablet, "/")
	v.tap("Play with others")
	v.tap("a roster and a gradebook") // the home screen says "classes" too
	v.tap("New class")
	v.fill("#field", "Nine\r")
	v.until(`document.querySelector('#field').ariaLabel.includes('time zone')`)
	v.fill("#field", "UTC\r")
	v.waitFor("Add them")
	v.tap("Type or paste")
	v.fill("#text", "Ada Byron\rBen Okri")
	v.tap("Send")
	v.waitFor("Ben Okri")
	v.tap("Add them")
	v.waitFor("Print cards")
	apptest.WantContains(t, evaluate[string](v, `document.querySelector('#cards').textContent`),
		"Ada Byron", "Ben Okri", regexp.MustCompile(`\w{5}(-\w{5}){3}`).FindAllString(v.text(), 2)[1], v.site+"/sign-in")

	v.do(chromedp.Reload())
	v.waitFor("2 pupils")
	v.until(`document.querySelectorAll('#cards section').length === 2`)
	v.tap("Pupils")
	v.tap("Ben Okri")
	v.tap("New code")
	v.tap("Yes")
	v.until(`document.querySelectorAll('#cards section').length === 1`)
	v.tap("Back")
	v.tap("Rename")
	v.fill("#field", "Ben Smith\r")
	v.tap("Ada Byron")
	v.tap("Remove")
	v.tap("Yes")
	v.waitFor("Removed Ada Byron")
	v.tap("Back")
	v.reload("1 pupil")
	v.until(`[...document.querySelectorAll('#cards h2')].map(name => name.textContent).join() === 'Ben Smith'`)
	v.until(`!JSON.stringify(sessionStorage).includes('Ada')`)
	v.tap("Grade")
	v.reload("Download CSV")
	v.waitFor("leaves out 1 pupil with no email")
	evaluate[bool](v, `URL.createObjectURL = file => (file.text().then(text => window.saved = text), '#'), true`)
	v.tap("Download CSV")
	v.until(`window.saved?.includes('Ben Smith')`)

	v.open("/sign-in")
	v.tap("Sign out")
	v.until(`sessionStorage.length === 0`)
}
