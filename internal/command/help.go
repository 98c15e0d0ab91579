package command

import (
	"fmt"
	"strings"
)

// Page is what help knows about one command.
type Page struct {
	Name    Name
	Aliases []string
	Usage   string
	Summary string
	Options []string // its own, with their dashes
}

// Pages describes the topic, or every command if the topic is "".
func Pages(topic Name) []Page {
	var pages []Page
	for _, section := range sections {
		for _, name := range section.names {
			if topic != "" && topic != name {
				continue
			}
			e := commands[name]
			page := Page{Name: name, Aliases: e.aliases, Usage: synopsis(name, e), Summary: e.summary}
			for _, key := range e.ownOptions() {
				page.Options = append(page.Options, "--"+key)
			}
			pages = append(pages, page)
		}
	}
	return pages
}

// Liner makes the line that a user types to run some words, on the full screen
// or not.
type Liner func(words string, fullScreen bool) string

// HelpText explains the topic, or lists every command if the topic is "". The
// text is ASCII.
func HelpText(topic Name, line Liner) string {
	var text strings.Builder
	if topic == "" {
		writeOverview(&text, line)
	} else {
		writePage(&text, topic, line)
	}
	return text.String()
}

func writeOverview(text *strings.Builder, line Liner) {
	fmt.Fprintf(text, "Codebreaker: Mastermind and Master Mild in your terminal.\n\n  %s\n  %s\n",
		line("mastermind --pegs 5 --colors 8", true), line("top mild --json", false))
	for _, section := range sections {
		fmt.Fprintf(text, "\n%s\n", section.title)
		for _, name := range section.names {
			e := commands[name]
			args, _, _ := strings.Cut(e.args, " ") // the rest is on the command's page
			writeRow(text, string(name)+" "+args, e.summary)
		}
	}
	writeOptions(text, "Rule options", ruleOptions)
	writeOptions(text, "On any command", commonOptions)
	text.WriteString(`
VARIANT is mastermind (the default) or mild.

With ssh
  Put a command word first, or ssh takes the options for its own.
  -t before the host gives the full screen; without it you get line mode.
  You are the key that signs. Choose one with -o IdentitiesOnly=yes -i KEYFILE.
  NO_COLOR and COLORTERM arrive only with -o SendEnv=NO_COLOR and the like.
`)
}

func writePage(text *strings.Builder, name Name, line Liner) {
	e := commands[name]
	fmt.Fprintf(text, "%s: %s\n\nUsage: %s\n", name, e.summary, synopsis(name, e))
	if len(e.aliases) > 0 {
		fmt.Fprintf(text, "Also:  %s\n", strings.Join(e.aliases, ", "))
	}
	if e.details != "" {
		fmt.Fprintf(text, "\n%s\n", e.details)
	}
	if e.variable {
		text.WriteString("VARIANT is mastermind (the default) or mild.\n")
	}
	writeOptions(text, "Options", e.ownOptions())
	writeOptions(text, "On any command", commonOptions)
	if len(e.examples) > 0 {
		text.WriteString("\nExamples\n")
	}
	for _, example := range e.examples {
		fmt.Fprintf(text, "  %s\n", line(example, e.screen))
	}
}

func writeOptions(text *strings.Builder, title string, keys []string) {
	if len(keys) > 0 {
		fmt.Fprintf(text, "\n%s\n", title)
	}
	for _, key := range keys {
		o := options[key]
		help := o.help
		for _, alias := range o.aliases {
			help += "; also --" + alias
		}
		writeRow(text, "--"+key+" "+o.value, help)
	}
}

func writeRow(text *strings.Builder, term, meaning string) {
	fmt.Fprintf(text, "  %-21s%s\n", term, meaning)
}

// ownOptions leaves out the options of the game that the command never plays.
func (e entry) ownOptions() []string {
	var keys []string
	for _, key := range e.options {
		if only := options[key].only; e.variant == "" || only == "" || only == e.variant {
			keys = append(keys, key)
		}
	}
	return keys
}

func synopsis(name Name, e entry) string {
	usage := strings.TrimSpace(string(name) + " " + e.args)
	if len(e.options) > 0 && !strings.HasPrefix(e.args, "--") {
		usage += " [options]"
	}
	return usage
}
