//go:build unix

package durability

import (
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestAClassMovesBetweenEnginesAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, apptest.Options{})
	run := func(name, command, input string) string {
		return server.Connect(loginOf(t, name)).Run(command, input).Stdout
	}
	makeClass(t, run)
	content := export(t, "--data-dir", server.DataDir)
	records := parseLines[record](t, content)

	postgres := []string{"--store", pgtest.Database(t)}
	wantContains(t, apptest.Main(content, append([]string{"import", "-"}, postgres...)...).Stderr, "Imported")
	if again := export(t, postgres...); again != content {
		t.Errorf("PostgreSQL exports\n%swant\n%s", again, content)
	}
	checkClass(t, apptest.Start(t, apptest.Options{Flags: postgres}), records)

	traces := []string{"Sam Lee", "sam@school.example", "Sammy", "Year 9", "Sums", loginOf(t, "sam").Key.Fingerprint()}
	class := "class " + find(t, records, func(r record) bool { return r.Type == "class" }).Code
	run("tessa", class+" rename 007 --name Sammy", "")
	for _, trace := range traces {
		if !filesHold(t, server.DataDir, trace) {
			t.Fatalf("%s was never in the files", trace)
		}
	}
	wantContains(t, run("theo", class+" delete --yes", ""), "Erased")
	poll.Until(t, "the traces to leave the files", func() bool { return !filesHold(t, server.DataDir, traces...) })
}
