package report

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/tools/problem"
)

func TestEveryCommandThatPrintsHasAReport(t *testing.T) {
	var printing []string
	for _, page := range command.Pages("") {
		if !page.Name.Interactive() {
			printing = append(printing, string(page.Name))
		}
	}
	wantHandlers(t, "reports", reports, printing)
}

func wantHandlers(t *testing.T, table string, handlers map[string]handler, words []string) {
	t.Helper()
	slices.Sort(words)
	if have := slices.Sorted(maps.Keys(handlers)); !slices.Equal(have, words) {
		t.Errorf("%s has %q, but the command table has %q", table, have, words)
	}
}

func TestEveryActionHasAHandler(t *testing.T) {
	actions := func(words string) []string {
		_, err := command.Parse(words + " unheard")
		_, listed, _ := strings.Cut(problem.Message(err), "(the actions are ")
		return strings.Split(strings.TrimSuffix(listed, ")"), ", ")
	}
	wantHandlers(t, "adminActions", adminActions, actions("admin"))
	wantHandlers(t, "classActions", classActions, append(actions("class CLASS"), "", "new"))
}

func TestEveryLeaderboardHasAHandler(t *testing.T) {
	chosen := []string{""}
	for _, option := range command.Pages(command.Top)[0].Options {
		if request, _ := command.Parse("top " + option); request.TopOf != "" {
			chosen = append(chosen, string(request.TopOf))
		}
	}
	wantHandlers(t, "leaderboards", leaderboards, chosen)
}

func TestAMissingHandlerIsAnError(t *testing.T) {
	err := (&Call{Request: command.Request{Name: "novel"}}).Run()
	if problem.CodeOf(err) != problem.Internal || problem.Message(err) != "novel has no handler" {
		t.Errorf("got %v", err)
	}
}
