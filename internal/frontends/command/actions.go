package command

import (
	"fmt"
	"slices"
	"strings"
)

// actionTable is one command's actions, in the order of its help.
type actionTable []struct{ action, args, summary string }

func (t actionTable) words() (words []string) {
	for _, a := range t {
		words = append(words, a.action)
	}
	return words
}

// help lists the actions, each on a line that begins with prefix. The summaries start after width columns.
func (t actionTable) help(prefix string, width int) string {
	var lines []string
	for _, a := range t {
		lines = append(lines, fmt.Sprintf("  %-*s%s", width, prefix+a.action+" "+a.args, a.summary))
	}
	return strings.Join(lines, "\n")
}

// needAction reads the next argument as an action, and returns that action's args from the table.
// missing is what the error calls the argument if there is none.
func (p *parser) needAction(t actionTable, missing string) (args string, err error) {
	text, all := p.next(), strings.Join(t.words(), ", ")
	p.Action = fold(text)
	at := slices.Index(t.words(), p.Action)
	switch {
	case text == "":
		return "", usage("%s needs %s: %s", p.Name, missing, all)
	case at < 0:
		return "", usage("unknown action%s%s (the actions are %s)",
			quoteIfHarmless(text), didYouMean("", fold(text), t.words()), all)
	}
	return t[at].args, nil
}

// actionUsage shows how an action is written.
func actionUsage(words ...string) error {
	return usage("usage: %s", strings.TrimSpace(strings.Join(words, " ")))
}
