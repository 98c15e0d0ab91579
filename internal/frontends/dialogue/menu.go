package dialogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// menuVoice reports on the menu.
type menuVoice interface {
	// Menu lists the entries, numbered from 1. alreadyListed is how many of the first ones are as
	// they were last listed.
	Menu(entries []MenuEntry, alreadyListed int)
	// Ask puts an entry's question.
	Ask(question string)
}

// MenuEntry is a command line with a label.
type MenuEntry struct {
	Label    string
	Command  string
	Question string     // if set, its answer is the command's last word
	Rules    game.Rules // if set, they stand in for the command's own
	Group    string     // the heading that a person finds it under; "" at the top

	savedRules bool // it takes the player's saved rules, as the home screen does
}

// menu runs one entry after another, until the player leaves or input ends.
func (d *Dialogue) menu() error {
	var listed []MenuEntry
	d.declineInMenu(d.goBack())
	for !d.Console.Exhausted() {
		d.notePlace("")
		listed = d.tellMenu(listed)
		entry, chosen, err := d.chooseEntry(&listed)
		if !chosen {
			return err
		}
		err = d.runEntry(entry)
		if err != nil && d.Session.Context().Err() != nil {
			return err
		}
		d.declineInMenu(err)
	}
	return nil
}

// tellMenu lists the current entries and returns them. Those in before need not be listed again.
func (d *Dialogue) tellMenu(before []MenuEntry) []MenuEntry {
	entries, alreadyListed := d.menuEntries(), 0
	if !d.Request.JSON { // a program has no need of a short list
		entries = withHeadings(entries)
	}
	for alreadyListed < min(len(entries), len(before)) && entries[alreadyListed] == before[alreadyListed] {
		alreadyListed++
	}
	d.Voice.Menu(entries, alreadyListed)
	return entries
}

// chooseEntry looks numbers up in the list that was shown last, so that a number always means what the player saw.
func (d *Dialogue) chooseEntry(listed *[]MenuEntry) (entry MenuEntry, chosen bool, err error) {
	for {
		entries := *listed
		d.Voice.Cue("Choose 1 to %d from the menu, Enter alone for the list, or q to leave:", len(entries))
		line, err := d.nextLine()
		if err != nil || line.endsInput() {
			return entry, false, err
		}
		entry, chosen = entryNumbered(entries, line.Text)
		switch {
		case chosen && entry.Command == "":
			if entry, back, err := d.chooseInGroup(entry.Label); !back {
				return entry, entry.Command != "", err
			}
		case chosen, leavesMenu(line):
			return entry, chosen, nil
		case line.err == nil && (line.word == "" || line.word == "?" || line.word == helpWord):
			*listed = d.tellMenu(nil)
		default:
			d.declineInMenu(problem.New(problem.Refused,
				"that is not on the menu: give a number from 1 to %d%s, or q to leave",
				len(entries), typed.LayoutAdvice(line.Text)))
		}
	}
}

func leavesMenu(line inputLine) bool {
	return line.word == "q" || line.word == "quit" || line.word == quitWord
}

func entryNumbered(entries []MenuEntry, text string) (entry MenuEntry, found bool) {
	number, _ := strconv.Atoi(strings.TrimSuffix(typed.Fold(text), "."))
	if number < 1 || number > len(entries) {
		return entry, false
	}
	return entries[number-1], true
}

// runEntry runs a command as if it had been the request, with the menu's own
// way of showing things.
func (d *Dialogue) runEntry(entry MenuEntry) error {
	if entry.Question != "" {
		d.Voice.Ask(entry.Question)
		line, err := d.nextLine()
		if err := cmp.Or(err, line.err); err != nil || line.Text == "" {
			return err
		}
		entry.Command += " " + strings.Join(strings.Fields(line.Text), "")
	}
	request, err := command.Parse(entry.Command)
	if err != nil {
		return err
	}
	if err := d.Save(request); err != nil {
		return err
	}
	request.Rules = cmp.Or(entry.Rules, request.Rules)
	return d.runInMenu(request)
}

func (d *Dialogue) runInMenu(request command.Request) error {
	request.JSON, request.Display, request.InMenu = d.Request.JSON, d.Request.Display, true
	NoteSmallLimit(d.Console, request)
	if !request.Name.Interactive() {
		return d.Report(request)
	}
	defer func(request command.Request, voice Voice) { d.Request, d.Voice = request, voice }(d.Request, d.Voice)
	d.Request, d.Voice = request, d.NewVoice(request)
	return d.Run()
}

// declineInMenu gives the cause of a mistake or a failure. It ignores nil.
func (d *Dialogue) declineInMenu(err error) {
	switch problem.CodeOf(err) {
	case "":
		return
	case problem.Invalid, problem.Usage: // there is no game whose script could answer it
		err = problem.New(problem.Refused, "%s", problem.Message(err))
	}
	d.Voice.Declined(views.Game{}, err)
}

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
	d.Voice.Cue("\n%s", heading)
	for i, entry := range entries {
		d.Voice.Cue("%d. %s", i+1, entry.Label)
	}
	d.Voice.Cue("Choose 1 to %d, or Enter alone to go back:", len(entries))
	for {
		line, err := d.nextLine()
		if err != nil || line.endsInput() {
			return entry, false, err
		}
		if entry, chosen := entryNumbered(entries, line.Text); chosen || leavesMenu(line) {
			return entry, false, nil
		}
		if line.err == nil && line.Text == "" {
			return entry, true, nil
		}
		d.declineInMenu(problem.New(problem.Refused,
			"that is not on the menu: give a number from 1 to %d, or Enter alone to go back", len(entries)))
	}
}
