package dialogue

import (
	"strings"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/rules/kinds"
)

// This file lists the ways to play. A new one adds its handler, its voice and its entry in the menu here.

// plays holds the commands that read input, except those that are named after a variant.
var plays = map[command.Name]func(*Dialogue) error{
	command.Resume: (*Dialogue).resume,
	command.Daily:  (*Dialogue).daily,
	command.Learn:  (*Dialogue).learn,
	command.Puzzle: (*Dialogue).puzzle,
	command.Sprint: (*Dialogue).sprint,
	command.Race:   (*Dialogue).race,
	command.Duel:   (*Dialogue).duel,
	command.Join:   (*Dialogue).join,
	command.Watch:  func(d *Dialogue) error { return d.runRoom(d.Session.Watch(d.Request.Room)) },
}

func handlerOf(name command.Name) func(*Dialogue) error {
	if name == command.Home || name.IsGame() {
		return (*Dialogue).solo
	}
	if name == command.Menu { // it runs the others, so it cannot be among them
		return (*Dialogue).menu
	}
	return plays[name]
}

// Voice puts what happens into words.
type Voice interface {
	gameVoice
	roomVoice
	lessonVoice
	puzzleVoice
	sprintVoice
	menuVoice

	// Cue tells a person what to type next. A program is told nothing, since the last event was its cue.
	Cue(format string, args ...any)
	// Notice passes on what the operator said.
	Notice(text string)
}

// gameEntries are offered for every variant, whose title and word fill them in.
var gameEntries = []MenuEntry{
	{Label: "Play %s", Command: "%s --random", savedRules: true},
	{Label: "Daily %s", Command: "daily %s"},
	{Label: "%s puzzle", Command: "puzzle %s", Group: learnGroup},
	{Label: "%s sprint: five minutes of puzzles", Command: "sprint %s", Group: learnGroup},
	{Label: "%s duel, with whoever comes", Command: "duel %s", Group: othersGroup},
	{
		Label: "%s against the computer", Command: "duel %s --rival", Group: othersGroup,
		Question: "Type its level (" + strings.Join(kinds.ComputerLevels(), ", ") + ")",
	},
	{Label: "%s practice, with hints", Command: "%s --random --practice", Group: learnGroup, savedRules: true},
	{Label: "%s race, for your friends", Command: "race %s", Group: othersGroup},
	{Label: "%s race, open to anyone", Command: "race %s --open", Group: othersGroup},
	{Label: "%s leaderboard", Command: "top %s", Group: resultsGroup, savedRules: true},
	{Label: "%s duel, with one player", Command: "duel %s --with", Question: "Type their name", Group: othersGroup},
	{
		Label: "An earlier daily of %s", Command: "daily %s --day", Question: "Type its date, such as 2025-12-25",
		Group: learnGroup,
	},
	{Label: "How to play %s", Command: "help %s", Group: helpGroup},
}
