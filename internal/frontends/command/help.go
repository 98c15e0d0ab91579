package command

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"codebreaker/game"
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
	for _, name := range names {
		if topic != "" && topic != name {
			continue
		}
		s := commands[name]
		page := Page{Name: name, Aliases: s.aliases, Usage: s.synopsis(), Summary: s.summary}
		for _, o := range s.ownOptions() {
			page.Options = append(page.Options, "--"+o.name)
		}
		pages = append(pages, page)
	}
	return pages
}

// exampleLine makes the line that a user types to run some words, on the full screen or not.
type exampleLine func(words string, fullScreen bool) string

// WriteHelp explains the topic, or lists every command if the topic is "". The text is ASCII.
func WriteHelp(w io.Writer, topic Name, line exampleLine) {
	if topic != "" {
		writePage(w, topic, line)
		return
	}
	fmt.Fprintf(w, "Codebreaker: %s in your terminal.\n\n  %s\n  %s\n", listVariants("and", game.Variant.Title),
		line("mastermind --pegs 5 --colors 8", true), line("top mild --json", false))
	for _, section := range sections {
		fmt.Fprintf(w, "\n%s\n", section.title)
		for _, s := range section.commands {
			args, _, _ := strings.Cut(s.args, " ") // the rest is on the command's page
			writeRow(w, string(s.name)+" "+args, s.summary)
		}
	}
	writeOptions(w, "Rule options", ruleOptions)
	writeOptions(w, "On any command", commonOptions)
	fmt.Fprint(w, "\n"+describeVariants()+`
With ssh
  Put a command word first, or ssh takes the options for its own.
  -t before the host gives the full screen; without it you get line mode.
  You are the key that signs. Choose one with -o IdentitiesOnly=yes -i KEYFILE.
  NO_COLOR and COLORTERM arrive only with -o SendEnv=NO_COLOR and the like.
`)
}

func describeVariants() string {
	return "VARIANT is " + listVariants("or", func(v game.Variant) string {
		if v == defaultVariant {
			return string(v) + " (the default)"
		}
		return string(v)
	}) + ".\n"
}

func writePage(w io.Writer, name Name, line exampleLine) {
	s := commands[name]
	fmt.Fprintf(w, "%s: %s\n\nUsage: %s\n", name, s.summary, s.synopsis())
	if len(s.aliases) > 0 {
		fmt.Fprintf(w, "Also:  %s\n", strings.Join(s.aliases, ", "))
	}
	if s.details != "" {
		fmt.Fprintf(w, "\n%s\n", s.details)
	}
	if s.takesVariant {
		fmt.Fprint(w, describeVariants())
	}
	writeOptions(w, "Options", s.ownOptions())
	writeOptions(w, "On any command", commonOptions)
	if len(s.examples) > 0 {
		fmt.Fprint(w, "\nExamples\n")
	}
	for _, example := range s.examples {
		fmt.Fprintf(w, "  %s\n", line(example, s.screen))
	}
}

func writeOptions(w io.Writer, title string, options []option) {
	if len(options) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for _, o := range options {
		help := o.help
		for _, alias := range o.aliases {
			help += "; also --" + alias
		}
		writeRow(w, "--"+o.name+" "+o.value, help)
	}
}

func writeRow(w io.Writer, term, meaning string) {
	fmt.Fprintf(w, "  %-21s%s\n", term, meaning)
}

// ownOptions leaves out the options of the game that the command never plays.
func (s spec) ownOptions() []option {
	return slices.DeleteFunc(slices.Clone(s.options),
		func(o option) bool { return s.variant != "" && !o.suits(s.variant) })
}

func (s spec) synopsis() string {
	usage := strings.TrimSpace(string(s.name) + " " + s.args)
	if len(s.options) > 0 && !strings.HasPrefix(s.args, "--") {
		usage += " [options]"
	}
	return usage
}
