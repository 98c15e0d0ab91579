package dispatch_test

import (
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

var anySignInCode = regexp.MustCompile(`\w{5}-\w{5}-\w{5}-\w{5}`)

func TestANeighborSeesNoSignInCode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	join := func(kind string) string {
		return "join " + parse(t, w.actor("teacher").Output(kind+hardRules+"--json"))[0].Room
	}
	race := w.actor("teacher").Start("race --json")
	for command, keys := range map[string]string{
		"mild --secret 1234": "0000\r", "puzzle": "", "race": "", "join " + until(t, race, "room").Room: "",
		join("challenge"): "", join("assignment"): "",
	} {
		screen := w.actor("guest").Terminal(command, apptest.PTY{})
		screen.Send(keys)
		screen.WaitFor("Press i for")
		if code := anySignInCode.Find(screen.Raw()); code != nil {
			t.Errorf("%s drew %s unasked", command, code)
		}
		screen.Send("i")
		screen.WaitUntil("the code", anySignInCode.MatchString)
		code := anySignInCode.FindString(screen.Text())
		screen.Send("\x1b")
		screen.WaitGone(code)
		screen.Send("\x03")
		_, left, _ := strings.Cut(screen.Wait().Stdout, "\x1b[?1049l")
		wantText(t, left, code)
	}
}

func TestLinkingAKeyEndsOnlyACodeThatWasGivenUnasked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	given := func() string {
		return anySignInCode.FindString(w.actor("guest").Run("mild --json --secret 1234", "0000\n").Stderr)
	}
	seen := given()
	thief := w.actor("guest").Start("resume --json --as " + seen)
	until(t, thief, "start")
	wantText(t, w.actor("ann").Output("link "+seen+" --as "+seen), w.keys["ann"].Fingerprint())
	wantEqual(t, "a session by that code", until(t, thief, "error").Code, "signed_out")
	wantText(t, w.actor("guest").Run("code --json --as "+seen, "").Stdout, `"code":"wrong_code"`)
	wantText(t, w.actor("ann").Run("resume --json", "").Stdout, `"guesses_left":9`)

	asked := strings.TrimSpace(w.actor("guest").Output("code --as " + given()))
	w.actor("laptop").Output("link " + asked)
	w.actor("desktop").Output("link " + asked)
	wantText(t, w.actor("laptop").Output("keys"), w.keys["desktop"].Fingerprint())
}

func TestACodeCanComeThroughTheInput(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	code := strings.TrimSpace(w.actor("ann").Output("code"))
	for _, line := range []string{code + "\n", code + "\r\n", code + "\r", "\ufeff " + strings.ToUpper(code) + " \n"} {
		result := w.actor("bob").Run("mild --secret 1234 --json --as -", line+"1234\n")
		if events := parse(t, result.Stdout); len(events) != 3 || events[2].Event != "end" {
			t.Errorf("after %q: %+v", line, result)
		}
	}
	wantText(t, w.actor("bob").Run("stats --as - --json", code).Stdout, `"name":"ann","guest":false,"games":4`)
	for input, want := range map[string]string{"": "none came", "\n" + code: "none came", "\xff\xfea\x00": "UTF-16"} {
		result := w.actor("bob").Run("whoami --as -", input)
		wantText(t, result.Stderr, want)
		wantEqual(t, "the status", result.Status, 2)
	}

	for _, display := range []string{"", " --plain"} {
		screen := w.actor("guest").Terminal("mild --secret 1234 --as -"+display, apptest.PTY{})
		screen.WaitFor("Sign-in code:")
		screen.Send(code + "x\x7f\r0000\r\x04")
		result := screen.Wait()
		wantText(t, result.Stdout+result.Stderr, "resume", "--as -")
		wantEqual(t, "the code was shown", strings.Contains(result.Stdout+result.Stderr, code[:11]), false)
	}
}
