package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

var plural = phrase.Plural[int]

// dotted joins the parts that are not empty with a middle dot.
func dotted(parts ...string) string { return joinNonEmpty(" · ", parts...) }

// rulesText describes rules fully enough to tell any two of one variant apart.
func rulesText(rules game.Rules) string {
	ownLimit := rules.Limit != game.Default(rules.Variant).Limit
	return dotted(append(rules.Size(), phrase.If(rules.NoRepeats, "no repeats"),
		phrase.If(ownLimit, plural(rules.Limit, "guess")))...)
}

// gameText names a variant and its rules.
func gameText(rules game.Rules) string { return dotted(rules.Variant.Title(), rulesText(rules)) }

// rulesTitles returns titles for a game, from the longest to the shortest. Each names the variant.
func rulesTitles(rules game.Rules, tag string) []string {
	variant, size := rules.Variant.Title(), rules.Size()[0]
	if rules.Variant.Traits().Colors {
		size = fmt.Sprintf("%dx%d", rules.Length, rules.Symbols)
	}
	return []string{dotted(variant, rulesText(rules), tag), dotted(variant, size, tag), dotted(variant, tag), variant}
}

// outcomeText says how a game ended, without its secret.
func outcomeText(g views.Game) string {
	if g.Outcome == game.Lost && g.GuessesLeft > 0 {
		if g.RoomClosed {
			return "The room closed after " + plural(len(g.Rows), "guess") + "."
		}
		return "Time ran out after " + plural(len(g.Rows), "guess") + "."
	}
	if g.Outcome == game.Won && g.Room != "" && !g.PlayedAlone { // another may yet win the room
		return "You cracked it in " + plural(len(g.Rows), "guess") + "!"
	}
	if g.Outcome == game.Quit && !g.Anothers { // on a screen, to quit is to disconnect
		return "You gave up after " + plural(len(g.Rows), "guess") + "."
	}
	return phrase.Outcome(g)
}

func secretText(g views.Game) string { return "The code was " + g.Rules.FormatCode(g.Secret) + "." }

// codesLeft says "about" before a count that is an estimate.
func codesLeft(count solver.Count) string {
	if !count.Exact {
		return "about " + shortNumber(float64(count.Codes)) + " codes left"
	}
	return grouped(count.Codes) + " code" + phrase.If(count.Codes != 1, "s") + " left"
}

// grouped writes a number with a comma between thousands.
func grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// shortNumber takes at most five cells.
func shortNumber(n float64) string {
	if n < 1e5 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	unit := -1
	for ; n >= 999.5; unit++ {
		n /= 1000
	}
	return strconv.FormatFloat(n, 'g', 3, 64) + "kMBTQ"[unit:unit+1]
}

// clockText writes a time as 2:05 or 1:02:05.
func clockText(d time.Duration) string {
	seconds := int(max(d, 0) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// countdownText rounds up, so that it shows 0:00 only at the end.
func countdownText(left time.Duration) string { return clockText(left + time.Second - 1) }

// waitText writes a long wait, rounded up to the minute.
func waitText(left time.Duration) string {
	minutes := int((max(left, 0) + time.Minute - 1) / time.Minute)
	if minutes > 48*60 {
		return plural((minutes+12*60)/(24*60), "day")
	}
	return fmt.Sprintf("%dh %02dm", minutes/60, minutes%60)
}

// errorText is what is safe to show of an error.
func errorText(err error) string { return phrase.Sentence(problem.Message(err)) }
