package dialogue

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
)

// mostOfAKind limits the entries of each kind, since a screen reader reads them all aloud.
const mostOfAKind = 10

var otherEntries = []MenuEntry{
	{Label: "Join a room by its code", Command: "join", Question: "Type the room's code", Group: othersGroup},
	{Label: "List open rooms, and all of yours", Command: "rooms", Group: othersGroup},
	{Label: "Watch a room by its code", Command: "watch", Question: "Type the room's code", Group: othersGroup},
	{Label: "Your stats", Command: "stats", Group: resultsGroup},
	{
		Label: "Another player's stats, and your record against them", Command: "stats", Question: "Type their name",
		Group: resultsGroup,
	},
	{Label: "Review your last game", Command: "review", Group: resultsGroup},
	{Label: "Learn to play, a lesson at a time", Command: "learn"},
	{Label: "List the lessons", Command: "learn --list", Group: learnGroup},
	{Label: "Your last 10 games", Command: "history --limit 10", Group: resultsGroup},
	{Label: "Who you are", Command: "whoami", Group: accountGroup},
	{Label: "Change your name", Command: "name", Question: "Type your new name", Group: accountGroup},
	{Label: "Your keys", Command: "keys", Group: accountGroup},
	{Label: "Make a sign-in code, in place of your last one", Command: "code", Group: accountGroup},
	{Label: "Your settings", Command: "settings", Group: accountGroup},
	{Label: "Always use lines, and never the full screen", Command: "settings --plain --save", Group: accountGroup},
	{Label: "Use only ASCII characters from your next visit", Command: "settings --ascii --save", Group: accountGroup},
	{Label: "Go back to the default settings", Command: "settings --reset", Group: accountGroup},
	{Label: "Every command", Command: "help", Group: helpGroup},
}

// menuEntries puts the temporary entries last, so that the other numbers never change.
// Only a pupil's work comes before them. If one kind cannot be read, the rest is still on offer.
func (d *Dialogue) menuEntries() []MenuEntry {
	agenda := d.agendaEntries()
	entries := slices.Clone(agenda)
	for _, row := range gameEntries {
		for _, variant := range game.Variants() {
			entry := row
			entry.Label, entry.Command = fmt.Sprintf(row.Label, variant.Title()), fmt.Sprintf(row.Command, variant)
			if rules := d.Session.Settings().Rules(variant); row.savedRules && rules != game.Default(variant) {
				entry.Label, entry.Rules = entry.Label+": "+phrase.CodeSize(rules), rules
			}
			entries = append(entries, entry)
		}
	}
	entries = slices.Concat(entries, otherEntries, d.secretFileEntries(), d.unfinishedEntries(), d.waitingEntries())
	return append(entries, slices.DeleteFunc(d.roomEntries(), func(room MenuEntry) bool {
		return slices.ContainsFunc(agenda, func(task MenuEntry) bool { return task.Command == room.Command })
	})...)
}

func (d *Dialogue) agendaEntries() (entries []MenuEntry) {
	tasks, err := classes.Agenda(d.Session)
	d.declineInMenu(err)
	for _, task := range tasks[:min(len(tasks), mostOfAKind)] {
		label := "Join the lesson that is on: " + gameName(task.Rules)
		if !task.Lesson {
			label = fmt.Sprintf("Homework%s, due %s: %s, %d of %s done",
				phrase.If(task.Title != "", " "+columns.Isolate(task.Title)), phrase.Due(task.Due),
				gameName(task.Rules), task.Done, phrase.Plural(task.Rounds, "round"))
		}
		entries = append(entries, MenuEntry{Label: label, Command: "join " + task.Room})
	}
	return entries
}

// gameName gives the rules too, unless they are the usual ones.
func gameName(rules game.Rules) string {
	return rules.Variant.Title() + phrase.If(rules != game.Default(rules.Variant), " ("+phrase.CodeSize(rules)+")")
}

func (d *Dialogue) secretFileEntries() (entries []MenuEntry) {
	lobby, err := d.Session.Lobby()
	d.declineInMenu(err)
	for _, variant := range game.Variants() {
		if lobby.SecretFile && variant.Traits().SecretFile {
			label := variant.Title() + " with the operator's code"
			entries = append(entries, MenuEntry{Label: label, Command: string(variant), Group: learnGroup})
		}
	}
	return entries
}

func (d *Dialogue) unfinishedEntries() (entries []MenuEntry) {
	games, err := d.Session.UnfinishedGames()
	d.declineInMenu(err)
	for _, g := range games[:min(len(games), mostOfAKind)] {
		label := fmt.Sprintf("Go on with %s%s%s, at guess %d",
			phrase.If(g.Day != "", "the daily "), phrase.If(!g.Ranked, "unranked "), gameName(g.Rules), len(g.Rows)+1)
		entries = append(entries, MenuEntry{Label: label, Command: "resume " + g.ID})
	}
	return entries
}

// waitingEntries lists the players who wait for a duel. Open races are in roomEntries.
func (d *Dialogue) waitingEntries() (entries []MenuEntry) {
	for _, offer := range d.Session.Waiting() {
		if offer.Room == "" && len(entries) < mostOfAKind {
			entries = append(entries, MenuEntry{
				Label: "Duel " + offer.Name + ", who is waiting for " + phrase.If(offer.Invites, "you in ") +
					gameName(offer.Rules),
				Command: command.DuelWords(offer.Rules, phrase.If(offer.Invites, offer.Name)),
			})
		}
	}
	if d.rematch.Command != "" {
		entries = append(entries, d.rematch)
	}
	return entries
}

func (d *Dialogue) roomEntries() (entries []MenuEntry) {
	list, err := d.Session.Rooms(mostOfAKind)
	d.declineInMenu(err)
	for _, room := range slices.DeleteFunc(list, rooms.Listing.Ended) {
		label := fmt.Sprintf("Join the open %s%s", room.Kind, phrase.If(room.Host != "", " of "+room.Host))
		if room.Mine {
			label = fmt.Sprintf("Go back to your %s %s", room.Kind, room.Code)
		}
		label += phrase.If(room.Title != "", ", "+columns.Isolate(room.Title)) + ": " + gameName(room.Rules) + ", " +
			phrase.Plural(room.Players, "player") + phrase.If(!room.Due.IsZero(), ", due "+phrase.Due(room.Due))
		entries = append(entries, MenuEntry{Label: label, Command: "join " + room.Code})
	}
	return entries
}

// The headings of the menu, which keep it short enough to be read aloud.
const (
	learnGroup   = "Lessons, puzzles and practice"
	othersGroup  = "Play with others"
	resultsGroup = "Stats and leaderboards"
	accountGroup = "Account and settings"
	helpGroup    = "Help"
)

var menuGroups = []string{learnGroup, othersGroup, resultsGroup, accountGroup, helpGroup}
