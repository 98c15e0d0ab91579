package dialogue

import (
	"testing"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/problem"
)

func TestEveryInteractiveCommandHasAHandler(t *testing.T) {
	for _, page := range command.Pages("") {
		name := page.Name
		if handled := handlerOf(name) != nil; handled != name.Interactive() {
			t.Errorf("%s: interactive is %t in the command table, but having an entry in plays is %t",
				name, name.Interactive(), handled)
		}
	}
}

func TestAMissingHandlerIsAnError(t *testing.T) {
	err := (&Dialogue{Request: command.Request{Name: "novel"}}).Run()
	if problem.CodeOf(err) != problem.Internal || problem.Message(err) != "novel has no handler" {
		t.Errorf("got %v", err)
	}
}
