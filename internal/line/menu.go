package line

import "codebreaker/internal/dialogue"

func (v *voice) Menu(entries []dialogue.MenuEntry) {
	v.greet()
	v.Say("\nMenu")
	for i, entry := range entries {
		v.Say("%d. %s", i+1, entry.Label)
	}
}

func (v *voice) MenuPrompt(entries int) { v.Say("Choose 1 to %d, or q to leave:", entries) }

func (v *voice) Ask(question string) { v.Say("%s, or Enter alone to go back:", question) }
