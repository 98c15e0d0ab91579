package line

import "codebreaker/internal/frontends/dialogue"

func (v *voice) Menu(entries []dialogue.MenuEntry, alreadyListed int) {
	v.greet()
	if alreadyListed == 0 {
		v.Say("\nMenu")
	} else if alreadyListed < len(entries) {
		v.Say("\nThe menu now ends with")
	}
	for i, entry := range entries[alreadyListed:] {
		v.Say("%d. %s", alreadyListed+i+1, entry.Label)
	}
}

func (v *voice) Group(heading string, entries []dialogue.MenuEntry) {
	v.Say("\n%s", heading)
	for i, entry := range entries {
		v.Say("%d. %s", i+1, entry.Label)
	}
	v.Say("Choose 1 to %d, or Enter alone to go back:", len(entries))
}

func (v *voice) MenuPrompt(entries int) {
	v.Say("Choose 1 to %d from the menu, Enter alone for the list, or q to leave:", entries)
}

func (v *voice) Ask(question string) { v.Say("%s, or Enter alone to go back:", question) }
