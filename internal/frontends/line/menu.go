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

func (v *voice) MenuPrompt(entries int) {
	v.Say("Choose 1 to %d, Enter alone for the list, or q to leave:", entries)
}

func (v *voice) Ask(question string) { v.Say("%s, or Enter alone to go back:", question) }
