package dialogue

import (
	"slices"

	"codebreaker/internal/tools/problem"
)

// The headings of the menu, which keep it short enough to be read aloud.
const (
	learnGroup   = "Lessons, puzzles and practice"
	othersGroup  = "Play with others"
	resultsGroup = "Stats and leaderboards"
	accountGroup = "Account and settings"
	helpGroup    = "Help"
)

var menuGroups = []string{learnGroup, othersGroup, resultsGroup, accountGroup, helpGroup}

// withHeadings leaves out the entries that are in groups. Where the first of them stood it puts
// every group's heading, as an entry with no command.
func withHeadings(entries []MenuEntry) []MenuEntry {
	grouped := func(entry MenuEntry) bool { return entry.Group != "" }
	var headings []MenuEntry
	for _, group := range menuGroups {
		headings = append(headings, MenuEntry{Label: group})
	}
	at := slices.IndexFunc(entries, grouped)
	return slices.Insert(slices.DeleteFunc(entries, grouped), at, headings...)
}

// chooseInGroup returns no entry if the player goes back, or leaves.
func (d *Dialogue) chooseInGroup(heading string) (entry MenuEntry, back bool, err error) {
	entries := slices.DeleteFunc(d.menuEntries(), func(entry MenuEntry) bool { return entry.Group != heading })
	d.Voice.Group(heading, entries)
	for {
		input, err := d.nextLine()
		if err != nil || endsInput(input) {
			return entry, false, err
		}
		e := parseLine(input)
		if entry, chosen := entryNumbered(entries, e.text); chosen || leavesMenu(e) {
			return entry, false, nil
		}
		if e.err == nil && e.text == "" {
			return entry, true, nil
		}
		d.declineInMenu(problem.New(problem.Refused,
			"that is not on the menu: give a number from 1 to %d, or Enter alone to go back", len(entries)))
	}
}
