package jsonl

import "codebreaker/internal/frontends/dialogue"

// Menu always lists every entry, since the event is what prompts a program to choose.
func (v *voice) Menu(entries []dialogue.MenuEntry, _ int) {
	number := 0
	v.event("menu", "choices", List(entries, func(entry dialogue.MenuEntry) Object {
		number++
		choice := Object{"number", number, "label", entry.Label, "command", entry.Command}
		if entry.Rules.Variant != "" {
			choice = append(choice, Game(entry.Rules))
		}
		return choice
	}))
}

func (*voice) MenuPrompt(int) {}

// Group is never reached, since a program's menu has no headings.
func (*voice) Group(string, []dialogue.MenuEntry) {}

func (v *voice) Ask(question string) { v.event("ask", "question", question) }
