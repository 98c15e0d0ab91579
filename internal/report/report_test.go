package report

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/command"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/problem"
)

func TestEveryCommandHasOneHandler(t *testing.T) {
	commands := 0
	for _, page := range command.Pages("") {
		switch plays, prints := dialogue.Interactive(page.Name), reports[page.Name] != nil; {
		case plays && prints:
			t.Errorf("%s is both a report and one of dialogue's plays", page.Name)
		case prints:
			commands++
		case !plays:
			t.Errorf("%s has no handler: give it a file in package report, or an entry in dialogue's plays", page.Name)
		}
	}
	if commands != len(reports) {
		t.Errorf("some of %v are not in the command table", slices.Sorted(maps.Keys(reports)))
	}
}

func TestEveryAdminActionHasAHandler(t *testing.T) {
	_, err := command.Parse("admin")
	_, listed, _ := strings.Cut(problem.Message(err), "needs an action: ")
	for word := range strings.SplitSeq(listed, ", ") {
		if adminActions[command.Action(word)] == nil {
			t.Errorf("admin %q has no entry in adminActions", word)
		}
	}
}

func TestAMissingHandlerIsAnError(t *testing.T) {
	err := (&Call{Request: command.Request{Name: "novel"}}).Run()
	if problem.CodeOf(err) != problem.Internal || problem.Message(err) != "novel has no handler" {
		t.Errorf("got %v", err)
	}
}
