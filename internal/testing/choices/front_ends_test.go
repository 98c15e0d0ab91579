package choices

import (
	"fmt"
	"math"
	"regexp"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/testing/apptest"
)

// connection is one person's, in any front end.
type connection struct {
	send  func(text string)
	wait  func(description string, condition func(text string) bool)
	text  func() string // all output, or the screen
	close func()
}

func (c connection) await(pattern string) { c.wait(pattern, regexp.MustCompile(pattern).MatchString) }

// frontEnd is how to play in one, and what to look for.
type frontEnd struct {
	name             string
	connect          func(c *apptest.Client, command string) connection
	enter, nextRound string // the keys that send a guess, and that go on at one's own pace
	adjustedText     func(float64) string

	roundPattern  string // takes a round's number
	secretPattern string // takes four pegs
	rowPattern    string // takes a rank, a name and the figure that ranks
	tellsWinner   bool   // shows the secret even to one who has found it
}

var frontEnds = []frontEnd{{
	name: "JSON", connect: piped(" --json"), enter: "\n", tellsWinner: true,
	adjustedText:  func(adjusted float64) string { return fmt.Sprint(adjusted) },
	roundPattern:  `"event":"round","round":%d`,
	secretPattern: `"secret":"%c%c%c%c"`,
	rowPattern:    `"rank":%d,"name":"%s",[^}]*(\[[^]]*\])?[^}]*"(guesses|adjusted)":%s[,}]`,
}, {
	name: "line mode", connect: piped(""), enter: "\n", adjustedText: twoDecimals,
	roundPattern:  `Round %d of|It closes in`,
	secretPattern: `was %c %c %c %c`,
	rowPattern:    tableRow,
}, {
	name: "full screen", connect: fullScreen, enter: "\r", nextRound: "\r", adjustedText: twoDecimals, tellsWinner: true,
	roundPattern:  `Round %d has begun|You play as|enter guess`,
	secretPattern: `(the code ─.*\n\W*|code was )%c +%c +%c +%c`,
	rowPattern:    tableRow,
}}

const tableRow = `\b%d +%s .* %s\b`

func twoDecimals(adjusted float64) string {
	return phrase.Guesses(skill.Thousandths(math.Round(1000 * adjusted)))
}

func piped(options string) func(*apptest.Client, string) connection {
	return func(c *apptest.Client, command string) connection {
		s := c.Start(command + options)
		return connection{s.Send, s.Stdout.Wait, s.Stdout.String, s.Close}
	}
}

func fullScreen(c *apptest.Client, command string) connection {
	t := c.Terminal(command, apptest.PTY{})
	return connection{t.Send, t.WaitUntil, t.Text, t.Close}
}
