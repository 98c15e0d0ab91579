package dispatch_test

import (
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

var ownLine = regexp.MustCompile(`play\.example (.* --as (\S+))`)

// printedLine is the one command with a sign-in code that a guest was left with.
func printedLine(t *testing.T, result apptest.Result) string {
	t.Helper()
	text := result.Stdout + result.Stderr
	if _, left, drawn := strings.Cut(text, "\x1b[?1049l"); drawn {
		text = left
	}
	line := ownLine.FindStringSubmatch(text)
	if line == nil || strings.Count(text, line[2]) != 1 {
		t.Fatalf("want one line with a sign-in code, and that code once:\n%s", text)
	}
	return line[1]
}

func TestEveryLineToComeBackWorksAsPrinted(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	teacher := w.actor("teacher")
	join := func(kind string) string { return "join " + parse(t, teacher.Output(kind+hardRules+"--json"))[0].Room }
	for _, c := range []struct{ command, input, want string }{
		{"mild --secret 1234", "0000\n", "(9):"},
		{"mild --secret 1234", "0000\n1234\n", "0000"},
		{"mild --digits 12 --games 3", longMiss + "/quit\n" + longMiss, "(9):"},
		{join("assignment"), longMiss, "(9):"},
		{join("challenge"), longMiss, "(9):"},
		{"race --no-play", "", "/start to begin"},
		{"race", "/quit\n", "/start to begin"},
	} {
		line := printedLine(t, w.actor("guest").Run(c.command, c.input))
		back := w.actor("guest").Run(line, "")
		wantText(t, back.Stdout, c.want)
		if !strings.HasPrefix(line, "review") {
			wantEqual(t, "the line after coming back", printedLine(t, back), line)
		}
	}

	screen := w.actor("guest").Terminal("mild --secret 1234", apptest.PTY{})
	screen.Send("0000\r\x03")
	line := printedLine(t, screen.Wait())
	again := w.actor("guest").Terminal(line, apptest.PTY{})
	again.WaitFor("Welcome back")
	again.Send("\x03")
	wantEqual(t, "the line after coming back", printedLine(t, again.Wait()), line)
}

func TestAGuestsCodeStaysOffTheScreenUntilAskedFor(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	if looker := w.actor("guest").Run("mild", "x\n"); strings.Contains(looker.Stderr, "--as") {
		t.Errorf("with no guess: %q", looker.Stderr)
	}
	bot := w.actor("guest").Run("mild --json", "0000\n1111\n")
	wantEqual(t, "codes for a bot", len(signInCode.FindAllString(bot.Stderr, -1)), 1)

	person := w.actor("guest").Start("race")
	person.Stderr.WaitFor("/signin")
	before := person.Stderr.String()
	person.Send("/signin\n")
	person.Stderr.Wait("a sign-in code", signInCode.MatchString)
	code := signInCode.FindStringSubmatch(person.Stderr.String())[1]
	wantEqual(t, "the code was shown unasked", strings.Contains(before, code), false)
	w.Stop()
	wantText(t, printedLine(t, apptest.Result{Stderr: strings.Replace(person.Wait().Stderr, code, "", 1)}), "join", code)
}

func TestAGuestOnAPipeCanComeBackAfterBeingCutOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	piped := w.actor("guest").Start("mild --secret 1234")
	piped.Send("0000\n")
	piped.Stderr.WaitFor("Ctrl+C ends ssh")
	piped.Send("1111\n")
	piped.Stdout.WaitFor("(8):")
	wantEqual(t, "a pipe was shown the code", signInCode.MatchString(piped.Stderr.String()), false)
	piped.Send("/signin\n")
	piped.Stderr.Wait("a sign-in code", signInCode.MatchString)
	code := signInCode.FindStringSubmatch(piped.Stderr.String())[1]
	wantText(t, w.actor("guest").Run("resume --as "+code, "").Stdout, "(8):")

	typed := w.actor("guest").Terminal("mild --plain --secret 1234", apptest.PTY{})
	typed.Send("0000\r")
	typed.WaitFor("/signin")
	wantEqual(t, "a terminal was shown the code", strings.Contains(typed.Text(), "sign-in code is"), false)
	w.Stop()
	wantText(t, printedLine(t, typed.Wait()), "resume")
}
