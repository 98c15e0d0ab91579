package report

import (
	"slices"
	"testing"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/problem"
)

func TestEveryCommandThatPrintsHasAReport(t *testing.T) {
	printing := slices.DeleteFunc(command.Names(), command.Name.Interactive)
	for _, name := range printing {
		if reports[name] == nil {
			t.Errorf("%s has no report: give it a file in internal/frontends/report", name)
		}
	}
	for name := range reports {
		if !slices.Contains(printing, name) {
			t.Errorf("the report %s needs a row in the command table that is not interactive", name)
		}
	}
}

func TestEveryAdminActionHasAHandler(t *testing.T) {
	for _, action := range command.AdminActions() {
		if adminActions[command.Action(action)] == nil {
			t.Errorf("admin %s has no entry in adminActions", action)
		}
	}
}

func TestAMissingHandlerIsAnError(t *testing.T) {
	err := (&Call{Request: command.Request{Name: "novel"}}).Run()
	if problem.CodeOf(err) != problem.Internal || problem.Message(err) != "novel has no handler" {
		t.Errorf("got %v", err)
	}
}
