package command

import (
	"fmt"
	"slices"
	"strings"
)

// Action is a subcommand of admin or of room.
type Action string

type actionSpec struct {
	action        Action
	args, summary string
}

// actionTable is one command's actions, in the order of its help.
type actionTable []actionSpec

func (t actionTable) words() (words []string) {
	for _, a := range t {
		words = append(words, string(a.action))
	}
	return words
}

// help has a line for each action, with a prefix before its word.
func (t actionTable) help(prefix string, width int) string {
	var lines []string
	for _, a := range t {
		lines = append(lines, fmt.Sprintf("  %-*s%s", width, prefix+string(a.action)+" "+a.args, a.summary))
	}
	return strings.Join(lines, "\n")
}

// needAction takes the next argument as an action, and returns its args.
func (p *parser) needAction(t actionTable, what string) (args string, err error) {
	text, all := p.next(), strings.Join(t.words(), ", ")
	p.Action = Action(fold(text))
	at := slices.Index(t.words(), string(p.Action))
	switch {
	case text == "":
		return "", usage("%s needs %s: %s", p.Name, what, all)
	case at < 0:
		return "", usage("unknown action%s%s (the actions are %s)",
			quoteIfHarmless(text), didYouMean("", fold(text), t.words()), all)
	}
	return t[at].args, nil
}
